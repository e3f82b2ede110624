package web

import (
	"net/http"
	"net/netip"
	"testing"
)

func FuzzClientCannotClaimAnAddressThroughAProxy(f *testing.F) {
	for _, claim := range []string{"", "10.0.0.1", "192.0.2.9, 10.0.0.1,", "[::1]:80", "unknown"} {
		f.Add(claim)
	}
	proxies, want := netip.MustParsePrefix("10.0.0.0/8"), netip.MustParseAddr("192.0.2.1")
	f.Fuzz(func(t *testing.T, claim string) {
		for _, lines := range [][]string{{claim + ", 192.0.2.1, 10.0.0.2"}, {claim, "::ffff:192.0.2.1"}} {
			if client, _ := ForwardedFor(http.Header{"X-Forwarded-For": lines}, proxies.Contains); client != want {
				t.Errorf("%q names %v", lines, client)
			}
		}
	})
}

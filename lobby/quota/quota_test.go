package quota

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

var ip = netip.MustParseAddr

func TestOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.7":            "192.0.2.7/32",
		"::ffff:192.0.2.7":     "192.0.2.7/32",
		"2001:db8:1:2:3:4:5:6": "2001:db8:1:2::/64",
		"fe80::1%eth0":         "fe80::/64",
	} {
		if got := Origin(ip(address)).String(); got != want {
			t.Errorf("Origin(%s) = %s, want %s", address, got, want)
		}
	}
}

func TestCount(t *testing.T) {
	count, a, sibling, other := NewCount(2), ip("2001:db8::1"), ip("2001:db8::2"), ip("192.0.2.1")
	if !count.Take(a) || !count.Take(sibling) || count.Take(a) || !count.Take(other) {
		t.Fatal("a /64 should get two, and leave other origins theirs")
	}
	count.Release(a)
	if !count.Take(sibling) {
		t.Fatal("a release frees nothing")
	}
	for _, address := range []netip.Addr{a, a, other} {
		count.Release(address)
	}
	if len(count.held) != 0 {
		t.Errorf("left over: %v", count.held)
	}
}

func TestRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rate, a := NewRate(2, time.Minute), ip("192.0.2.1")
		if rate.Spent(a) || !rate.Allow(a) || !rate.Allow(a) || !rate.Spent(a) || rate.Allow(a) || !rate.Allow(ip("192.0.2.2")) {
			t.Fatal("each origin should get a burst of two")
		}
		time.Sleep(time.Minute)
		if rate.Spent(a) || !rate.Allow(a) || rate.Allow(a) {
			t.Fatal("an interval should give one more")
		}
	})
}

func TestRateMemoryIsBounded(t *testing.T) {
	rate := NewRate(2, time.Hour)
	for i := range 3 * maxKeys {
		rate.Allow(netip.AddrFrom4([4]byte{10, byte(i >> 16), byte(i >> 8), byte(i)}))
		if len(rate.buckets) > maxKeys+100 {
			t.Fatalf("%d origins are remembered", len(rate.buckets))
		}
	}
}

func TestNilAllowsEverything(t *testing.T) {
	var (
		count *Count
		rate  *Rate
		a     = ip("192.0.2.1")
	)
	count.Release(a)
	if !count.Take(a) || !rate.Allow(a) || rate.Spent(a) {
		t.Error("refused")
	}
}

package server

import (
	"net"
	"net/netip"
	"testing"
)

func TestLoopbackInviteAddsTheLANOnlyIfTheServerListensThere(t *testing.T) {
	local := netip.MustParseAddrPort("127.0.0.1:2222")
	var d inviteAddress
	d.listen(net.TCPAddrFromAddrPort(local))
	if door := d.forClient(local, local.Addr()); door.lan != "" || door.note != "It works on this machine only." {
		t.Errorf("listening on loopback: %+v", door)
	}
	d.listen(&net.TCPAddr{IP: net.IPv6unspecified, Port: 2222})
	if d.lan == "" {
		t.Skip("skipped: this machine has no network address")
	}
	if door := d.forClient(local, local.Addr()); door.host != "localhost" || !netip.MustParseAddr(door.lan).IsGlobalUnicast() {
		t.Errorf("listening everywhere: %+v", door)
	}
}

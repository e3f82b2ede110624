package server

import (
	"net"
	"testing"
)

// boundTo only claims an address, so that no test listens beyond loopback.
type boundTo struct {
	net.Listener
	address net.TCPAddr
}

func (b boundTo) Addr() net.Addr { return &b.address }

func TestLinkFromThisMachineNamesItsAddressOnTheLAN(t *testing.T) {
	if lanAddress() == "" {
		t.Skip("skipped: this machine has no network address")
	}
	s := &Server{config: Config{Web: WebConfig{Listener: boundTo{address: net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}}}}}
	for host, want := range map[string]string{"localhost": lanAddress(), "192.168.1.5": "192.168.1.5"} {
		if link := s.pageFor(sshLines{host: host}); link != "http://"+want+":8080/" {
			t.Errorf("from %s: %s", host, link)
		}
	}
}

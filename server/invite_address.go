package server

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// inviteAddress works out the address that invites show. SSH never tells a server which host name was typed.
type inviteAddress struct {
	public sshLines       // from --public-address; Host and Port are zero where it gave none
	bound  netip.AddrPort // where the server listens
	lan    string         // its address on the local network, if it listens there
	warned sync.Once
}

var hostName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

func parsePublicAddress(address string) (sshLines, error) {
	if address = strings.TrimSpace(address); address == "" {
		return sshLines{}, nil
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), "0"
	}
	number, portErr := strconv.ParseUint(port, 10, 16)
	if _, err := netip.ParseAddr(host); portErr != nil || err != nil && !hostName.MatchString(host) {
		return sshLines{}, fmt.Errorf("--public-address %q is not HOST or HOST:PORT", address)
	}
	return sshLines{host: host, port: int(number)}, nil
}

// listen notes where the server listens, and an address at which its own network can reach it there.
func (a *inviteAddress) listen(address net.Addr) {
	if a.bound, a.lan = addrPort(address), ""; a.bound.Addr().IsUnspecified() {
		a.lan = lanAddress()
	}
}

// lanAddress returns an address of this machine on its network, or "".
var lanAddress = sync.OnceValue(func() string {
	own, _ := net.InterfaceAddrs() // without them an invite only lacks its second line
	for _, candidate := range own {
		if network, err := netip.ParsePrefix(candidate.String()); err == nil && network.Addr().Is4() && network.Addr().IsGlobalUnicast() {
			return network.Addr().String()
		}
	}
	return ""
})

// sharedSpace is the carriers' private range, which net/netip does not count as private.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

func reachable(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !sharedSpace.Contains(address)
}

// unknownHost stands in an invite for an address that the server cannot know.
const unknownHost = "HOST"

// forClient returns the address to give the friends of a player who connected from remote to local.
func (a *inviteAddress) forClient(local netip.AddrPort, remote netip.Addr) sshLines {
	lines := sshLines{host: local.Addr().WithZone("").String(), port: int(local.Port())}
	switch {
	case a.public.host != "":
		lines.host = a.public.host
		if a.public.port != 0 {
			lines.port = a.public.port
		}
	case reachable(remote) && !reachable(local.Addr()), local.Addr().IsLoopback() && !remote.IsLoopback():
		lines.host, lines.note = unknownHost, "For HOST, use the same host that you connected to."
		a.warned.Do(func() {
			slog.Warn("players reach this server through NAT or a proxy, so invites cannot name it; set --public-address", "local", local.Addr())
		})
	case local.Addr().IsLoopback():
		if lines.host == "127.0.0.1" || lines.host == "::1" {
			lines.host = "localhost"
		}
		lines.note, lines.lan = "It works on this machine only.", a.lan
		if lines.lan != "" {
			lines.note += " On your network, use:"
		}
	}
	return lines
}

package gate

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tictacssh/lobby/account"
)

var people [256]account.Account

func open(ctx context.Context, g *Gate, person, address byte, priority Priority, silent *bool) (*Session, error) {
	c := g.NewConn(func() {})
	c.address = netip.AddrFrom4([4]byte{192, 0, 2, address})
	return c.OpenSession(ctx, Claim{&people[person], priority, func(context.Context) bool { return !*silent }})
}

func TestReserveComesFreeAsOrdinaryPlacesDo(t *testing.T) {
	g, live := New(1, 64), new(false)
	ordinary, _ := open(t.Context(), g, 1, 1, Newcomer, live)
	_, first := open(t.Context(), g, 2, 1, Player, live)
	_, second := open(t.Context(), g, 2, 1, Player, live)
	ordinary.Close()
	if _, third := open(t.Context(), g, 2, 1, Player, live); first != nil || second == nil || third != nil {
		t.Errorf("first %v, second %v, after a place came free %v", first, second, third)
	}
}

func TestGhostGivesWayEvenWhenTheReserveIsFull(t *testing.T) {
	g, silent := New(1, 0), new(false)
	for account := range byte(33) {
		if _, err := open(t.Context(), g, account, 1, Player, silent); err != nil {
			t.Fatal(account, err)
		}
	}
	*silent = true
	for _, account := range []byte{0, 32, 32, 99} { // in an ordinary place, twice in the reserve, and nowhere
		if _, err := open(t.Context(), g, account, 2, Player, silent); (err == nil) != (account != 99) || g.sessions != 33 {
			t.Errorf("account %d: %v, with %d sessions", account, err, g.sessions)
		}
	}
}

func TestSessionsStayWithinTheLimitsAndAllComeFree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := New(3, 5)
		var all []*Session
		for range 200 {
			if len(all) > 0 && rapid.IntRange(0, 4).Draw(t, "step") == 0 {
				rapid.SampledFrom(all).Draw(t, "closed").Close()
			}
			account, address := rapid.ByteMax(60).Draw(t, "account"), rapid.ByteMax(20).Draw(t, "address")
			priority := Priority(rapid.IntRange(0, int(Player)).Draw(t, "priority"))
			if s, err := open(t.Context(), g, account, address, priority, new(rapid.Bool().Draw(t, "silent"))); err == nil {
				all = append(all, s)
			}
			if len(g.reserve) > 32 || len(g.reserve) != max(0, g.sessions-3) {
				t.Fatalf("%d sessions, %d of them in the reserve", g.sessions, len(g.reserve))
			}
		}
		for _, s := range slices.Backward(all) {
			s.Close()
		}
		if g.sessions != 0 || len(g.reserve)+len(g.accounts) != 0 {
			t.Fatalf("left over: %d sessions, %v, %v", g.sessions, g.reserve, g.accounts)
		}
	})
}

func TestAFewAddressesCannotFillTheReserve(t *testing.T) {
	g, live := New(1, 64), new(false)
	for person := range byte(200) {
		_, _ = open(t.Context(), g, person, person%8, Player, live) // most are refused
	}
	for _, person := range []byte{200, 201} {
		if _, err := open(t.Context(), g, person, person, Player, live); err != nil {
			t.Errorf("a dropped player, behind %d others: %v", len(g.reserve), err)
		}
	}
}

func TestAdministratorsHandshakeOutlastsOthersOnAFullServer(t *testing.T) {
	g, answers := New(1, 64), func(context.Context) bool { return true }
	connect := func(address byte, cut func()) *Conn {
		c := g.NewConn(cut)
		if err := cmp.Or(c.SetAddress(netip.AddrFrom4([4]byte{192, 0, 2, address})), c.Open()); err != nil {
			t.Fatal(err)
		}
		return c
	}
	for person := range byte(33) {
		if _, err := connect(100+person, func() {}).OpenSession(t.Context(), Claim{&people[person], Player, answers}); err != nil {
			t.Fatal(err)
		}
	}
	admin := connect(99, func() { t.Error("the handshake was cut") })
	for i := range 8 * 64 {
		connect(byte(i%8), func() {})
	}
	if _, err := admin.OpenSession(t.Context(), Claim{&people[99], Admin, answers}); err != nil {
		t.Error(err)
	}
}

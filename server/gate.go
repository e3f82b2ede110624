package server

import (
	"container/list"
	"net/netip"
	"sync"
	"time"

	"tictacssh/lobby"
	"tictacssh/lobby/quota"
)

// spareSocketsPerIP lets a client that is over its address's limit get far enough to be told so.
const spareSocketsPerIP = 8

// spareSockets is how many connections may exist beyond the sessions: handshakes, refusals and returning players.
func spareSockets(maxSessions int) int { return max(64, maxSessions/8) }

// gate counts connections and sessions, in all and for each address.
type gate struct {
	maxSessions, maxPerIP           int
	addressSockets, addressSessions *quota.Count
	connects                        *quota.Rate

	mu          sync.Mutex
	connections map[*connection]struct{}
	idle        list.List // of connections with no session, oldest first
	sessions    int
	closed      bool
}

func newGate(maxSessions, maxPerIP int) *gate {
	g := &gate{maxSessions: maxSessions, maxPerIP: maxPerIP, connections: map[*connection]struct{}{}}
	if maxPerIP > 0 {
		g.addressSockets, g.addressSessions = quota.NewCount(maxPerIP+spareSocketsPerIP), quota.NewCount(maxPerIP)
		g.connects = quota.NewRate(connectBurst, time.Second/connectPerSecond)
	}
	return g
}

var (
	errFull     = lobby.Limit.Refuse("The server is full. Games under way go on; please try again in a few minutes.")
	errTooOften = lobby.Limit.Refuse("Your address is connecting too often. Try again in a moment.")
)

func (g *gate) crowdedAddress() error {
	return lobby.Limit.Refuse("Your address has %s, which is the limit. Close one and try again.", lobby.Count(g.maxPerIP, "connection"))
}

// add counts a new connection. At the limit it takes the place of the oldest one without a session,
// so that sockets that merely sit there keep nobody out.
func (g *gate) add(c *connection) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return errStopping
	}
	if len(g.connections) >= g.maxSessions+spareSockets(g.maxSessions) {
		if g.idle.Len() == 0 {
			return errFull
		}
		oldest := g.idle.Front().Value.(*connection)
		g.forget(oldest)
		oldest.cut()
	}
	g.connections[c], c.idle = struct{}{}, g.idle.PushBack(c)
	return nil
}

func (g *gate) remove(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.forget(c)
}

func (g *gate) forget(c *connection) {
	delete(g.connections, c)
	g.unlistIdle(c)
}

func (g *gate) unlistIdle(c *connection) {
	if c.idle != nil {
		g.idle.Remove(c.idle)
		c.idle = nil
	}
}

// admitAddress counts a connection against its address. The caller releases addressSockets.
func (g *gate) admitAddress(address netip.Addr) error {
	if !g.connects.Allow(address) {
		return errTooOften
	}
	if !g.addressSockets.Take(address) {
		return g.crowdedAddress()
	}
	return nil
}

// admitSession counts a session. One that is expected, such as a player with a seat, may use half of the spare sockets.
func (g *gate) admitSession(c *connection, expected func() bool) error {
	if !g.addressSessions.Take(c.address) {
		return g.crowdedAddress()
	}
	if !g.seat(c, g.maxSessions) && (!expected() || !g.seat(c, g.maxSessions+spareSockets(g.maxSessions)/2)) {
		g.addressSessions.Release(c.address)
		return errFull
	}
	return nil
}

func (g *gate) seat(c *connection, limit int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sessions >= limit {
		return false
	}
	g.sessions++
	c.sessions++
	g.unlistIdle(c)
	return true
}

func (g *gate) releaseSession(c *connection) {
	g.addressSessions.Release(c.address)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sessions--
	_, open := g.connections[c]
	if c.sessions--; c.sessions == 0 && open {
		c.idle, c.unusedSince = g.idle.PushBack(c), time.Now()
	}
}

// startUnused begins the time within which a connection must open a session.
func (g *gate) startUnused(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c.unusedSince = time.Now()
}

// unusedFor returns how long a connection has had no session.
func (g *gate) unusedFor(c *connection) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	if c.sessions > 0 {
		return 0
	}
	return time.Since(c.unusedSince)
}

func (g *gate) counts() (connections, sessions int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.connections), g.sessions
}

// closeIdle ends every connection that has no player to say goodbye to, and takes no more.
func (g *gate) closeIdle() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for e := g.idle.Front(); e != nil; e = e.Next() {
		e.Value.(*connection).cut()
	}
}

func (g *gate) closeAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for c := range g.connections {
		c.cut()
	}
}

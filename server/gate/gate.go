// Package gate decides which connections and sessions the server has room for, in all and for each
// address. It knows no protocol, so that every listener can share one Gate.
//
// A connection is counted by Open and SetAddress, in either order, and each of its sessions by OpenSession.
package gate

import (
	"cmp"
	"container/list"
	"net/netip"
	"sync"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

const (
	spareSocketsPerIP              = 8       // so that a client over its address's limit gets far enough to be told so
	connectBurst, connectPerSecond = 600, 10 // connections and further sessions from one address
	idleCompared                   = 128     // connections without a session, when one has to go
)

// SpareSockets is how many connections may exist beyond the sessions: handshakes, refusals and returning players.
func SpareSockets(maxSessions int) int { return max(64, maxSessions/8) }

// ErrStopping is why a server that is stopping takes nobody, and ends the sessions that it has.
var ErrStopping = refusal.Disconnected.Refuse("The server is stopping. Every game is saved, and no clock runs until both players are back.")

var errFull = refusal.Limit.Refuse("The server is full. Games under way go on; please try again in a few minutes.")

// Gate counts connections and sessions.
type Gate struct {
	maxSessions                     int
	addressSockets, addressSessions *quota.Count
	connects                        *quota.Rate
	errCrowded                      error

	mu       sync.Mutex
	conns    map[*Conn]struct{}
	idle     list.List // of connections with no session, oldest first
	sessions int
	accounts map[*account.Account][]*Session
	reserve  []*Session // those beyond maxSessions, but for administrators; oldest first
	stopping bool
}

// New returns a gate. A maxPerIP of 0 lifts every limit on an address.
func New(maxSessions, maxPerIP int) *Gate {
	g := &Gate{maxSessions: maxSessions, conns: map[*Conn]struct{}{}, accounts: map[*account.Account][]*Session{}}
	if maxPerIP > 0 {
		g.addressSockets, g.addressSessions = quota.NewCount(maxPerIP+spareSocketsPerIP), quota.NewCount(maxPerIP)
		g.connects = quota.NewRate(connectBurst, time.Second/connectPerSecond)
		g.errCrowded = refusal.Limit.Refuse("Your address has %s, which is the limit. Close one and try again.", wording.Count(maxPerIP, "connection"))
	}
	return g
}

// Counts returns how many connections and sessions are open.
func (g *Gate) Counts() (connections, sessions int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.conns), g.sessions
}

// Stop takes no more connections, and cuts those that have no player to say goodbye to.
func (g *Gate) Stop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopping = true
	for e := g.idle.Front(); e != nil; e = e.Next() {
		e.Value.(*Conn).cut()
	}
}

// CutAll cuts every connection.
func (g *Gate) CutAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for c := range g.conns {
		c.cut()
	}
}

// Conn is one connection, as the gate counts it.
type Conn struct {
	gate    *Gate
	cut     func()
	address netip.Addr // valid once it is counted; set under gate.mu

	idle      *list.Element // may be in no list; guarded by gate.mu, as are the next two
	sessions  int
	idleSince time.Time
}

// NewConn returns a connection that is not counted yet, and must be closed. Cut ends it, and must not block.
func (g *Gate) NewConn(cut func()) *Conn { return &Conn{gate: g, cut: cut, idle: &list.Element{}} }

// Open counts the connection towards the total. At the limit it takes the place of one
// without a session, so that sockets that merely sit there keep nobody out.
func (c *Conn) Open() error {
	g := c.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stopping {
		return ErrStopping
	}
	if len(g.conns) >= g.maxSessions+SpareSockets(g.maxSessions) {
		if g.idle.Len() == 0 {
			return errFull
		}
		spare := g.idle.Remove(g.leastNeeded()).(*Conn)
		delete(g.conns, spare)
		spare.cut()
	}
	g.conns[c], c.idle = struct{}{}, g.idle.PushBack(c)
	return nil
}

// leastNeeded returns, among the oldest connections without a session, the oldest of the network that has the most.
// By age alone, a few addresses that keep connecting would cut everyone else's handshake before it ends.
func (g *Gate) leastNeeded() (least *list.Element) {
	type share struct {
		oldest *list.Element
		count  int
	}
	shares, most := map[netip.Prefix]share{}, 0
	for e, seen := g.idle.Front(), 0; e != nil && seen < idleCompared; e, seen = e.Next(), seen+1 {
		origin := quota.Origin(e.Value.(*Conn).address)
		s := share{cmp.Or(shares[origin].oldest, e), shares[origin].count + 1}
		if shares[origin] = s; s.count > most {
			least, most = s.oldest, s.count
		}
	}
	return least
}

// SetAddress counts the connection against the address that it comes from.
func (c *Conn) SetAddress(address netip.Addr) error {
	if err := c.gate.CheckRate(address); err != nil {
		return err
	}
	if !c.gate.addressSockets.Take(address) {
		return c.gate.errCrowded
	}
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	c.address = address
	return nil
}

// CheckRate counts one try by an address: a connection, or a further session on one.
func (g *Gate) CheckRate(address netip.Addr) error {
	if !g.connects.Allow(address) {
		return refusal.Limit.Refuse("Your address is connecting too often. Try again in a moment.")
	}
	return nil
}

// Close undoes Open and SetAddress.
func (c *Conn) Close() {
	if c.address.IsValid() {
		c.gate.addressSockets.Release(c.address)
	}
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	delete(c.gate.conns, c)
	c.gate.idle.Remove(c.idle)
}

// IdleFor returns how long the connection has had no session, counting from start if it never had one.
func (c *Conn) IdleFor(start time.Time) time.Duration {
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	if c.sessions > 0 {
		return 0
	}
	return min(time.Since(start), time.Since(c.idleSince))
}

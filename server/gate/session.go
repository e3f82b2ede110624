package gate

import (
	"context"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/quota"
)

// Priority is a session's claim to a place on a full server.
//
// Half of the spare sockets are a reserve for people with something unfinished. An account can hold
// one place in it, and an address an eighth of what is still free, so that it takes many to fill it.
// The other half leaves room for handshakes and administrators.
type Priority int

// The priorities, lowest first.
const (
	Newcomer Priority = iota // gets no place in the reserve
	Solo                     // has an invite or a game of their own, which anyone can make: gets half of the reserve's limits
	Player                   // has a game under way against another person
	Admin                    // passes every limit on sessions
)

// ghostAfter is how long a session has to answer before its account's next one may take its place.
const ghostAfter = 2 * time.Second

// Claim is who wants a session.
type Claim struct {
	Account  *account.Account
	Priority Priority
	// Answers reports whether the session's client replies before ctx ends.
	Answers func(ctx context.Context) bool
}

// Session is one session, as the gate counts it.
type Session struct {
	claim Claim
	conn  *Conn
}

// OpenSession counts a session, which must be closed. Where a limit would keep out someone with a
// game, it asks their other sessions for a reply, and gives them the place of one that has gone silent.
func (c *Conn) OpenSession(ctx context.Context, claim Claim) (*Session, error) {
	s := &Session{claim, c}
	err := s.open(nil)
	if err != nil && claim.Priority > Newcomer {
		if ghost := c.gate.findGhost(ctx, claim.Account); ghost != nil {
			err = s.open(ghost)
			ghost.conn.cut() // only now, or a newcomer could take the place first
		}
	}
	return s, err
}

func (g *Gate) findGhost(ctx context.Context, owner *account.Account) *Session {
	g.mu.Lock()
	held := slices.Clone(g.accounts[owner])
	g.mu.Unlock()
	for _, s := range held {
		deadline, cancel := context.WithTimeout(ctx, ghostAfter)
		answered := s.claim.Answers(deadline)
		cancel()
		if !answered && ctx.Err() == nil {
			return s
		}
	}
	return nil
}

// open takes a ghost's place if it still has one, or else a free place, or else one in the reserve.
func (s *Session) open(ghost *Session) error {
	c, g := s.conn, s.conn.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	defer g.promote()
	reserved := slices.Contains(g.reserve, ghost)
	replaces := ghost != nil && ghost.release()
	if s.claim.Priority != Admin {
		if !g.addressSessions.Take(c.address) {
			return g.errCrowded
		}
		if !replaces && g.sessions >= g.maxSessions {
			if reserved = g.hasReserveFor(s); !reserved {
				g.addressSessions.Release(c.address)
				return errFull
			}
		}
	}
	if reserved {
		g.reserve = append(g.reserve, s)
	}
	g.accounts[s.claim.Account] = append(g.accounts[s.claim.Account], s)
	g.sessions++
	c.sessions++
	g.idle.Remove(c.idle)
	return nil
}

func (g *Gate) hasReserveFor(s *Session) bool {
	places, neighbours := SpareSockets(g.maxSessions)/2, 0
	if s.claim.Priority == Solo {
		places /= 2
	}
	for _, other := range g.reserve {
		if other.claim.Account == s.claim.Account {
			return false
		}
		if g.addressSessions != nil && quota.Origin(other.conn.address) == quota.Origin(s.conn.address) {
			neighbours++
		}
	}
	return s.claim.Priority > Newcomer && 8*neighbours < places-len(g.reserve)
}

// promote moves the oldest sessions of the reserve to the ordinary places that have come free.
func (g *Gate) promote() {
	over := max(0, g.sessions-g.maxSessions)
	g.reserve = slices.Delete(g.reserve, 0, max(0, len(g.reserve)-over))
}

// Close frees the session's place, unless another has taken it over.
func (s *Session) Close() {
	g := s.conn.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	s.release()
	g.promote()
}

// release stops counting the session, and reports whether it was counted. The caller holds gate.mu.
func (s *Session) release() bool {
	c, g, owner := s.conn, s.conn.gate, s.claim.Account
	if !slices.Contains(g.accounts[owner], s) {
		return false
	}
	same := func(other *Session) bool { return other == s }
	g.reserve = slices.DeleteFunc(g.reserve, same)
	if g.accounts[owner] = slices.DeleteFunc(g.accounts[owner], same); len(g.accounts[owner]) == 0 {
		delete(g.accounts, owner)
	}
	if s.claim.Priority != Admin {
		g.addressSessions.Release(c.address)
	}
	g.sessions--
	_, open := g.conns[c]
	if c.sessions--; c.sessions == 0 && open {
		c.idle, c.idleSince = g.idle.PushBack(c), time.Now()
	}
	return true
}

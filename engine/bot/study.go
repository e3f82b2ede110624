package bot

import (
	"context"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	deskTable = 1 << 20   // bytes
	turnNodes = 1_000_000 // what a study may search before it goes to the back of the queue

	giveWay = 9 * stint // a study's rest while games need the cores, which leaves it a tenth of one
)

// Allowance is called before each turn of a review or an analysis, a few tenths of a second's work.
// It may wait, and its error ends the work. Otherwise over is called after that turn. Nil allows everything.
type Allowance func(context.Context) (over func(), err error)

func (a Allowance) wait(ctx context.Context) (over func(), err error) {
	if a == nil {
		return func() {}, nil
	}
	return a(ctx)
}

// desk is the right to study. A pool has one for each core, and hands them out in order of arrival.
type desk struct {
	table  search.Table
	rested time.Time
}

// study is one review or analysis. It counts positions and never time, and starts each turn with
// an empty table, so its answers do not depend on the load. Once err is set, they mean nothing.
type study struct {
	ctx   context.Context
	pool  *Pool
	allow Allowance
	desk  *desk
	over  func() // ends the turn that was allowed, if any
	spent int    // of this turn's nodes
	err   error
}

func (p *Pool) newStudy(ctx context.Context, allow Allowance) *study {
	p.searches.Add(1)
	return &study{ctx: ctx, pool: p, allow: allow}
}

func (s *study) close() {
	s.leave()
	s.pool.searches.Add(-1)
}

func (s *study) leave() {
	if s.desk != nil {
		s.pool.desks <- s.desk
		s.desk = nil
	}
	if s.over != nil {
		s.over()
		s.over = nil
	}
}

// proceed reports whether work on a game may go on, after waiting for a new turn if the last is used up.
// Classic and misere need none, since their answers are only looked up.
func (s *study) proceed(v engine.Variant) bool {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err != nil || v.Game == engine.Classic || v.Game == engine.Misere || s.desk != nil && s.spent < scaled(turnNodes, v) {
		return s.err == nil
	}
	s.leave()
	if s.over, s.err = s.allow.wait(s.ctx); s.err != nil {
		return false
	}
	select {
	case s.desk = <-s.pool.desks:
	case <-s.ctx.Done():
		s.err = s.ctx.Err()
		return false
	}
	if s.spent = 0; s.desk.table == nil {
		s.desk.table = search.NewTable(deskTable)
	}
	clear(s.desk.table)
	return true
}

// means returns what one search may use, and counts it against the turn.
func (s *study) means(nodes int) search.Means {
	means := search.Means{Nodes: max(1, nodes), Random: search.Seeded(0)}
	if s.spent += nodes; s.desk != nil {
		means.Table, means.Clock = s.desk.table, s.pace
		s.pace()
	}
	return means
}

// pace is a study's clock. It lets games and people have the processor, and stops a search only if the study has ended.
func (s *study) pace() float64 {
	if s.ctx.Err() != nil {
		s.err = s.ctx.Err()
		return 1
	}
	if time.Since(s.desk.rested) > stint {
		time.Sleep(s.pool.restForStudies())
		s.desk.rested = time.Now()
	}
	return 0
}

// restForStudies returns how long a study must pause after a stint.
func (p *Pool) restForStudies() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch studies := cap(p.desks) - len(p.desks); {
	case studies > len(p.idle):
		return giveWay
	case p.shared:
		return rest
	}
	return 0
}

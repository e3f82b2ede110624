package bot

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/engine/bot/search"
)

const (
	// TableBytes is the most that one core's transposition table takes.
	TableBytes = 8 << 20
	allTables  = 16 << 20 // bytes, which leaves room within 32 MB for the networks and the solved games

	leastThought = 500 * time.Microsecond // what a search gets however long the queue is

	// Go looks at the network only when no goroutine can run, or else every 10 ms, so yielding
	// is not enough: a search on the only core has to sleep.
	stint = 2 * time.Millisecond
	rest  = 500 * time.Microsecond
)

// Pool shares a few cores among all searches. A core runs one search at a time,
// and cuts it short so that each one waiting gets an equal share before it is due.
type Pool struct {
	cores    int
	shared   bool // people have no core of their own
	searches atomic.Int64
	desks    chan *desk // those that no review or analysis is using

	mu      sync.Mutex
	idle    []*core
	waiting []*turn // soonest due first
}

// core is the right to search, and the memory that comes with it.
type core struct {
	table  search.Table
	rested time.Time
}

// turn is one search's claim to a core.
type turn struct {
	due      time.Time // when the queue plans to have it finished
	deadline time.Time // when it must stop, with time left to answer
	granted  chan *core
}

func newTurn(budget time.Duration) *turn {
	now := time.Now()
	return &turn{due: now.Add(budget * 7 / 10), deadline: now.Add(budget * 9 / 10), granted: make(chan *core, 1)}
}

// NewPool returns a pool that leaves one of the cores to people, or shares it if it is the only one.
// It starts no goroutine, and takes memory only when a search needs it.
func NewPool(cores int) *Pool {
	p := &Pool{cores: max(1, cores-1), shared: cores <= 1}
	p.desks = make(chan *desk, p.cores)
	for range p.cores {
		p.desks <- &desk{}
		p.idle = append(p.idle, &core{})
	}
	return p
}

// Cores returns how many searches, and how many reviews or analyses, run at once.
func (p *Pool) Cores() int { return p.cores }

// Searches returns how many calls of Choose, Review and Analyse are under way.
func (p *Pool) Searches() int { return int(p.searches.Load()) }

// acquire waits for a core. It returns nil if ctx ends or the deadline passes first.
func (p *Pool) acquire(ctx context.Context, t *turn) *core {
	p.mu.Lock()
	place, _ := slices.BinarySearchFunc(p.waiting, t, func(a, b *turn) int { return a.due.Compare(b.due) })
	p.waiting = slices.Insert(p.waiting, place, t)
	p.grant()
	p.mu.Unlock()

	select {
	case core := <-t.granted:
		return core
	case <-ctx.Done():
	case <-time.After(time.Until(t.deadline)):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if place := slices.Index(p.waiting, t); place >= 0 {
		p.waiting = slices.Delete(p.waiting, place, place+1)
		return nil
	}
	return <-t.granted
}

func (p *Pool) release(c *core) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
	p.grant()
}

// grant hands over the core that was used last, so that a quiet server fills only one table. It needs p.mu.
func (p *Pool) grant() {
	if last := len(p.idle) - 1; last >= 0 && len(p.waiting) > 0 {
		p.waiting[0].granted <- p.idle[last]
		p.idle, p.waiting = p.idle[:last], slices.Delete(p.waiting, 0, 1)
	}
}

// clock times a search that starts now.
func (p *Pool) clock(ctx context.Context, c *core, t *turn) search.Clock {
	start := time.Now()
	return func() float64 {
		if p.shared && time.Since(c.rested) > stint {
			time.Sleep(rest)
			c.rested = time.Now()
		}
		share := min(t.deadline.Sub(start), max(leastThought, p.fairShare(start)))
		if share <= 0 || ctx.Err() != nil {
			return 1
		}
		return float64(time.Since(start)) / float64(share)
	}
}

// fairShare returns the longest that searches may take, from start on, if none that waits is to be late.
func (p *Pool) fairShare(start time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	share := time.Hour
	for ahead, t := range p.waiting {
		share = min(share, t.due.Sub(start)/time.Duration(ahead/p.cores+2))
	}
	return share
}

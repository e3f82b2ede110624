// Package quota limits what one network address may hold or do. A nil Count or Rate allows everything.
package quota

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Origin returns the unit that limits apply to: an IPv4 address, or an IPv6 /64, which one customer commonly has whole.
func Origin(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}

// Count limits how many of something each origin holds.
type Count struct {
	limit int
	mu    sync.Mutex
	held  map[netip.Prefix]int
}

// NewCount allows each origin up to limit.
func NewCount(limit int) *Count { return &Count{limit: limit, held: map[netip.Prefix]int{}} }

// Take reports whether an address may hold one more, and if so counts it.
func (c *Count) Take(address netip.Addr) bool {
	if c == nil {
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	origin := Origin(address)
	if c.held[origin] >= c.limit {
		return false
	}
	c.held[origin]++
	return true
}

// Release undoes a Take.
func (c *Count) Release(address netip.Addr) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	origin := Origin(address)
	if c.held[origin]--; c.held[origin] <= 0 {
		delete(c.held, origin)
	}
}

// maxOrigins bounds a Rate's memory when very many addresses are active at once.
const maxOrigins = 50_000

// Rate limits how often each origin does something.
type Rate struct {
	every   time.Duration
	burst   int
	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	sweepAt int
}

// NewRate allows each origin a burst, and then one more in every interval.
func NewRate(burst int, every time.Duration) *Rate {
	return &Rate{every: every, burst: burst, buckets: map[netip.Prefix]*rate.Limiter{}}
}

// Allow reports whether an address may do it now, and if so counts it.
func (r *Rate) Allow(address netip.Addr) bool {
	if r == nil {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	origin := Origin(address)
	if r.buckets[origin] == nil {
		r.sweep()
		r.buckets[origin] = rate.NewLimiter(rate.Every(r.every), r.burst)
	}
	return r.buckets[origin].Allow()
}

// Spent reports whether Allow would refuse.
func (r *Rate) Spent(address netip.Addr) bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[Origin(address)]
	return bucket != nil && bucket.Tokens() < 1
}

// sweep forgets origins that are back to a full burst, each time that the table has doubled.
func (r *Rate) sweep() {
	if len(r.buckets) < r.sweepAt {
		return
	}
	maps.DeleteFunc(r.buckets, func(_ netip.Prefix, bucket *rate.Limiter) bool {
		return bucket.Tokens() >= float64(r.burst) || len(r.buckets) > maxOrigins/2
	})
	r.sweepAt = 2*len(r.buckets) + 64
}

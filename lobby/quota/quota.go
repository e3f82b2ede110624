// Package quota limits what one network address may hold or do. A nil Count, Rate or Places allows everything.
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

// maxKeys bounds a rate's memory when very many are active at once.
const maxKeys = 50_000

// Keyed limits how often each of some kind of thing, such as an account, does something.
type Keyed[K comparable] struct {
	every   time.Duration
	burst   int
	mu      sync.Mutex
	buckets map[K]*rate.Limiter
	sweepAt int
}

// NewKeyed allows each key a burst, and then one more in every interval.
func NewKeyed[K comparable](burst int, every time.Duration) *Keyed[K] {
	return &Keyed[K]{every: every, burst: burst, buckets: map[K]*rate.Limiter{}}
}

// Bucket returns a key's allowance.
func (k *Keyed[K]) Bucket(key K) *rate.Limiter {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.buckets[key] == nil {
		k.sweep()
		k.buckets[key] = rate.NewLimiter(rate.Every(k.every), k.burst)
	}
	return k.buckets[key]
}

// Forget gives a key its full burst back.
func (k *Keyed[K]) Forget(key K) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.buckets, key)
}

// sweep forgets keys that are back to a full burst, each time that the table has doubled.
func (k *Keyed[K]) sweep() {
	if len(k.buckets) < k.sweepAt {
		return
	}
	maps.DeleteFunc(k.buckets, func(_ K, bucket *rate.Limiter) bool {
		return bucket.Tokens() >= float64(k.burst) || len(k.buckets) > maxKeys/2
	})
	k.sweepAt = 2*len(k.buckets) + 64
}

// Rate limits how often each origin does something.
type Rate struct{ *Keyed[netip.Prefix] }

// NewRate allows each origin a burst, and then one more in every interval.
func NewRate(burst int, every time.Duration) *Rate {
	return &Rate{NewKeyed[netip.Prefix](burst, every)}
}

// Allow reports whether an address may do it now, and if so counts it.
func (r *Rate) Allow(address netip.Addr) bool { return r == nil || r.Bucket(Origin(address)).Allow() }

// Spent reports whether Allow would refuse.
func (r *Rate) Spent(address netip.Addr) bool {
	return r != nil && r.Bucket(Origin(address)).Tokens() < 1
}

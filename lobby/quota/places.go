package quota

import (
	"context"
	"sync"
)

// Places limits how many of something each key has under way. Further ones wait in order of arrival.
type Places[K comparable] struct {
	limit int
	mu    sync.Mutex
	keys  map[K]*keyPlaces
}

type keyPlaces struct {
	taken chan struct{}
	users int // who hold a place or wait for one; guarded by Places.mu
}

// NewPlaces allows each key up to limit at once.
func NewPlaces[K comparable](limit int) *Places[K] {
	return &Places[K]{limit: limit, keys: map[K]*keyPlaces{}}
}

// Take waits for one of a key's places, which must be released. The error is that of ctx.
func (p *Places[K]) Take(ctx context.Context, key K) (release func(), err error) {
	if p == nil {
		return func() {}, nil
	}
	h := p.count(key, 1)
	select {
	case h.taken <- struct{}{}:
		return func() {
			<-h.taken
			p.count(key, -1)
		}, nil
	case <-ctx.Done():
		p.count(key, -1)
		return nil, ctx.Err()
	}
}

// count changes how many use a key, and forgets one that nobody does.
func (p *Places[K]) count(key K, change int) *keyPlaces {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.keys[key]
	if h == nil {
		h = &keyPlaces{taken: make(chan struct{}, p.limit)}
		p.keys[key] = h
	}
	if h.users += change; h.users == 0 {
		delete(p.keys, key)
	}
	return h
}

package server

import (
	"context"
	"log/slog"
	"time"
)

// authenticated ends the time limit on the handshake, and starts the keepalives.
func (c *connection) authenticated() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.admittedAt = time.Now()
	c.admitted.Store(true)
	c.lastSeen = c.received.Load()
	c.watchdog.Reset(c.server.config.Timeouts.Keepalive)
}

// check runs from the connection's one timer, and ends whatever has waited too long.
func (c *connection) check() {
	c.mu.Lock()
	defer c.mu.Unlock()
	timeouts, received, unused := c.server.config.Timeouts, c.received.Load(), c.place.IdleFor(c.admittedAt)
	switch {
	case c.ended:
		return
	case !c.admitted.Load() && received > 0 && !c.greeted:
		c.greeted = true
		c.watchdog.Reset(timeouts.Handshake - timeouts.Greeting)
		return
	case !c.admitted.Load() || unused >= timeouts.Unused || received == c.lastSeen && c.misses >= 2:
		slog.Debug("connection timed out", "address", c.address)
		c.cut()
		return
	case received == c.lastSeen:
		c.misses++
		c.ping()
	default:
		c.misses = 0
	}
	c.lastSeen = received
	for _, ch := range c.channels {
		ch.endIfIdle()
	}
	if c.browser != nil {
		c.browser.endIfIdle()
	}
	c.watchdog.Reset(timeouts.Keepalive)
}

// ping asks the client for a reply, unless it has been asked already. The caller holds c.mu.
func (c *connection) ping() <-chan struct{} {
	if c.pong != nil || c.sendPing == nil {
		return c.pong
	}
	pong, send := make(chan struct{}), c.sendPing
	c.pong, c.pinged = pong, time.Now()
	go func() {
		if send() == nil {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.pong, c.roundTrip = nil, time.Since(c.pinged)
			close(pong)
		}
	}()
	return pong
}

// answers reports whether the client replies to a ping before ctx ends or giveUp closes.
func (c *connection) answers(ctx context.Context, giveUp <-chan struct{}) bool {
	c.mu.Lock()
	pong := c.ping()
	c.mu.Unlock()
	select {
	case <-pong:
		return true
	case <-ctx.Done():
	case <-giveUp:
	}
	return false
}

package server

import "time"

// The limits that do not depend on the machine. docs/limits.md lists them all.
const (
	maxAuthTries      = 32 // the library allows twice as many keys that are only offered, enough for a full agent
	maxHandshakeBytes = 96 << 10
	maxChannels       = 10  // at once, on one connection
	maxRejected       = 100 // channels, in the life of one connection
	maxRequests       = 256 // on one channel, besides resizes and keepalives
	maxLogin          = 128
	maxTerm, maxModes = 64, 160 // bytes of TERM; terminal modes, of which RFC 4254 allows 159 kinds

	inputBurst, inputPerSecond = 256 << 10, 32 << 10 // bytes from one connection, after which it is read more slowly
	keysPerSecond              = 100
	measureLagEvery            = 5 * time.Second
	resizeEvery                = 50 * time.Millisecond

	// socketBuffer bounds what the kernel holds for one client, in each direction.
	socketBuffer = 64 << 10
)

// Timeouts is how long the server waits for a client.
type Timeouts struct {
	Greeting  time.Duration // for its first byte
	Handshake time.Duration // to authenticate, which includes a person's answer to the host-key question
	Keepalive time.Duration // of silence before asking; two unanswered intervals end the connection
	Unused    time.Duration // with no session
	Idle      time.Duration // with no input
	Stall     time.Duration // for it to take one write
	Goodbye   time.Duration // to hang up once the server is stopping
}

// DefaultTimeouts returns the timeouts that the server ships with.
func DefaultTimeouts() Timeouts {
	return Timeouts{
		Greeting: 10 * time.Second, Handshake: 2 * time.Minute, Keepalive: 30 * time.Second, Unused: time.Minute,
		Idle: 2 * time.Hour, Stall: 15 * time.Second, Goodbye: 3 * time.Second,
	}
}

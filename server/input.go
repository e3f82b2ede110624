package server

import (
	"errors"
	"sync"

	"tictacssh/lobby/refusal"
	"tictacssh/tui/terminal"
)

// maxEarlyInput bounds what is kept for the interfaces of one connection that have not started yet.
const maxEarlyInput = inputBurst + 2*inputPerSecond

var errEarlyInput = refusal.Limit.Refuse("You sent more than %d KB that nothing was waiting for.", maxEarlyInput>>10)

// sink is an interface that takes input.
type sink struct {
	feed func([]byte) (int, error)
	end  func() // the input is over
}

// input hands a channel's bytes to whichever interface is running. The channel is always read,
// whether or not one is, since SSH would otherwise buffer 2 MiB for it.
type input struct {
	mu    sync.Mutex
	sink  *sink
	early []byte
	ended bool
}

func (ch *channel) readInput() {
	buffer := make([]byte, 256)
	for {
		n, err := ch.Read(buffer)
		ch.noteInput()
		ch.drained.Store(err != nil)
		ch.deliver(nil, buffer[:n], err != nil)
		if err != nil {
			ch.connection.sweep()
			return
		}
	}
}

// attach gives the input, from the first byte that no other interface has used, to a sink.
func (ch *channel) attach(to sink) {
	// A full screen takes input only once it runs, on the goroutine that is calling.
	ch.workers.Go(ch.guarded(func() { ch.deliver(&to, nil, false) }))
}

func (ch *channel) deliver(to *sink, data []byte, ended bool) {
	in := &ch.input
	in.mu.Lock()
	defer in.mu.Unlock()
	if to != nil {
		in.sink = to
	}
	if ch.ctx.Err() != nil {
		ch.keepEarly(nil)
		return
	}
	in.ended = in.ended || ended
	unused := append(in.early, data...) //nolint:gocritic // keepEarly needs the old length
	if in.sink != nil {
		used, err := in.sink.feed(unused)
		if unused = unused[used:]; errors.Is(err, terminal.ErrEnded) {
			in.sink = nil
		} else if err != nil {
			ch.end(err)
		} else if in.ended {
			in.sink.end()
		}
	}
	if len(unused) == 0 {
		unused = nil // frees the array
	}
	ch.keepEarly(unused)
}

// keepEarly replaces the input that no interface has used.
func (ch *channel) keepEarly(unused []byte) {
	more := int64(len(unused) - len(ch.input.early))
	ch.input.early = unused
	if ch.connection.early.Add(more) > maxEarlyInput && more > 0 {
		ch.end(errEarlyInput)
	}
}

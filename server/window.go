package server

import (
	"sync"
	"time"

	"tictacssh/tui/terminal"
)

// window follows the size of a client's terminal, and passes changes on at a bounded rate.
type window struct {
	mu       sync.Mutex
	size     terminal.Size
	terminal *terminal.Terminal
	told     time.Time
	later    *time.Timer
}

func (w *window) resize(size terminal.Size) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.size = size
	if w.terminal != nil && w.later == nil {
		w.later = time.AfterFunc(time.Until(w.told.Add(resizeEvery)), w.tell)
	}
}

func (w *window) tell() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.later, w.told = nil, time.Now()
	if w.terminal != nil {
		w.terminal.Resize(w.size)
	}
}

// open makes a terminal of the present size, which then gets every change.
func (w *window) open(create func(terminal.Size) *terminal.Terminal) *terminal.Terminal {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.terminal = create(w.size)
	return w.terminal
}

func (w *window) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.terminal = nil
}

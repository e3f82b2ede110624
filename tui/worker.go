package tui

import "slices"

// worker is a screen that has the computer work for it. Unlike a job, that holds no keys back.
type worker interface {
	screen
	stopWork()
}

// arrived hands the result of such work to its screen, within Update.
type arrived func() action

// stopClosed stops the work of screens that have closed, by a key or because a game has begun.
func (m *Model) stopClosed() {
	m.workers = slices.DeleteFunc(m.workers, func(w worker) bool {
		closed := !slices.Contains(m.screens, screen(w))
		if closed {
			w.stopWork()
		}
		return closed
	})
}

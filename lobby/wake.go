package lobby

import (
	"slices"
	"time"
)

// OnWake sets the function to call when there may be updates, or the hall has changed. It is called
// under the lobby's locks and must not block. It is not called again until Updates has been.
func (v *Visitor) OnWake(wake func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.wake = wake
}

// Attend promises a call of Updates, which spares the wake-up for what the visitor is about to do.
func (v *Visitor) Attend() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.awake = true
}

func (v *Visitor) nudge() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.awake && v.wake != nil {
		v.awake = true
		v.wake()
	}
}

// rouse wakes a crowd a part at a time. All at once, they would fill the scheduler's queues ahead of everyone's moves.
func (l *Lobby) rouse(crowd []*Visitor, part int, pause time.Duration) {
	for some := range slices.Chunk(crowd, part) {
		for _, v := range some {
			v.nudge()
		}
		select {
		case <-l.open.Done():
			return
		case <-time.After(pause):
		}
	}
}

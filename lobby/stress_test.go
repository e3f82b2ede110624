package lobby

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

var actions = append(match.Actions(), room.Rematch, room.Hint, room.Cancel)

// act does one random thing. Refusals are expected, but no fault.
func (c *client) act(random *rand.Rand) error {
	w, view := c.w, c.view()
	if view.Scene != nil && random.IntN(10) < 7 {
		if legal := view.Position.Legal(); len(legal) > 0 && random.IntN(4) > 0 {
			return c.Play(view.Stamp, legal[random.IntN(len(legal))])
		}
		return c.Do(actions[random.IntN(len(actions))])
	}
	switch random.IntN(20) {
	case 0:
		return c.Forget()
	case 1:
		return c.Keep(new(fmt.Sprint("P", random.IntN(20))), nil)
	case 2:
		return errorOf(w.Kick(fmt.Sprint("P", random.IntN(20))))
	case 3:
		return c.Say("hello")
	case 4:
		code, _ := c.OfferLink()
		other := must(w.arrive(key(fmt.Sprint(random.IntN(6)))))
		defer other.Depart()
		return other.Link(w.Context(), code)
	}
	c.Browse(random.IntN(2) == 0)
	way, target := []Intent{Return, Open, Join, Join, Meet, Quick, Quick, Quick, Watch, Computer, Local, Resume}[random.IntN(12)], "den"
	if games := w.Overview().Games; way != Meet && len(games) > 0 {
		target = games[random.IntN(len(games))].Code
	}
	return c.try(way, target, public, []option{public, timed}[random.IntN(2)])
}

func TestCrowdLeavesNothingBehind(t *testing.T) {
	inWorld(t, func(w *world) {
		w.misses = nil // a bubble's clock stands still while Depart waits for a slowed guess
		var crowd sync.WaitGroup
		for seed := range uint64(12) {
			crowd.Go(func() {
				random := rand.New(rand.NewPCG(seed, 1))
				for range 15 {
					c := must(w.arrive([]account.Caller{{}, key(fmt.Sprint(random.IntN(6)))}[min(1, random.IntN(4))]))
					// The connection ends at some step, and races with it. Steps share their instants with the queue's timers.
					last := random.IntN(40)
					for step := range last + 1 {
						if step == last {
							crowd.Go(c.Depart)
						}
						if err := c.act(random); err != nil && engine.CodeOf(err) == "" {
							t.Errorf("fault: %v", err)
						}
						time.Sleep(time.Duration(random.IntN(2)) * widenEvery)
					}
				}
			})
		}
		crowd.Wait()
		if stats := w.Stats(); stats.Moves < 100 || stats.Games < 20 || stats.StorageFaults > 0 {
			t.Errorf("want many moves and games, and no fault: %+v", stats)
		}
		wait(match.MoveWithin + room.EmptyRoomLasts)
		h := &w.board
		w.equal("left over", []int{
			len(w.rooms), len(w.named) + len(w.origins) + h.empty.Len(), len(w.present), len(w.owned), len(w.queue), len(h.readers),
			h.waiting.Len(), h.playing.Len(), h.online.Len(), len(must(w.services.Store.ReopenRooms(time.Now()))),
		}, make([]int, 10))
	})
}

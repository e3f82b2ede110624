package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"tictacssh/engine/bot/search"
	"tictacssh/test/rig"
)

// Arena is a tournament of programs that move at once and at random. Waits is from an ending to the next game.
type Arena struct {
	Programs
	Moves atomic.Int64

	organiser program
	over      context.Context
}

// Start opens an arena, enters the programs and starts it.
func (a *Arena) Start(address string, count int) error {
	organiser, err := a.connect(address, "Organiser", "tournament new --format arena --minutes 720 --no-play")
	if err != nil {
		return err
	}
	page, err := organiser.next()
	if err != nil {
		return err
	}
	over, end := context.WithCancel(context.Background())
	a.organiser, a.over = organiser, over
	a.run(func() (err error) {
		defer end()
		for o := (object{}); err == nil; o, err = organiser.next() {
			if o.Status == "over" && o.Playing == 0 {
				end()
			}
		}
		return err
	})
	err = Each(count, func(i int) error {
		session, err := a.connect(address, fmt.Sprint("Bot", i), "join "+page.Code)
		if err == nil {
			_, err = session.next() // it has entered
			a.run(func() error { return a.play(session, search.Seeded(uint64(i))) })
		}
		return err
	})
	if err == nil {
		_, err = fmt.Fprintln(organiser, "/start")
	}
	return err
}

func (a *Arena) play(session program, random *rand.Rand) (err error) {
	var (
		answered string
		ended    time.Time
		o        object
	)
	for err == nil {
		switch o, err = session.next(); {
		case o.Type != "state":
		case o.Status == "over":
			ended = time.Now()
		default:
			a.waited(ended)
			ended = time.Time{}
		}
		if turn := fmt.Sprint(o.ID, len(o.Moves)); o.toMove() && turn != answered {
			answered = turn
			a.Moves.Add(1)
			_, err = fmt.Fprintln(session, o.Legal[random.IntN(len(o.Legal))])
		}
	}
	return err
}

// Stop cancels the arena, and hangs up once its last games have ended. The server has then stored exactly Moves.
func (a *Arena) Stop() (err error) {
	if a.over != nil {
		_, err = fmt.Fprintln(a.organiser, "/cancel")
		select {
		case <-a.over.Done():
		case <-time.After(rig.Patience):
			err = errors.New("the arena's last games did not end")
		}
	}
	return errors.Join(err, a.Programs.Stop())
}

package test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tictacssh/lobby/archive"
	"tictacssh/test/rig"
)

const (
	killedGames = 50
	kills       = 20
)

// witness is a player who moves at random, always wants a rematch, and remembers all that they were shown.
type witness struct {
	name, command string
	random        *rand.Rand
	shown         map[string]jsonLine // the last state of each game
	faults        []string
}

// connect starts the witness's command on a server that may be killed at any moment.
func (w *witness) connect(address string) (in io.Writer, out io.Reader, hangUp func(), err error) {
	client, err := rig.Keyed(w.name).Dial(address)
	if err != nil {
		return nil, nil, nil, err
	}
	hangUp = func() { _ = client.Close() }
	session, err := client.NewSession()
	if err == nil {
		in, _ = session.StdinPipe() // both fail only once the session has started
		out, _ = session.StdoutPipe()
		err = session.Start(w.command)
	}
	if err != nil {
		hangUp()
	}
	return in, out, hangUp, err
}

// attend plays from when start is closed until the connection breaks. It reports its first state, and each move that it sends.
func (w *witness) attend(address string, seated func(), start <-chan struct{}, stepped func()) error {
	defer seated()
	in, out, hangUp, err := w.connect(address)
	if err != nil {
		return err
	}
	defer hangUp()
	var answered string
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var state jsonLine
		if json.Unmarshal(lines.Bytes(), &state) != nil || state.Type != "state" {
			continue // the kill may cut a line short, and a rematch may be refused for a player who is not back yet
		}
		w.remember(state)
		seated()
		<-start
		switch turn := fmt.Sprint(state.ID, len(state.Moves)); {
		case state.Status == "over" && state.Players[1-*state.You].Connected:
			_, _ = fmt.Fprintln(in, "/rematch")
		case state.Status == "playing" && *state.You == *state.Turn && turn != answered:
			answered = turn
			_, _ = fmt.Fprintln(in, state.Legal[w.random.IntN(len(state.Legal))])
			stepped()
		}
	}
	return nil
}

func (w *witness) remember(state jsonLine) {
	if state.ID == "" {
		return
	}
	if last := w.shown[state.ID]; !continues(state, last) {
		w.faults = append(w.faults, fmt.Sprintf("saw %+v after %+v", state, last))
	}
	w.shown[state.ID] = state
}

// continues reports whether a game holds every move and any result of an earlier sight of it.
func continues(game, earlier jsonLine) bool {
	return len(game.Moves) >= len(earlier.Moves) && slices.Equal(game.Moves[:len(earlier.Moves)], earlier.Moves) &&
		(earlier.Reason == "" || game.Reason == earlier.Reason && len(game.Moves) == len(earlier.Moves))
}

// audit compares what the witness was shown with what the server has now, and returns their count of rated games.
func (w *witness) audit(t *testing.T, address string) (rated int) {
	type tally struct{ games, change int }
	login, kept, sums := rig.Keyed(w.name), map[string]jsonLine{}, map[string]tally{}
	for page, more := 1, true; more; page++ {
		games := jsonLines[jsonLine](t, printedBy(t, address, login, fmt.Sprint("history --json --page ", page), ""))
		for _, game := range games {
			if _, twice := kept[game.ID]; twice {
				t.Errorf("%s has the game %s twice", w.name, game.ID)
			}
			if kept[game.ID] = game; game.Rated {
				rated, sums[game.Game] = rated+1, tally{sums[game.Game].games + 1, sums[game.Game].change + game.Players[*game.You].Change}
			}
		}
		more = len(games) == archive.PageSize
	}
	if now := jsonLines[jsonLine](t, printedBy(t, address, login, w.command, ""))[0]; now.Status == "playing" {
		kept[now.ID] = now
	}
	for id, shown := range w.shown {
		if game, found := kept[id]; !found || !continues(game, shown) {
			t.Errorf("%s was shown %+v, but the server has %+v", w.name, shown, game)
		}
	}
	type rating struct {
		Game          string
		Rating, Games int
	}
	profile := jsonLines[struct{ Ratings []rating }](t, printedBy(t, address, login, "whoami --json", ""))[0]
	stored := map[string]tally{}
	for _, r := range profile.Ratings {
		stored[r.Game] = tally{r.Games, r.Rating - 1500}
	}
	if !maps.Equal(stored, sums) {
		t.Errorf("%s has %+v, but their rated games add up to %+v", w.name, stored, sums)
	}
	for _, fault := range w.faults {
		t.Errorf("%s: %s", w.name, fault)
	}
	return rated
}

func TestKillingTheServerLosesNothingThatWasShown(t *testing.T) {
	t.Parallel()
	data, random := t.TempDir(), rand.New(rand.NewPCG(1, 0))
	witnesses := make([]*witness, 2*killedGames)
	for i := range witnesses {
		name := fmt.Sprint("Player", i)
		witnesses[i] = &witness{
			name: name, command: fmt.Sprintf("room table%d --json --name %s", i/2, name),
			random: rand.New(rand.NewPCG(2, uint64(i))), shown: map[string]jsonLine{},
		}
	}
	for range kills {
		process, start := serveBinaryFrom(t, data), make(chan struct{})
		var seated, playing sync.WaitGroup
		var movesLeft atomic.Int64
		movesLeft.Store(1 + random.Int64N(6*killedGames))
		watchdog := time.AfterFunc(rig.Patience, func() { _ = process.Cmd.Process.Kill() })
		for _, w := range witnesses {
			seated.Add(1)
			playing.Go(func() {
				err := w.attend(process.Address, sync.OnceFunc(seated.Done), start, func() {
					if movesLeft.Add(-1) == 0 {
						_ = process.Cmd.Process.Kill()
					}
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		seated.Wait()
		close(start)
		playing.Wait()
		if _ = process.Stop(os.Kill); !watchdog.Stop() || movesLeft.Load() > 0 {
			t.Fatalf("play came to a halt:\n%s", process.Log())
		}
	}
	address, rated, moves := serveBinaryFrom(t, data).Address, 0, 0
	for _, w := range witnesses {
		rated += w.audit(t, address)
		for _, game := range w.shown {
			moves += len(game.Moves)
		}
	}
	if t.Logf("%d moves and %d rated games", moves/2, rated/2); rated < len(witnesses) {
		t.Error("too few games were finished to tell anything")
	}
}

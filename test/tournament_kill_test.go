package test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"tictacssh/test/rig"
)

// compete plays at random until the tournament is over or the connection breaks, and reports each move and ending.
func (w *witness) compete(address string, stepped func()) (over bool) {
	in, out, hangUp, err := w.connect(address)
	if err != nil {
		return false
	}
	defer hangUp()
	var answered string
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var line jsonLine
		_ = json.Unmarshal(lines.Bytes(), &line) // the kill may cut a line short, and a tournament's "you" is no index
		switch turn := fmt.Sprint(line.ID, len(line.Moves)); {
		case line.Type == "tournament" && line.Status == "over":
			return true
		case line.Type == "error":
			w.faults = append(w.faults, line.Message)
		case line.Type != "state":
		case line.Status == "over":
			w.remember(line)
			stepped()
		case *line.You == *line.Turn && turn != answered:
			w.remember(line)
			answered = turn
			_, _ = fmt.Fprintln(in, line.Legal[w.random.IntN(len(line.Legal))])
			stepped()
		}
	}
	return false
}

func TestKillingTheServerCostsATournamentNothing(t *testing.T) {
	t.Parallel()
	for format, size := range map[string]int{"league": 8, "knockout": 24} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			data, random := t.TempDir(), rand.New(rand.NewPCG(3, 0))
			process := serveBinaryFrom(t, data)
			host := rig.Open(t, process.Address, rig.Keyed("host"), "tournament new --no-play --json --format "+format)
			code := nextTournament(t, host, `"status":"open"`).Code
			witnesses := make([]*witness, size)
			for i := range witnesses {
				name := fmt.Sprint("Player", i)
				witnesses[i] = &witness{name: name, command: "join " + code + " --json --name " + name, random: rand.New(rand.NewPCG(4, uint64(i))), shown: map[string]jsonLine{}}
				printedBy(t, process.Address, rig.Keyed(name), witnesses[i].command, "")
			}
			host.Type("/start\n")
			nextTournament(t, host, `"status":"running"`)
			kills := 0
			for ; !competeUntilKilled(t, process, witnesses, 1+random.IntN(60), time.Duration(random.IntN(20_000))*time.Microsecond); kills++ {
				process = serveBinaryFrom(t, data)
			}
			games := auditTournament(t, serveBinaryFrom(t, data).Address, code, witnesses)
			if t.Logf("%d games over %d kills", games, kills); kills < 3 || format == "league" && games != size*(size-1) {
				t.Error("too few kills to tell anything, or the wrong number of games")
			}
		})
	}
}

// competeUntilKilled kills the server a moment after some steps, so that the kill can fall between a result, a pairing and its room.
func competeUntilKilled(t *testing.T, process *rig.Process, witnesses []*witness, steps int, moment time.Duration) (over bool) {
	var (
		playing sync.WaitGroup
		mu      sync.Mutex
	)
	kill := func() { _ = process.Cmd.Process.Kill() }
	watchdog := time.AfterFunc(rig.Patience, kill)
	for _, w := range witnesses {
		playing.Go(func() {
			ended := w.compete(process.Address, func() {
				mu.Lock()
				defer mu.Unlock()
				if steps--; steps == 0 {
					time.AfterFunc(moment, kill)
				}
			})
			mu.Lock()
			defer mu.Unlock()
			over = over || ended
		})
	}
	playing.Wait()
	if _ = process.Stop(os.Kill); !watchdog.Stop() {
		t.Fatalf("play came to a halt:\n%s", process.Log())
	}
	return over
}

// auditTournament compares the list of games with the standings, the histories and all that the players were shown. It returns its length.
func auditTournament(t *testing.T, address, code string, witnesses []*witness) int {
	games := jsonLines[pairedGame](t, printedBy(t, address, rig.Login{}, "tournament games --json "+code, ""))
	page := jsonLines[tournamentLine](t, printedBy(t, address, rig.Login{}, "tournament show --json "+code, ""))[0]
	points, played, listed := map[string]float64{}, map[string]int{}, map[string]pairedGame{}
	for _, game := range games {
		if _, twice := listed[game.ID]; game.Outcome == "seed" {
			continue
		} else if twice || game.Outcome != "played" {
			t.Errorf("lost, or counted twice: %+v", game)
		}
		listed[game.ID] = game
		for _, player := range game.Players {
			points[player.Name], played[player.Name] = points[player.Name]+player.Points, played[player.Name]+1
		}
	}
	for _, line := range page.Standings {
		if line.Points != points[line.Name] || line.Wins+line.Draws+line.Losses != played[line.Name] {
			t.Errorf("the standings have %+v, but the list has %d games and %v points", line, played[line.Name], points[line.Name])
		}
	}
	for _, w := range witnesses {
		w.command = "whoami --json" // the audit asks it for a game in progress
		if rated := w.audit(t, address); rated != played[w.name] {
			t.Errorf("%s has %d rated games, but the tournament has %d", w.name, rated, played[w.name])
		}
		for id := range w.shown {
			if _, found := listed[id]; !found {
				t.Errorf("%s was shown the game %s, which the tournament does not have", w.name, id)
			}
		}
	}
	return len(games)
}

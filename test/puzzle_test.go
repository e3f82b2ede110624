package test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/test/rig"
)

type puzzleState struct {
	jsonLine
	Game   engine.Game
	Puzzle struct {
		ID         string
		Result     *string
		Rating     int
		WinIn      int `json:"win_in"`
		YourRating int `json:"your_rating"`
		Refutation []string
		Daily      struct {
			Attempts, Streak int
			Solvers          []string
			Share            string
		}
	}
}

func nextPuzzleState(t *testing.T, s *rig.Session) puzzleState {
	t.Helper()
	return jsonLines[puzzleState](t, s.Expect(`(?m)^\{"type":"state".*\n`)[0])[0]
}

// answers finds a state's solution afresh from its moves, and returns the solver's part of it and a wrong first move.
func (p puzzleState) answers(t *testing.T) (right []string, wrong string) {
	t.Helper()
	var moves []engine.Move
	for _, cell := range p.Moves {
		move, _ := engine.Standard.Parse(p.Game.Variant(), cell)
		moves = append(moves, move)
	}
	z, proved := puzzle.Prove(p.Game, moves)
	if !proved || z.WinIn != p.Puzzle.WinIn || p.Puzzle.Result != nil || *p.Turn != *p.You {
		t.Fatalf("not an open puzzle: %+v", p)
	}
	for pair := range slices.Chunk(p.Game.Variant().CellNames(z.Solution()), 2) {
		right = append(right, pair[0])
	}
	return right, p.Legal[slices.IndexFunc(p.Legal, func(cell string) bool { return cell != right[0] })]
}

func playPuzzle(t *testing.T, s *rig.Session, result string, lines ...string) (last puzzleState) {
	t.Helper()
	for _, line := range lines {
		s.Type(line + "\n")
		last = nextPuzzleState(t, s)
	}
	if last.Puzzle.Result == nil || *last.Puzzle.Result != result || last.Status != "over" || len(last.Legal) > 0 {
		t.Fatalf("%q did not end as %s: %+v", lines, result, last)
	}
	return last
}

func TestPuzzlesOfEveryGameInJSON(t *testing.T) {
	t.Parallel()
	address, login, rating := rig.Serve(t).Address, rig.Keyed("Tic"), 1000
	for _, game := range puzzle.Games() {
		s := rig.Open(t, address, login, "puzzle --json --game "+string(game))
		first := nextPuzzleState(t, s)
		right, wrong := first.answers(t)
		if first.Game != game || first.Puzzle.YourRating != rating {
			t.Fatalf("%s at %d, want %s at %d", first.Game, first.Puzzle.YourRating, game, rating)
		}
		failed := playPuzzle(t, s, "failed", wrong)
		if !slices.Equal(failed.Moves, append(first.Moves, failed.Puzzle.Refutation...)) || failed.Puzzle.Refutation[0] != wrong || failed.Puzzle.YourRating >= rating {
			t.Errorf("after a wrong move: %+v", failed)
		}
		s.Type(right[0] + "\n")
		nextJSON(t, s, `"code":"game_over"`)
		solved := playPuzzle(t, s, "solved", append([]string{"/retry"}, right...)...)
		if *solved.Winner != *solved.You || solved.ID == first.ID || solved.Puzzle.YourRating != failed.Puzzle.YourRating {
			t.Errorf("after a second attempt: %+v", solved)
		}
		s.Type("/next\n")
		right, _ = nextPuzzleState(t, s).answers(t)
		if rating = playPuzzle(t, s, "solved", right...).Puzzle.YourRating; rating <= failed.Puzzle.YourRating {
			t.Errorf("solving took %d to %d", failed.Puzzle.YourRating, rating)
		}
	}
}

func TestNoPuzzleComesTwice(t *testing.T) {
	t.Parallel()
	address, seen := rig.Serve(t).Address, map[string]bool{}
	for _, requests := range []int{30, 200} {
		output := printedBy(t, address, rig.Keyed("Tic"), "puzzle --json --game misere", strings.Repeat("/next\n", requests))
		for _, line := range jsonLines[puzzleState](t, output) {
			if line.Type == "state" && seen[line.Puzzle.ID] {
				t.Fatalf("%s came twice", line.Puzzle.ID)
			}
			seen[line.Puzzle.ID] = true
		}
	}
	commandRefused(t, address, rig.Keyed("Tic"), "puzzle --game misere", "seen every Misere puzzle")
	commandPrints(t, address, rig.Keyed("Tic"), "forget", "erased")
	mustPrint(t, printedBy(t, address, rig.Keyed("Tic"), "puzzle --json --game misere", ""), `"your_rating":1000`)
}

func TestTheDailyPuzzleIsSharedByServersAndGuests(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	s := rig.Open(t, address, rig.Keyed("Tic"), "puzzle daily --json --name Tic")
	first := nextPuzzleState(t, s)
	right, wrong := first.answers(t)
	daily := playPuzzle(t, s, "solved", append([]string{wrong, "/retry"}, right...)...).Puzzle.Daily
	if daily.Attempts != 2 || daily.Streak != 1 || !slices.Equal(daily.Solvers, []string{"Tic"}) {
		t.Errorf("%+v", daily)
	}
	mustPrint(t, daily.Share, `^tictacssh daily -?\d+: \w+, win in \d\nSolved in 2 attempts\nssh .* puzzle daily$`)

	mustPrint(t, printedBy(t, rig.Serve(t).Address, rig.Login{}, "puzzle daily --json", ""), `"puzzle":\{"id":"`+first.Puzzle.ID)
	mustPrint(t, printedBy(t, address, rig.Login{}, "puzzle daily", strings.Join(right, "\n")),
		`Daily puzzle`, `Solved here by Tic\.`, `Your turn, \w+: . to win in`, `Solved, with`, `Solved in 1 attempt\nssh .* puzzle daily\n`)
	mustPrint(t, printedBy(t, address, rig.Keyed("Tic"), "menu", ""), `Daily puzzle: solved, streak 1`)
}

func TestBadRequestsForPuzzlesAreRefused(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	for command, message := range map[string]string{
		"puzzle weekly": "puzzle daily", "puzzle --game swap2": "classic, misere, vanish, ultimate, gomoku", "puzzle --game chess": "no game",
		"puzzle daily --game gomoku": "same for everyone", "lesson": "vanish, ultimate, swap2", "lesson --game classic": "vanish, ultimate, swap2",
	} {
		commandRefused(t, address, rig.Login{}, command, message)
	}
	mustPrint(t, printedBy(t, address, rig.Login{}, "puzzle --json --game gomoku", "z99\n/retry\n/resign\n/board\n"),
		`"off_board"`, `"not_now"`, `"unknown_command"`, `"result":null.*"your_rating":1000`)
}

func TestLessonsInLineMode(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	for game, moves := range map[string][]string{"ultimate": {"f4", "e4", "a9", "h4"}, "vanish": {"c3", "b3", "a2"}, "swap2": {"g7", "swap", "add", "k7"}} {
		var patterns []string
		for step := range moves {
			patterns = append(patterns, fmt.Sprintf(`lesson, %d of %d`, step+1, len(moves)), `Your turn`, `Right\. `)
		}
		output := printedBy(t, address, rig.Login{}, "lesson --name Tic --game "+game, strings.Join(moves, "\n/next\n")+"\n/next\n")
		mustPrint(t, output, append(patterns, `That was the lesson`, `Menu\.`)...)
	}
	mustPrint(t, printedBy(t, address, rig.Login{}, "lesson --json --game ultimate", "e5\nf4\n"),
		`"lesson":\{"step":1,"steps":4,.*"result":null`, `"bad_move".*top right square`, `"reason":"learned".*"result":"solved"`)
}

func TestALessonIsOfferedToPeopleAndKeepsNobodyWaiting(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	for _, command := range []string{"bot --game ultimate --name Tic", "bot --game ultimate --json"} {
		if output := printedBy(t, address, rig.Keyed("Tic"), command, ""); strings.Contains(output, "lesson") {
			t.Errorf("a script was offered a lesson:\n%s", output)
		}
	}
	host := rig.Open(t, address, rig.Keyed("Tic").Screen(), "new --plain --game ultimate --first me")
	code := host.Expect(`Room (\w+) is open`)[1]
	host.Expect(`New to Ultimate\? Type /lesson`)
	host.Type("/lesson\r")
	host.Expect(`Ultimate lesson, 1 of 4`)
	friend := rig.Open(t, address, rig.Keyed("Tac"), "join --json "+code)
	host.Expect(`Your turn, Tic, as X`)
	host.Type("/puzzle\rd4\re5\r")
	host.Expect(`(?s)A game is under way.*Enter your move again`)
	nextJSON(t, friend, `"moves":\["e5"\]`)
}

package tui

import (
	"slices"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// solve plays the open puzzle to its end.
func (d *client) solve() {
	for e := d.Visitor.Exercise(); e.Result == ""; e = d.Visitor.Exercise() {
		d.keys(":" + e.Game.Variant().CellName(e.Solution(e.Line...)[0]) + "\r")
	}
}

// miss makes a wrong first move.
func (d *client) miss() {
	e := d.Visitor.Exercise()
	wrong := slices.DeleteFunc(e.Position.Legal(), func(m engine.Move) bool { return m == e.Solution()[0] })
	d.keys(":" + e.Game.Variant().CellName(wrong[0]) + "\r")
}

func TestOnlyAFirstAttemptChangesThePuzzleRating(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("zz")(t, l)
		d.shows("to win in", "1000?")
		d.miss()
		d.shows("Not that one", "r retry")
		lowered := d.Visitor.Exercise().YourRating
		d.keys("r")
		d.solve()
		d.shows("Solved!")
		d.keys("←")
		d.shows("Move ")
		if d.keys("n"); lowered >= 1000 || d.Visitor.Exercise().YourRating != lowered {
			t.Errorf("a miss left %d, and the second attempt %d", lowered, d.Visitor.Exercise().YourRating)
		}
		if d.solve(); d.Visitor.Exercise().YourRating <= lowered {
			t.Error("solving gained nothing")
		}
		d.keys("ns")
		d.shows("Give this puzzle up?")
		if d.keys("s"); d.Visitor.Exercise().Change >= 0 {
			t.Error("giving up cost nothing")
		}
		d.shows("The solution")
		d.keys("qq")
		d.shows("Play a friend")
	})
}

func TestTheDailyPuzzleKeepsAStreak(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("d")(t, l)
		d.miss()
		d.keys("qd") // coming back forgets no attempt
		d.solve()
		d.shows("Solved in 2 attempts", "example.org puzzle daily", "Tic.")
		d.keys("q")
		d.shows("solved, streak 1")
		d.keys("d")
		d.solve()
		d.shows("Solved in 2 attempts")

		time.Sleep(24*time.Hour - time.Second)
		d.keys("q")
		d.shows("solved, streak 1")
		time.Sleep(time.Second)
		d.keys("↓")
		d.lacks("solved")
		d.keys("d")
		d.shows("Nobody")
		time.Sleep(24 * time.Hour) // one that was begun in time still counts
		d.solve()
		d.shows("Solved in 1 attempt, 2 days in a row")

		d.keys("qdss")
		d.shows("Not solved")
		d.keys("qd")
		d.solve()
		d.shows("Not solved")
		time.Sleep(24 * time.Hour)
		d.keys("q")
		d.lacks("streak")
		d.keys("d")
		d.solve()
		d.lacks("in a row")
	})
}

func TestALessonIsOfferedOnceAndGivesWayToAnOpponent(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		const offer = "New to Vanish?"
		person := func(name string) *client {
			d := sit(t, l, name, lobby.Request{})
			d.Visitor.Person = true
			return d
		}
		host, friend := person("Tic"), person("Tac")
		host.keys("→→f")
		host.shows(offer)
		host.keys("e")
		host.shows("Lesson, 1 of 3")
		host.keys("9\r3")
		host.shows("Lesson, 2 of 3", "Not c1.")
		host.keys(":")

		friend.keys("i" + host.room.view.Code + "\r")
		friend.lacks(offer)
		host.lacks("Lesson")
		host.keys("b3\r") // meant for the lesson
		host.keys("\x1b\x1be")
		host.lacks("Lesson")
		if moves := host.room.view.Moves; len(moves) > 0 {
			t.Errorf("played %v", moves)
		}
		friend.keys("qr")
		friend.shows(offer)
		host.lacks(offer)

		again := person("Tic")
		again.keys("→→b")
		again.lacks(offer)
		again.keys("e")
		again.shows("Lesson, 1 of 3")
		again.keys("q")
		again.shows("Computer (medium)")
	})
}

func TestExercisesFitAnyWindow(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("d")(t, l)
		for _, step := range []func(){func() {}, d.miss, func() { d.keys("r") }, d.solve} {
			step()
			for _, size := range [][2]int{{1, 1}, {2, 40}, {40, 3}, {40, 12}, {200, 60}} {
				d.resize(size[0], size[1])
				d.text()
			}
			d.shows("Daily puzzle")
		}
	})
}

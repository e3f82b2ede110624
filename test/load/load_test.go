package load

import (
	"fmt"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/test/rig"
)

func TestAMarkerCountsOnceAndOnlyAfterItIsExpected(t *testing.T) {
	c := &Client{seen: make(chan Sighting, 1)}
	early := time.Now().Add(-time.Second)
	c.Expect("Your turn")
	c.scan([]byte("Your turn"), early)
	c.scan([]byte("0:59 Your t"), time.Now())
	if len(c.seen) > 0 {
		t.Fatal("an earlier frame, or half of the marker, counted")
	}
	whole := time.Now()
	c.scan([]byte("urn"), whole)
	c.scan([]byte("Your turn"), whole.Add(time.Second))
	if seen, err := c.Await(); err != nil || !seen.At.Equal(whole) {
		t.Errorf("got %v, %v, want the time of the second half", seen, err)
	}
}

// Chat redraws the opponent's side, and that must not pass for a move.
func TestOnlyAMoveBringsItsMarker(t *testing.T) {
	server := rig.Serve(t)
	games := NewGames(0, len(Interfaces), engine.Classic.Variant(), "--clock 5+0", Interfaces...)
	defer games.Close()
	if err := games.Connect(server.Address); err != nil {
		t.Fatal(err)
	}
	for _, g := range games {
		_, move := g.Mode.shown("b2", false)
		g.Players[1].Expect(move, "zzzz")
		if err := g.Players[0].Type(fmt.Sprintf(g.Mode.Say, "Your turn: b2") + fmt.Sprintf(g.Mode.Say, "zzzz")); err != nil {
			t.Fatal(err)
		}
		if seen, err := g.Players[1].Await(); seen.Marker != "zzzz" {
			t.Errorf("%s: saw %q, %v", g.Mode.Name, seen.Marker, err)
		}
	}
	if err := games.Play(Pace{Every: 10 * time.Millisecond, Rounds: 20}); err != nil {
		t.Fatal(err)
	}
	if seen := len(games.Total().Latency); seen != 60 {
		t.Errorf("%d moves were seen, want 60", seen)
	}
	rig.Eventually(t, "the server has counted the same moves", func() bool { return server.Lobby.Stats().Moves == 60 })

	server.Stop()
	if err := games.Play(Pace{Rounds: 1}); err == nil || len(games.Total().Latency) > 0 {
		t.Error("a stopped server still showed moves")
	}
}

func TestPercentile(t *testing.T) {
	var samples Samples
	for i := range time.Duration(200) {
		samples = append(samples, 200-i)
	}
	if p50, p99, worst := samples.Percentile(50), samples.Percentile(99), samples.Percentile(100); p50 != 100 || p99 != 198 || worst != 200 {
		t.Errorf("got %d, %d, %d, want 100, 198, 200", p50, p99, worst)
	}
}

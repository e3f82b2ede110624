package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// fixture is a database of format 1. It must never be made anew: every later version has to open these bytes.
const fixture = "testdata/format-1.db"

func TestFormat1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	check(os.WriteFile(filepath.Join(dir, File), must(os.ReadFile(fixture)), 0o600))
	s := open(t, dir)
	var report strings.Builder
	line := func(values ...any) { fmt.Fprintln(&report, values...) }

	for _, key := range []string{"SHA256:desktop", "key-李雷"} {
		p := must(s.PlayerByKey(key))
		line("player", p.ID, p.Name, must(s.PlayerByName(strings.ToUpper(p.Name))).ID, p.Mark, struct{ plain, ascii, noColor, mute bool }{p.Settings.Plain, p.Settings.ASCII, p.Settings.NoColor, p.Settings.MuteChat}, must(s.Keys(p.ID)), must(s.HeadToHead(p.ID, 3-p.ID)))
	}
	for _, game := range engine.Presets() {
		for _, r := range must(s.Leaderboard(game, People, 0, 10)) {
			line("rating", r.Game, r.Name, r.Rating, int(r.glicko.Deviation), r.Provisional, r.Games, r.opponents)
		}
	}
	for _, g := range append(must(s.History(1, 0, 20)), must(s.Game("GUESTS"))) {
		line("game", g.ID, g.Variant, g.Clock, g.Variant.CellNames(g.Moves), g.Result, g.Reason, g.Rated, g.Ended.Format(time.RFC3339))
		for _, seat := range g.Seats {
			line("  side", seat.Player, seat.Name, seat.Mark, seat.Change)
		}
	}
	for _, r := range must(s.ReopenRooms(epoch)) {
		m := &r.Match
		line("room", r.Code, r.Name, r.Public, r.Casual, r.First, r.Draws, r.GameID)
		line("  match", m.Variant, m.Clock, m.NoShow == match.NoShowAborts, m.Solo, m.Rated, m.Variant.CellNames(m.Moves), m.Banked, m.ToAct(), m.Result, m.Reason, m.Since.Sub(epoch))
		for _, seat := range r.Seats {
			line("  seat", seat.Player, seat.Guest, seat.Level, seat.Name, seat.Wish, seat.Mark, seat.Host, seat.Parked, seat.Wins, seat.Rating, seat.Provisional, seat.Change)
		}
	}
	line("sanctions", must(s.Sanctions(epoch)))
	golden.RequireEqual(t, report.String())

	equal(t, "a new game is rated", s.finish(firstWins, Seat{Owner: Owner{Player: 1}}, s.seat("New")).Match.Rated, true)
}

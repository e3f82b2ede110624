package test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"tictacssh/engine"
	"tictacssh/test/load"
	"tictacssh/test/rig"
	"tictacssh/tui/terminal"
)

// heldByScreens gives the live bytes that were allocated on behalf of tui/terminal: by it, by the model
// and by SSH during its writes. The clients, which share the process, are thus left out.
func heldByScreens() (bytes int) {
	for range 4 { // two empty the pools, and the profile is two behind
		runtime.GC()
	}
	count, _ := runtime.MemProfile(nil, false)
	records := make([]runtime.MemProfileRecord, 2*count)
	count, _ = runtime.MemProfile(records, false)
	for _, record := range records[:count] {
		if slices.ContainsFunc(record.Stack(), func(pc uintptr) bool {
			return strings.HasPrefix(runtime.FuncForPC(pc).Name(), "tictacssh/tui/terminal.")
		}) {
			bytes += int(record.InUseBytes())
		}
	}
	return bytes
}

// It is not parallel, since it profiles the whole process.
func TestConnectionKeepsLittleMoreInTheLargestWindow(t *testing.T) {
	const rooms, moves, mostMore = 2, 8, 12 << 10
	s := rig.Serve(t)
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	opened := 0
	kept := func(variant engine.Variant, width, height int) int {
		before := heldByScreens()
		games := load.NewGames(opened, rooms, variant, "", load.Screen.Sized(width, height))
		opened += rooms
		t.Cleanup(games.Close)
		err := games.Connect(s.Address)
		for i := 0; i < rooms*moves && err == nil; i++ {
			err = games[i%rooms].Move()
		}
		if err != nil {
			t.Fatal(err)
		}
		return (heldByScreens() - before) / (2 * rooms)
	}
	kept(engine.Ultimate.Variant(), terminal.MaxWidth, terminal.MaxHeight) // fills the caches that all connections share
	largest := engine.Variant{Game: engine.Custom, Width: engine.MaxSide, Height: engine.MaxSide, Line: 5}
	for _, variant := range []engine.Variant{engine.Ultimate.Variant(), engine.Gomoku.Variant(), largest} {
		small, large := kept(variant, 80, 24), kept(variant, terminal.MaxWidth, terminal.MaxHeight)
		if t.Logf("%s: %d bytes at 80x24, %d in the largest window", variant.Title(), small, large); large > small+mostMore {
			t.Errorf("that is over %d more", mostMore)
		}
	}
}

package tui

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/room"
	"tictacssh/tui/terminal"
)

// meter counts the bytes that the real painter sends for a client's frames.
type meter struct {
	*client
	terminal *terminal.Terminal
	sent     atomic.Int64
}

func (m *meter) Write(p []byte) (int, error) {
	m.sent.Add(int64(len(p)))
	return len(p), nil
}

// mirror is a model that shows whatever view it was last sent.
type mirror struct{ view tea.View }

func (m *mirror) Init() tea.Cmd  { return nil }
func (m *mirror) View() tea.View { return m.view }
func (m *mirror) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if view, ok := msg.(tea.View); ok {
		m.view = view
	}
	return m, nil
}

func metered(d *client) *meter {
	d.resize(120, 40)
	m := &meter{client: d}
	ctx, cancel := context.WithCancel(d.t.Context())
	d.t.Cleanup(cancel)
	m.terminal = terminal.New(ctx, new(mirror), m, terminal.Options{Term: d.Term, Size: terminal.Size{Width: 120, Height: 40}})
	go func() { _, _ = m.terminal.Run() }()
	return m
}

// roomView may be called while clocks tick.
func (d *client) roomView() room.View {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.room.view
}

func (m *meter) paint() int {
	m.terminal.Send(m.frame())
	synctest.Wait()
	return int(m.sent.Swap(0))
}

// playMetered plays some cells and then random moves before a spectator, and returns the most and the mean that a move cost one viewer.
func playMetered(t *testing.T, options lobby.Options, cells string, games int) (most, mean int) {
	total, frames := 0, 0
	for seed := range games {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			first, second := pair(t, l, ticTac, options)
			viewers := []*meter{metered(first), metered(second), metered(sit(t, l, "Toe", lobby.Request{Intent: lobby.Watch, Target: first.room.view.Code}))}
			second.keys("t" + strings.Repeat("good luck ", 15) + "\r")
			script := strings.Fields(cells)
			for view := first.roomView(); !view.Over(); view = first.roomView() {
				legal, mover := view.Position.Legal(), viewers[view.ToAct()]
				move := legal[random.IntN(len(legal))]
				if made := len(view.Moves); made < len(script) {
					move, _ = engine.Standard.Parse(view.Variant, script[made])
				}
				if !move.IsChoice() && !view.Variant.HasFields() {
					mover.step(jobDone{room.Advice{Stamp: view.Stamp, Move: move}}) // a hint aims
					mover.keys("0")                                                 // and any key clears its message
				}
				time.Sleep(time.Second)
				for _, viewer := range viewers {
					viewer.paint()
				}
				mover.step(jobDone{aimedMove{view.GameID, move}})
				time.Sleep(100 * time.Millisecond) // spectators are woken a little later
				for _, viewer := range viewers {
					bytes := viewer.paint()
					most, total, frames = max(most, bytes), total+bytes, frames+1
				}
			}
		})
	}
	return most, total / frames
}

func TestEveryMoveFitsOnePacket(t *testing.T) {
	const packet, sshOverhead = 1400, 48
	custom := func(side, line int) engine.Variant {
		return engine.Variant{Game: engine.Custom, Width: side, Height: side, Line: line}
	}
	for _, c := range []struct {
		variant engine.Variant
		games   int
		cells   string
	}{
		{engine.Classic.Variant(), 2, ""},
		{engine.Classic.Variant(), 1, "a1 b1 c1 a2 a3 c2 c3 b3 b2"}, // two lines at once
		{engine.Misere.Variant(), 2, ""},
		{engine.Vanish.Variant(), 4, ""},
		{engine.Vanish.Variant(), 1, "b2 b3 c1 a3 c3 a1 c2"}, // the costliest kind of ending
		{engine.Ultimate.Variant(), 6, ""},
		{engine.Gomoku.Variant(), 1, ""},
		{engine.Swap2.Variant(), 1, "h8 h9 i9 add g7 g8 swap"},
		{custom(4, 4), 1, "b1 b2 c1 c2 d1 d3 a2 b3 a3 c4 a4 d4 a1"},
		{custom(5, 5), 1, "a1 a2 b1 b2 c1 c2 d1 d2 e1"},
		{custom(8, 5), 1, ""},
		{custom(9, 5), 1, ""},
		{custom(19, 5), 1, ""},
	} {
		options := timed(engine.Classic)
		options.Variant = c.variant
		most, mean := playMetered(t, options, c.cells, c.games)
		if t.Logf("%s: %d bytes a viewer, %d at most", c.variant.Title(), mean, most); most+sshOverhead > packet {
			t.Errorf("%s: a move does not fit a packet", c.variant.Title())
		}
	}
}

func TestClassicMoveStaysCheap(t *testing.T) {
	if _, mean := playMetered(t, game(engine.Classic), "", 10); mean > 300 {
		t.Errorf("a move costs a viewer %d bytes", mean)
	}
}

// frameGarbage returns the bytes that a wake-up and its frame allocate once the pools are warm.
func frameGarbage(d *client) uint64 {
	var before, after runtime.MemStats
	least := uint64(math.MaxUint64)
	d.resize(120, 40)
	for range 50 { // under the race detector a pool drops things at random
		runtime.ReadMemStats(&before)
		d.Update(woken{})
		d.LendView(func(tea.View) {})
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	return least
}

// On a full server each collection holds up moves, so the frames that crowds see must not bring one on.
func TestFramesMakeLittleGarbage(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		public := game(engine.Classic)
		public.Public = true
		first, second := pair(t, l, ticTac, public)
		alternate(first, second, "b2 a1 c3")
		for name, d := range map[string]*client{"a game": second, "the home screen": sit(t, l, "Toe", lobby.Request{Intent: lobby.Stay})} {
			if bytes := frameGarbage(d); bytes > 1500 {
				t.Errorf("a frame of %s allocates %d bytes", name, bytes)
			}
		}
	})
}

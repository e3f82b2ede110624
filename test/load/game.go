package load

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"tictacssh/engine"
)

// Game is two clients in a room, who play seeded random moves.
type Game struct {
	Mode     Mode    // as it was made; see Against
	Players  Clients // in order of play
	Audience Clients // full-screen spectators, who must see every move too
	Tally
	// The names differ in every letter, so that a spectator is sent the whole of one when the turn changes.
	names    [2]string
	modes    [2]Mode
	number   int
	flags    string
	position engine.Position
	random   *rand.Rand
}

// NewGame returns a game that has not connected yet. Its number decides its room, its keys and its moves.
func NewGame(number int, mode Mode, variant engine.Variant, flags string) *Game {
	if variant.Game == engine.Custom {
		flags += fmt.Sprintf(" --size %dx%d --line %d", variant.Width, variant.Height, variant.Line)
	} else {
		flags += " --game " + string(variant.Game)
	}
	return &Game{
		Mode: mode, modes: [2]Mode{mode, mode}, Players: make(Clients, 2), names: [2]string{"Ada", "Bob"}, number: number, flags: flags,
		position: variant.Start(), random: rand.New(rand.NewPCG(uint64(number), 0)),
	}
}

// Against has the second player to connect come in another mode.
func (g *Game) Against(mode Mode) { g.modes[engine.Second] = mode }

func (g *Game) enter(address string, side engine.Side, markers ...string) (seen Sighting, err error) {
	name, mode := fmt.Sprint(g.names[side], g.number), g.modes[side]
	command := fmt.Sprintf("room table%d --name %s %s %s", g.number, name, g.flags, mode.Flag)
	if mode.page != "" {
		g.Players[side], seen, err = openSocket(mode.page, name, command, markers...)
	} else {
		g.Players[side], seen, err = Open(address, mode.Login(name), command, markers...)
	}
	return seen, err
}

// Connect seats both players, and learns who won the toss.
func (g *Game) Connect(address string) error {
	if _, err := g.enter(address, engine.First, g.modes[0].Waiting); err != nil {
		return err
	}
	g.Players[0].Expect(g.modes[0].mine...)
	seen, err := g.enter(address, engine.Second, slices.Concat(g.modes[1].mine, g.modes[1].theirs)...)
	if slices.Contains(g.modes[1].mine, seen.Marker) {
		g.swap()
	} else if err == nil {
		_, err = g.Players[0].Await()
	}
	return err
}

// Reconnect brings one player back, and waits until they are shown whose turn it is.
func (g *Game) Reconnect(address string, side engine.Side) (Sighting, error) {
	markers := g.modes[side].theirs
	if side == g.position.Turn() {
		markers = g.modes[side].mine
	}
	return g.enter(address, side, markers...)
}

// StepOut moves the player who is not to move from the room to the menu.
func (g *Game) StepOut(address string) (err error) {
	side := g.position.Turn().Other()
	if _, err = g.Players[side.Other()].Time(func() error { g.Players[side].Close(); return nil }, "away"); err == nil {
		g.Players[side], _, err = Open(address, g.modes[side].Login(fmt.Sprint(g.names[side], g.number)), "menu", g.modes[side].Menu)
	}
	return err
}

func (g *Game) swap() {
	slices.Reverse(g.Players)
	slices.Reverse(g.names[:])
	slices.Reverse(g.modes[:])
}

// Move plays one move and waits until everyone has been shown it.
func (g *Game) Move() error {
	side, variant, legal := g.position.Turn(), g.position.Variant(), g.position.Legal()
	move := legal[g.random.IntN(len(legal))]
	g.position, _ = g.position.Play(move) // it is legal
	mover, opponent := g.Players[side], g.Players[side.Other()]
	toMover, _ := g.modes[side].shown(variant.CellName(move), g.Over())
	_, toOpponent := g.modes[side.Other()].shown(variant.CellName(move), g.Over())
	mover.Expect(toMover)
	opponent.Expect(toOpponent)
	if g.Over() {
		g.Audience.expect("wins", "Draw")
	} else {
		g.Audience.expect(g.names[side.Other()])
	}

	g.Sent++
	keys, start := g.modes[side].keys(variant, move), time.Now()
	if err := mover.Type(keys); err != nil {
		return err
	}
	seen, err := opponent.Await()
	if err == nil && toMover != "" {
		_, err = mover.Await()
	}
	if err != nil {
		return err
	}
	g.Latency, g.Last = append(g.Latency, seen.At.Sub(start)), seen.At
	last, err := g.Audience.Await()
	if len(g.Audience) > 0 {
		g.LastSpectator = append(g.LastSpectator, last.Sub(start))
	}
	return err
}

// Over reports whether the next move needs a rematch first.
func (g *Game) Over() bool { return g.position.Outcome().Over() }

// Rematch starts the next game. Its bytes are kept out of the tally.
func (g *Game) Rematch() error {
	g.swap()
	g.position = g.position.Variant().Start()
	if g.Mode.rematch == "" {
		return nil
	}
	before, _ := g.Players.Received()
	g.Players[0].Expect(g.modes[0].mine...)
	g.Players[1].Expect(g.modes[1].theirs...)
	g.Audience.expect(Screen.Playing)
	if err := errors.Join(g.Players[0].Type(g.modes[0].rematch), g.Players[1].Type(g.modes[1].rematch)); err != nil {
		return err
	}
	_, err := slices.Concat(g.Players, g.Audience).Await()
	after, _ := g.Players.Received()
	g.Bytes -= after - before
	return err
}

// Finish plays the game to its end, so that its room closes when the players hang up.
func (g *Game) Finish() (err error) {
	for err == nil && !g.Over() {
		err = g.Move()
	}
	return err
}

package main

import (
	"context"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/search"
)

// contestant chooses a move.
type contestant func(p engine.Position, seed uint64) engine.Move

func computer(pool *bot.Pool, level bot.Level, budget time.Duration) contestant {
	return func(p engine.Position, seed uint64) engine.Move {
		return must(pool.Choose(context.Background(), bot.Request{Position: p, Level: level, Seed: seed, Budget: budget}))
	}
}

// game is one that is being played.
type game struct {
	position engine.Position
	moves    []engine.Move
	opening  int // how many of the moves were given
	seed     uint64
}

// entrant starts a player for one game.
type entrant func(engine.Variant) player

// player takes one side of one game.
type player interface {
	choose(game) engine.Move
	stop()
}

func (c contestant) start(engine.Variant) player { return c }
func (c contestant) choose(g game) engine.Move   { return c(g.position, g.seed+uint64(len(g.moves))) }
func (c contestant) stop()                       {}

// match plays each opening from both sides, until the games are played or the tally is enough.
func match(v engine.Variant, games int, ours, theirs entrant, enough func(tally) bool) (t tally) {
	for number := 0; number < games && !enough(t); number += 2 {
		moves := opening(v, search.Seeded(*seed<<32+uint64(number)))
		t.addPair(play(v, moves, number, ours, theirs), play(v, moves, number+1, ours, theirs))
	}
	return t
}

// play returns the merit of one game for ours, who has the first side in the games of even number.
func play(v engine.Variant, opening []engine.Move, number int, ours, theirs entrant) int {
	side := engine.Side(number % 2)
	var players [2]player
	players[side], players[side.Other()] = ours(v), theirs(v)
	defer players[0].stop()
	defer players[1].stop()
	g := game{must(v.Replay(opening)), append([]engine.Move(nil), opening...), len(opening), search.Mix(*seed<<32 + uint64(number))}
	for !g.position.Outcome().Over() {
		move := players[g.position.Turn()].choose(g)
		g.position, g.moves = search.After(g.position, move), append(g.moves, move)
	}
	return search.Merit(g.position.Outcome().Status, side)
}

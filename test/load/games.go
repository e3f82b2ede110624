package load

import (
	"slices"
	"time"

	"tictacssh/engine"
)

// Games is games that are played side by side.
type Games []*Game

// Tally is what games measured in their latest Play.
type Tally struct {
	Sent          int     // moves
	Latency       Samples // from the key to the opponent's bytes, for each move that both players saw
	LastSpectator Samples
	Last          time.Time // when the last move was seen
	Bytes         int64     // that the moves sent to both players
}

// NewGames returns games numbered from first, which take the modes in turn.
func NewGames(first, count int, variant engine.Variant, flags string, modes ...Mode) Games {
	games := make(Games, count)
	for i := range games {
		games[i] = NewGame(first+i, modes[i%len(modes)], variant, flags)
	}
	return games
}

// Connect seats every player.
func (games Games) Connect(address string) error {
	return Each(len(games), func(i int) error { return games[i].Connect(address) })
}

// Stagger brings the games to different stages, so that some end in every round that follows.
func (games Games) Stagger() error {
	return Each(len(games), func(i int) (err error) {
		for n := 0; n < i%8 && err == nil; n++ {
			if err = games[i].Move(); err == nil && games[i].Over() {
				err = games[i].Rematch()
			}
		}
		return err
	})
}

// Play makes a move in each game in each round. A game stops at its first fault, and the others go on.
func (games Games) Play(pace Pace) error {
	for _, g := range games {
		received, _ := g.Players.Received()
		g.Tally = Tally{Latency: make(Samples, 0, pace.Rounds), Bytes: -received}
	}
	// A rematch falls between two other games' moves, and leaves its own time to settle.
	slot := pace.Every / time.Duration(len(games))
	pause := slot*time.Duration(len(games)/2) + slot/2
	err := pace.Run(len(games), func(i, _ int) error {
		g := games[i]
		if err := g.Move(); err != nil || !g.Over() {
			return err
		}
		time.Sleep(pause)
		return g.Rematch()
	})
	for _, g := range games {
		received, _ := g.Players.Received()
		g.Bytes += received
	}
	return err
}

// In returns the games of one mode.
func (games Games) In(mode Mode) Games {
	return slices.DeleteFunc(slices.Clone(games), func(g *Game) bool { return g.Mode.Name != mode.Name })
}

// Total adds up the tallies.
func (games Games) Total() (total Tally) {
	for _, g := range games {
		total.Sent, total.Bytes = total.Sent+g.Sent, total.Bytes+g.Bytes
		total.Latency, total.LastSpectator = append(total.Latency, g.Latency...), append(total.LastSpectator, g.LastSpectator...)
		if g.Last.After(total.Last) {
			total.Last = g.Last
		}
	}
	return total
}

// Players returns every player.
func (games Games) Players() (players Clients) {
	for _, g := range games {
		players = append(players, g.Players...)
	}
	return players
}

// Close hangs every player up.
func (games Games) Close() { games.Players().Close() }

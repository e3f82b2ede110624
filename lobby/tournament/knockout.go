package tournament

import (
	"slices"

	"tictacssh/lobby/match"
)

const (
	gamesPerLeg = 2
	// slotsPerTie is two legs and a ruling by seed. The ruling is stored, since who has left by then affects it.
	slotsPerTie = 2*gamesPerLeg + 1
)

// Tie is two entrants' meeting in a knockout.
type Tie struct {
	Players [2]ID // from the upper and the lower branch; 0 until known
	Bye     bool  // there is no second player
	Points  [2]float64
	Games   []Pairing // so far, in order, with any forfeit or ruling by seed
	Winner  ID        // 0 until known
	slot    int       // of its first game
}

// WonBySeed reports whether the tie stayed level, and so went to the higher seed.
func (t Tie) WonBySeed() bool { return len(t.Games) > 0 && t.Games[len(t.Games)-1].Outcome == BySeed }

// bracketOrder returns the seeds, from 0, down the first round of the smallest bracket that holds n.
func bracketOrder(n int) []int {
	order := []int{0}
	for len(order) < n {
		var next []int
		for _, seed := range order {
			next = append(next, seed, 2*len(order)-1-seed)
		}
		order = next
	}
	return order
}

// Bracket returns a started knockout's ties by round, the final last. The winners of ties 2i and 2i+1 meet in tie i.
func (t *Tournament) Bracket() (rounds [][]Tie) {
	if t.header.Format != Knockout {
		return nil
	}
	order := bracketOrder(len(t.seeds))
	players := make([]ID, len(order))
	for i, seed := range order {
		if seed < len(t.seeds) {
			players[i] = t.seeds[seed]
		}
	}
	for slot := 0; len(players) > 1; {
		var round []Tie
		var winners []ID
		for pair := range slices.Chunk(players, 2) {
			tie := Tie{Players: [2]ID(pair), Bye: rounds == nil && pair[1] == 0, slot: slot}
			t.settle(&tie)
			round, winners, slot = append(round, tie), append(winners, tie.Winner), slot+slotsPerTie
		}
		rounds, players = append(rounds, round), winners
	}
	return rounds
}

// settle fills in a tie's games, points and winner.
func (t *Tournament) settle(tie *Tie) {
	if tie.Bye {
		tie.Winner = tie.Players[0]
	}
	for i, game := range t.slots[tie.slot:][:slotsPerTie] {
		if game.vacant() {
			return
		}
		tie.Games = append(tie.Games, game)
		for seat, share := range game.Points() {
			tie.Points[slices.Index(tie.Players[:], game.Players[seat])] += share
		}
		legOver := (i+1)%gamesPerLeg == 0 && game.Outcome != Playing
		switch winner, won := game.Result.Winner(); {
		case game.Outcome == Forfeit && !won:
			tie.Winner = t.bySeed(tie.Players)[0]
		case game.Outcome == Forfeit || game.Outcome == BySeed:
			tie.Winner = game.Players[winner]
		case legOver && tie.Points[0] > tie.Points[1]:
			tie.Winner = tie.Players[0]
		case legOver && tie.Points[0] < tie.Points[1]:
			tie.Winner = tie.Players[1]
		}
	}
}

// bySeed puts the higher seed first.
func (t *Tournament) bySeed(ids [2]ID) [2]ID {
	if t.players[ids[0]].Seed > t.players[ids[1]].Seed {
		return [2]ID{ids[1], ids[0]}
	}
	return ids
}

// knockoutGames returns the next game, or the ruling, of each tie that is ready for one.
func (t *Tournament) knockoutGames() (games []Pairing) {
	for _, tie := range slices.Concat(t.Bracket()...) {
		played := len(tie.Games)
		if tie.Winner != 0 || slices.Contains(tie.Players[:], 0) || played > 0 && tie.Games[played-1].Outcome == Playing {
			continue
		}
		ids := t.bySeed(tie.Players)
		game := newPairing(tie.slot+played, ids[played%2], ids[1-played%2])
		if played == slotsPerTie-1 {
			game.Outcome, game.Result = BySeed, match.OpenerWins
		}
		games = append(games, game)
	}
	return games
}

// roundsReached returns how far each entrant of a knockout has come, counting the title as one more round.
func (t *Tournament) roundsReached() map[ID]int {
	reached := map[ID]int{}
	for round, ties := range t.Bracket() {
		for _, tie := range ties {
			if tie.Winner != 0 {
				reached[tie.Winner] = round + 1
			}
		}
	}
	return reached
}

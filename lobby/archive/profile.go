package archive

import (
	"cmp"
	"maps"
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/account"
)

// Profile is what anyone may know of a player.
type Profile struct {
	ID          account.ID
	Name        string
	Bot         bool
	Games       []GameSummary // the most played first
	Tournaments []Placing     // the latest
	HeadToHead  *Score        // the viewer's score against them, unless the viewer is that player or is not stored
}

// GameSummary is how a player has done at one game.
type GameSummary struct {
	Game    engine.Game
	Results Score
	Rating  *Rating // nil without a rated game
}

// Profile returns the profile of the player who holds a name, as a viewer sees it.
// Its cost does not depend on their number of games.
func (a Archive) Profile(name string, viewer account.ID) (Profile, error) {
	player, err := a.Player(name)
	if err != nil {
		return Profile{}, err
	}
	profile := Profile{ID: player.ID, Name: player.Name, Bot: player.Bot}
	if profile.Tournaments, err = a.placingsSeenBy(viewer, player.ID); err != nil {
		return profile, a.Store.Refusal(err)
	}
	if profile.Games, err = a.summaries(player.ID); err == nil && viewer.Player != 0 && viewer != player.ID {
		profile.HeadToHead = new(Score)
		*profile.HeadToHead, err = a.Store.HeadToHead(viewer.Player, player.ID.Player)
	}
	return profile, a.Store.Refusal(err)
}

func (a Archive) summaries(player account.ID) (games []GameSummary, err error) {
	ratings, err := a.Store.Standings(player.Player)
	if err != nil {
		return nil, err
	}
	results, err := a.Store.Results(player.Player)
	for _, game := range slices.Sorted(maps.Keys(results)) {
		summary := GameSummary{Game: game, Results: results[game]}
		if i := slices.IndexFunc(ratings, func(r Rating) bool { return r.Game == game }); i >= 0 {
			summary.Rating = &ratings[i]
		}
		games = append(games, summary)
	}
	slices.SortStableFunc(games, func(a, b GameSummary) int { return cmp.Compare(b.Results.Games(), a.Results.Games()) })
	return games, err
}

// HavePlayed reports whether two stored players have ever finished a game together. An aborted one does not count.
func (a Archive) HavePlayed(one, other account.ID) (bool, error) {
	score, err := a.Store.HeadToHead(one.Player, other.Player)
	return score.Games() > 0, a.Store.Refusal(err)
}

// Beaten returns the highest level of the computer that a player has beaten at each game, with no hint or takeback.
func (a Archive) Beaten(player account.ID) (map[engine.Game]int, error) {
	if player.Player == 0 {
		return map[engine.Game]int{}, nil
	}
	levels, err := a.Store.Beaten(player.Player)
	return levels, a.Store.Refusal(err)
}

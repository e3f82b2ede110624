package archive

import (
	"tictacssh/lobby/account"
	"tictacssh/lobby/store"
)

type (
	// Placing is where a player finished in a tournament.
	Placing = store.Placing
	// PairedGame is one game of a tournament.
	PairedGame = store.PairedGame
)

// LatestPlacings is how many tournaments a profile shows.
const LatestPlacings = 5

// Placings returns a page of a player's finished tournaments, newest first.
func (a Archive) Placings(player account.ID, page int) (Page[Placing], error) {
	return Paged(page, func(skip, count int) ([]Placing, error) {
		placings, err := a.Store.Placings(player.Player, skip, count)
		return placings, a.Store.Refusal(err)
	})
}

// placingsSeenBy keeps the code and title of a private tournament from anyone but the player.
func (a Archive) placingsSeenBy(viewer, player account.ID) ([]Placing, error) {
	placings, err := a.Store.Placings(player.Player, 0, LatestPlacings)
	for i := range placings {
		if p := &placings[i]; !p.Public && viewer != player {
			p.Code, p.Title = "", ""
		}
	}
	return placings, err
}

package lobby

import (
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/store"
)

// seatRef is a seat as of some scene.
type seatRef struct {
	room  *room
	scene *Scene
	side  engine.Side
}

func (s seatRef) player() *Player { return &s.scene.Players[s.side] }

// seatsOf returns an owner's seats, from the most recently active room on, and within a room the mover's first.
func (l *Lobby) seatsOf(owner store.Owner) []seatRef {
	var seats []seatRef
	for _, r := range l.holdings(owner).rooms {
		scene := r.scene.Load()
		for _, side := range scene.moverFirst() {
			if scene.Players[side].owner == owner {
				seats = append(seats, seatRef{r, scene, side})
			}
		}
	}
	slices.SortStableFunc(seats, func(a, b seatRef) int { return b.scene.Since.Compare(a.scene.Since) })
	return seats
}

// Games returns the visitor's open invites and unfinished games, and endings that they have not
// seen, each as its seat would show it. Games in which they are to move come first.
func (v *Visitor) Games() []View {
	var due, others []View
	seen := map[*room]bool{}
	for _, seat := range v.lobby.seatsOf(v.Profile().owner) {
		player := seat.player()
		if seat.scene.Seeking() || seen[seat.room] || seat.scene.Over() && (player.parked || player.Connected) {
			continue
		}
		seen[seat.room] = true
		if view := (View{Scene: seat.scene, Seated: true, You: seat.side}); view.YourTurn() {
			due = append(due, view)
		} else {
			others = append(others, view)
		}
	}
	return append(due, others...)
}

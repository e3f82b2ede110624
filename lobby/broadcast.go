package lobby

// publish shows the present state to everyone in the room, and sets off whatever follows from it.
func (r *room) publish(news ...Entry) {
	scene := r.compose()
	before := r.scene.Swap(scene)
	for v := range r.players {
		v.show(r, scene.seenBy(v), news...)
	}
	r.tellSpectators(Update{View: View{Scene: scene}, News: news})
	if before == nil || before.GameID != scene.GameID || before.Over() != scene.Over() {
		r.lobby.index(r)
	}
	if before != nil && (before.Stamp != scene.Stamp || before.Over() != scene.Over()) {
		r.callAbsent(before.Waiting())
	}
	r.arm()
	r.think(before)
}

func (r *room) compose() *Scene {
	scene := &Scene{
		Match: r.Match, Code: r.code, Name: r.Name, GameID: r.GameID, Stamp: r.stamp, Public: r.Public,
		Draws: r.Draws, Spectators: len(r.spectators), Lonely: r.lonely && r.waiting(),
	}
	for side, seat := range r.Seats {
		scene.Players[side] = Player{
			Name: seat.Name, Mark: seat.Mark, Connected: r.holders[side] != nil || seat.Level != "", Computer: seat.Level != "",
			Wins: seat.Wins, Rating: seat.Rating, Provisional: seat.Provisional, Change: seat.Change, WantsRematch: r.rematch[side],
			owner: seat.Owner, holder: r.holders[side], parked: seat.Parked, chosen: seat.Name, wish: seat.Wish, companion: r.companion(&seat),
		}
	}
	scene.Players[0].Name, scene.Players[1].Name = r.names()
	return scene
}

// names returns the names by side. The host keeps a name that both have.
func (s *state) names() (first, second string) {
	if s.Seats[0].Host {
		return distinct(s.Seats[0].Name, s.Seats[1].Name)
	}
	second, first = distinct(s.Seats[1].Name, s.Seats[0].Name)
	return first, second
}

// callAbsent refreshes the menus of seat owners who are connected but elsewhere.
func (r *room) callAbsent(started bool) {
	for side, seat := range r.Seats {
		if r.holders[side] != nil || seat.Owner == nobody {
			continue
		}
		for _, v := range r.lobby.holdings(seat.Owner).visitors {
			if started && v != r.holders[1-side] {
				v.tell(Entry{Kind: Notice, Text: r.Seats[1-side].Name + " has taken up your invite.", Room: r.code})
			}
			v.nudge()
		}
	}
}

// players yields everyone who is in a seat, once.
func (r *room) players(yield func(*Visitor) bool) {
	for side, holder := range r.holders {
		if holder != nil && (side == 0 || holder != r.holders[0]) && !yield(holder) {
			return
		}
	}
}

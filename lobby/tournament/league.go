package tournament

// berger returns a league's games: the Berger table, and then the same with the seats exchanged.
func berger(seeds []ID) (games []Pairing) {
	// With an odd number the last place is empty, and meeting it is a bye.
	last := len(seeds) + len(seeds)%2 - 1
	boards := (last + 1) / 2
	for round := range last {
		pivot := round * boards % last
		for board := range boards {
			a, b := (pivot+board)%last, (pivot-board+last)%last
			if board == 0 && round%2 == 0 {
				b = last
			} else if board == 0 {
				a = last
			}
			if max(a, b) < len(seeds) {
				games = append(games, newPairing(len(games), seeds[a], seeds[b]))
			}
		}
	}
	for _, game := range games {
		games = append(games, newPairing(len(games), game.Players[1], game.Players[0]))
	}
	return games
}

// leagueGames returns the games still to be started, in order.
func (t *Tournament) leagueGames() (games []Pairing) {
	for _, slot := range t.slots {
		if slot.vacant() {
			games = append(games, newPairing(slot.Slot, slot.Players[0], slot.Players[1]))
		}
	}
	return games
}

// sonnebornBerger adds, for each game, the opponent's points times one's share of that game.
func (t *Tournament) sonnebornBerger() map[ID]float64 {
	sums := map[ID]float64{}
	for _, game := range t.slots {
		for seat, share := range game.Points() {
			sums[game.Players[seat]] += share * t.players[game.Players[1-seat]].Points
		}
	}
	return sums
}

// CrossTable returns a league's games by their Players, so that {a, b} is the one that a starts
// against b. It leaves out those that have yet to begin, and is empty in any other format.
func (t *Tournament) CrossTable() map[[2]ID]Pairing {
	table := map[[2]ID]Pairing{}
	for _, game := range t.slots {
		if t.header.Format == League && !game.vacant() {
			table[game.Players] = game
		}
	}
	return table
}

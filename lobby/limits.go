package lobby

import (
	"time"

	"tictacssh/lobby/quota"
)

// The limits that do not depend on the machine. docs/limits.md lists them all.
const (
	MaxNameWidth    = 20
	MaxChatLength   = 200 // characters
	MaxSeats        = 50  // unfinished games and open invites of one player
	MaxSpectators   = 2000
	MaxKeys         = 10 // of one player
	MaxPage         = 500
	PageSize        = 20
	maxBacklog      = 1024 // updates that a visitor has not fetched
	roomsPerAddress = 500
	chatBurst       = 10
	chatEvery       = time.Second
	guessDelay      = 3 * time.Second
)

// Limits are the limits that the operator sets.
type Limits struct {
	Rooms      int
	PerAddress bool
}

type limits struct {
	rooms                        int
	addressRooms                 *quota.Count
	newPlayers, newGames, misses *quota.Rate
}

func newLimits(set Limits) limits {
	if !set.PerAddress {
		return limits{rooms: set.Rooms}
	}
	return limits{
		rooms:        set.Rooms,
		addressRooms: quota.NewCount(roomsPerAddress),
		newPlayers:   quota.NewRate(100, time.Minute),
		newGames:     quota.NewRate(1000, time.Second/5),
		misses:       quota.NewRate(30, 10*time.Second),
	}
}

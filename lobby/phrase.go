package lobby

import (
	"fmt"
	"strconv"
	"time"
)

// Count writes a number of things, such as "1 game" or "2 games".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}

// ClockFace writes the time left as minutes and seconds. It shows 0:00 only when none is.
func ClockFace(left time.Duration) string {
	seconds := (left + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// RatingText writes a rating, with "?" if it is provisional and after a game with its change.
func (p *Player) RatingText(over bool) string {
	text := strconv.Itoa(p.Rating)
	if p.Provisional {
		text += "?"
	}
	if over {
		text += fmt.Sprintf(" %+d", p.Change)
	}
	return text
}

// Pairing names who is in the seats.
func (s *Scene) Pairing() string {
	if s.Waiting() {
		return s.Players[0].Name
	}
	return s.Players[0].Name + " v " + s.Players[1].Name
}

// Standing says in a few words where one of a player's own games stands.
func (v View) Standing() string {
	game := v.Variant.Title()
	switch {
	case v.Waiting():
		return "Invite open: " + game + ", " + v.Code
	case v.Over():
		return "Ended: " + game + " v " + v.Opponent().Name
	case v.Local():
		return "Go on: " + game + " at one keyboard"
	case v.YourTurn():
		return "Your move: " + game + " v " + v.Opponent().Name
	}
	return "Their move: " + game + " v " + v.Opponent().Name
}

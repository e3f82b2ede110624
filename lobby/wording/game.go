package wording

import (
	"fmt"
	"strconv"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

var (
	wins = map[engine.Reason]string{
		engine.LineMade:   " with a line.",
		match.Resigned:    " by resignation.",
		match.OutOfTime:   " on time.",
		match.Abandoned:   ": the opponent left.",
		match.NoFirstMove: ": the opponent never moved.",
	}
	otherEndings = map[engine.Reason]string{
		engine.BoardFull:  "Draw: no move is left.",
		engine.Repetition: "Draw by repetition.",
		engine.MoveLimit:  "Draw at the move limit.",
		match.Agreed:      "Draw by agreement.",
		match.CalledOff:   "Aborted before both had moved.",
		match.NoFirstMove: "Aborted: a first move never came.",
		match.Cancelled:   "Aborted: the game was cancelled.",
		match.Interrupted: "Aborted after a server fault.",
	}
)

func ending(names [2]string, game engine.Game, result match.Result, reason engine.Reason) string {
	switch winner, won := result.Winner(); {
	case !won:
		return otherEndings[reason]
	case reason == engine.LineMade && game == engine.Misere:
		return names[winner] + " wins: the opponent made a line."
	default:
		return names[winner] + " wins" + wins[reason]
	}
}

// Ending says how a room's game ended, such as "Tic wins by resignation."
func Ending(s *room.Scene) string { return ending(s.Names(), s.Variant.Game, s.Result, s.Reason) }

// PastEnding is Ending for a game from the archive.
func PastEnding(r *archive.Record) string {
	return ending([2]string{r.Seats[0].Name, r.Seats[1].Name}, r.Variant.Game, r.Result, r.Reason)
}

// Result returns "won", "lost", "drawn" or "aborted", for the player whose history a game is from.
func Result(r *archive.Record) string {
	return map[match.Result]string{r.You.Win(): "won", r.You.Other().Win(): "lost", match.Drawn: "drawn", match.Undecided: "aborted"}[r.Result]
}

// Terms names a game and its terms, such as "Classic, 3+2, rated".
func Terms(terms match.Terms, rated bool) string {
	text := terms.Variant.Title()
	if terms.Clock.Set() {
		text += ", " + terms.Clock.String()
	}
	if rated {
		text += ", rated"
	}
	return text
}

// Game is Terms for a room's game.
func Game(s *room.Scene) string { return Terms(s.Terms, s.Rated) + bestOf(s.BestOf) }

// Format is Terms for a game that is proposed.
func Format(f room.Format) string {
	if f == (room.Format{}) {
		return ""
	}
	return Terms(match.Terms{Variant: f.Variant, Clock: f.Clock}, false) + bestOf(f.BestOf)
}

func bestOf(games int) string {
	if games == 0 {
		return ""
	}
	return ", best of " + strconv.Itoa(games)
}

// RoomScore gives a room's results by name, in an order that a rematch does not change.
func RoomScore(s *room.Scene) string {
	first, second := &s.Players[s.HostFirst()[0]], &s.Players[s.HostFirst()[1]]
	return fmt.Sprintf("%s %d, %s %d, drawn %d", first.Name, first.Wins, second.Name, second.Wins, s.Draws)
}

// MatchEnding says what a finished game means for its match, or returns "".
func MatchEnding(s *room.Scene) string {
	switch winner, won := s.MatchResult().Winner(); {
	case won:
		return "The match goes to " + s.Players[winner].Name + "."
	case s.MatchResult() == match.Drawn:
		return "The match ends level."
	case s.MatchGoesOn() && s.Brisk() && (!s.Players[0].Connected || !s.Players[1].Connected):
		return "The match goes on once both players are here."
	case s.MatchGoesOn():
		return "The next game of the match starts in a moment."
	}
	return ""
}

// Doing says what someone who is online is doing. It names an opponent only in a public game.
func Doing(v room.View) string {
	switch {
	case v.Scene == nil || v.Over():
		return "free"
	case !v.Seated:
		return "watching " + v.Variant.Title()
	case v.Waiting():
		return "waiting for " + v.Variant.Title()
	case v.Public:
		return "playing " + v.Variant.Title() + " v " + v.Opponent().Label()
	}
	return "playing " + v.Variant.Title()
}

// Challenge says in a few words who challenges the viewer to what.
func Challenge(s *room.Scene) string { return "Challenge: " + s.Players[0].Label() + ", " + Game(s) }

// Pairing names who is in the seats.
func Pairing(s *room.Scene) string {
	first := account.Labelled(s.Players[0].Name, s.Players[0].Bot)
	if s.Waiting() {
		return first
	}
	return first + " v " + account.Labelled(s.Players[1].Name, s.Players[1].Bot)
}

// OwnGame says in a few words where one of a player's own games stands.
func OwnGame(v room.View) string {
	game := v.Variant.Title()
	switch {
	case v.For.Name != "":
		return "Challenge sent: " + game + " v " + account.Labelled(v.For.Name, v.For.Bot)
	case v.Waiting():
		return "Invite open: " + game + ", " + v.Code
	case v.Over():
		return "Ended: " + game + " v " + v.Opponent().Label()
	case v.Local():
		return "Go on: " + game + " at one keyboard"
	case v.YourTurn():
		return "Your move: " + game + " v " + v.Opponent().Label()
	}
	return "Their move: " + game + " v " + v.Opponent().Label()
}

package wording

import (
	"fmt"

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
	if terms.Clock.Timed() {
		text += ", " + terms.Clock.String()
	}
	if rated {
		text += ", rated"
	}
	return text
}

// Game is Terms for a room's game.
func Game(s *room.Scene) string { return Terms(s.Terms, s.Rated) }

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

// Review gives the computer's verdict on a game.
func Review(game *archive.Record, found archive.Review) string {
	label := "Review (an estimate)"
	if found.Exact {
		label = "Review (exact)"
	}
	before, err := game.After(found.Index)
	if !found.Found || err != nil {
		return label + ": no move threw the result away."
	}
	side := before.SideOf(before.ToAct())
	worth := map[engine.Status]string{side.Win(): "a win", engine.Tie: "a draw", side.Other().Win(): "a loss", engine.Ongoing: "an open game"}
	if found.Before == engine.Tie && !found.Exact {
		found.Before = engine.Ongoing // a short search that sees no win has not found a draw
	}
	return fmt.Sprintf("%s: move %d, %s by %s, turned %s into %s. Better was %s.", label, found.Index+1,
		game.Variant.CellName(game.Moves[found.Index]), game.Seats[before.ToAct()].Name, worth[found.Before], worth[found.After],
		game.Variant.CellName(found.Better))
}

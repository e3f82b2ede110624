package command

import (
	"bytes"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// This file holds the parts of JSON that states and reports share.

// TermsObject is the JSON of a game's terms, in a state and in reports.
type TermsObject struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Line   int    `json:"line"`
	Clock  string `json:"clock"`
	Rated  bool   `json:"rated"`
}

// TermsOf returns the JSON of some terms.
func TermsOf(terms match.Terms, rated bool) TermsObject {
	v := terms.Variant
	return TermsObject{Width: v.Width, Height: v.Height, Line: v.Line, Clock: terms.Clock.String(), Rated: rated}
}

// PlayerObject is the JSON of one seat of a room.
type PlayerObject struct {
	Name        string `json:"name"`
	Mark        string `json:"mark"`
	Connected   bool   `json:"connected"`
	Wins        int    `json:"wins,omitempty"`
	TimeLeft    *int64 `json:"time_left_ms,omitempty"`
	Rating      int    `json:"rating,omitempty"`
	Provisional bool   `json:"provisional,omitempty"`
	Change      *int   `json:"rating_change,omitempty"`
	Bot         bool   `json:"bot,omitempty"`
}

// PlayersOf returns the JSON of the seats that are taken.
func PlayersOf(scene *room.Scene) []PlayerObject {
	players, now := make([]PlayerObject, 0, 2), time.Now()
	for _, seat := range match.Seats() {
		if p := &scene.Players[seat]; seat == match.Opener || !scene.Waiting() {
			players = append(players, PlayerObject{
				Name: p.Name, Mark: p.Mark, Connected: p.Connected, Wins: p.Wins, Rating: p.Rating, Provisional: p.Provisional, Bot: p.Bot,
				TimeLeft: When(scene.Clock.Set(), scene.Left(seat, now).Milliseconds()),
				Change:   When(scene.Rated && scene.Over(), p.Change),
			})
		}
	}
	return players
}

// StatusOf returns "waiting", "playing" or "over".
func StatusOf(scene *room.Scene) string {
	switch {
	case scene.Waiting():
		return "waiting"
	case scene.Over():
		return "over"
	}
	return "playing"
}

// When returns a value that is null in JSON unless it applies.
func When[T any](applies bool, value T) *T {
	if applies {
		return new(value) // &value would be allocated either way
	}
	return nil
}

// Rows writes a board with a letter for each mark, and a dot for each empty cell.
func Rows(position engine.Position, marks [2]string) []string {
	v := position.Variant()
	cells, rows := bytes.Repeat([]byte{'.'}, v.Squares()), make([]string, v.Height)
	for square := range cells {
		if side, marked := position.At(engine.Move(square)).Owner(); marked && marks[side] != "" {
			cells[square] = marks[side][0]
		}
	}
	for y := range rows {
		rows[y] = string(cells[y*v.Width : (y+1)*v.Width])
	}
	return rows
}

// DeadlineOf returns the JSON of when a room's wait runs out.
func DeadlineOf(s *room.Scene) time.Time { return byWallClock(s.Due()) }

// byWallClock reads a time by the wall clock as it is now, even if it has been set since.
func byWallClock(at time.Time) time.Time {
	if at.IsZero() {
		return at
	}
	return time.Now().Add(time.Until(at)).UTC().Round(time.Second)
}

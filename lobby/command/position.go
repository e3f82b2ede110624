package command

import (
	"tictacssh/engine"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/wording"
)

// PositionObject is the JSON of all that it takes to draw a position without knowing its game.
type PositionObject struct {
	Board       []string     `json:"board"`
	FirstMark   string       `json:"first_mark,omitempty"`
	Last        string       `json:"last,omitempty"`
	WinningLine []string     `json:"winning_line,omitempty"`
	Fading      []string     `json:"fading,omitempty"`
	Areas       []areaObject `json:"areas,omitempty"`
}

// areaObject is a square part of the board that is won or tied as a whole.
type areaObject struct {
	Corner string `json:"corner"`
	Size   int    `json:"size"`
	Owner  string `json:"owner,omitempty"`
	Closed bool   `json:"closed,omitempty"`
}

// PositionOf returns the JSON of a game's position, given the letters of its colours.
func PositionOf(m *match.Match, marks [2]string) PositionObject {
	v, outcome := m.Variant, m.Position.Outcome()
	object := PositionObject{Board: Rows(m.Position, marks), FirstMark: marks[engine.First], WinningLine: v.CellNames(outcome.Line)}
	for i := len(m.Moves) - 1; i >= 0 && object.Last == ""; i-- {
		if !m.Moves[i].IsChoice() {
			object.Last = v.CellName(m.Moves[i])
		}
	}
	switch p := m.Position.(type) {
	case *engine.VanishPosition:
		for side := range marks {
			if square, goes := p.Fading(engine.Side(side)); goes && !outcome.Over() {
				object.Fading = append(object.Fading, v.CellName(square))
			}
		}
	case *engine.UltimatePosition:
		object.Areas = make([]areaObject, engine.Boards)
		for board := range object.Areas {
			area := areaObject{Corner: v.CellName(engine.UltimateSquare(board, 0)), Size: 3, Closed: p.Board(board) != engine.Ongoing}
			if side, won := p.Board(board).Winner(); won {
				area.Owner = marks[side]
			}
			object.Areas[board] = area
		}
	}
	return object
}

var positionsOption = &Option{Name: "--positions", Help: "with replay --json, every board of the game"}

// positionsObject is what it takes to step through a finished game without knowing its rules.
type positionsObject struct {
	Title     string           `json:"title"`
	Ending    string           `json:"ending"`
	Positions []PositionObject `json:"positions"`
}

// positionsOf is made only when it is asked for, since on a large board it is a hundred times the rest of a replay.
func positionsOf(game *archive.Record) *positionsObject {
	object := &positionsObject{Title: wording.Terms(game.Terms, game.Rated), Ending: wording.PastEnding(game)}
	m, err := game.After(0)
	end, endErr := game.After(len(game.Moves))
	marks := game.Marks(&end) // as the game's players have them
	for played := 0; err == nil && endErr == nil; played++ {
		object.Positions = append(object.Positions, PositionOf(&m, marks))
		if played == len(game.Moves) {
			break
		}
		m.Moves = game.Moves[:played+1]
		m.Position, err = m.Position.Play(game.Moves[played])
	}
	return object
}

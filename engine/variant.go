package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Game names a set of rules. The values are stored and appear in commands and JSON.
type Game string

// The games. Custom and FillUp are not presets: they are neither listed nor rated.
const (
	Classic  Game = "classic"
	Misere   Game = "misere"
	Vanish   Game = "vanish"
	Ultimate Game = "ultimate"
	Gomoku   Game = "gomoku"
	Swap2    Game = "swap2"
	Custom   Game = "custom"
	FillUp   Game = "fillup" // every square is played and nobody wins, for the coords console
)

// The range of a custom board's sides.
const (
	MinSide = 3
	MaxSide = 19
)

// Variant is a game on a board of a given size. It is comparable.
type Variant struct {
	Game          Game
	Width, Height int
	Line          int // how many in a row decide
}

// Variant returns the game on its usual board.
func (g Game) Variant() Variant {
	entry := g.entry()
	return Variant{Game: g, Width: entry.side, Height: entry.side, Line: entry.line}
}

// ParseGame reads the name of a preset.
func ParseGame(name string) (Game, error) {
	typed := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "è", "e")
	var names []string
	for _, game := range Presets() {
		if string(game) == typed {
			return game, nil
		}
		names = append(names, string(game))
	}
	return "", BadOption.Refuse("There is no game %.20q. Choose from %s.", name, strings.Join(names, ", "))
}

var boardSize = regexp.MustCompile(`(?i)^\s*(\d{1,3})(?:\s*[x×*]\s*(\d{1,3}))?\s*$`)

// ParseCustom reads a board size, such as "4x3" or "5". A line of 0 picks the longest that suits it.
func ParseCustom(size string, line int) (Variant, error) {
	parts := boardSize.FindStringSubmatch(size)
	if parts == nil {
		return Variant{}, BadOption.Refuse("%.20q is not a board size. Write width and height, as in 4x4.", size)
	}
	width := number(parts[1])
	if parts[2] == "" {
		return NewCustom(width, width, line)
	}
	return NewCustom(width, number(parts[2]), line)
}

// NewCustom returns a board of any allowed size. A line of 0 picks the longest that suits it.
func NewCustom(width, height, line int) (Variant, error) {
	if min(width, height) < MinSide || max(width, height) > MaxSide {
		return Variant{}, BadOption.Refuse("A board's sides run from %d to %d, not %dx%d.", MinSide, MaxSide, width, height)
	}
	if line == 0 {
		line = min(width, height, Gomoku.Variant().Line)
	}
	if longest := max(width, height); line < MinSide || line > longest {
		return Variant{}, BadOption.Refuse("A line on a %dx%d board runs from %d to %d, not %d.", width, height, MinSide, longest, line)
	}
	return Variant{Game: Custom, Width: width, Height: height, Line: line}, nil
}

// ParseVariant is the inverse of Variant.String.
func ParseVariant(text string) (Variant, error) {
	if size, line, custom := strings.Cut(text, "/"); custom {
		length, err := strconv.Atoi(strings.TrimSpace(line))
		if err != nil || length == 0 {
			return Variant{}, BadOption.Refuse("%.20q is not the length of a line. Write it as in 4x4/3.", line)
		}
		return ParseCustom(size, length)
	}
	game, err := ParseGame(text)
	if err != nil {
		return Variant{}, err
	}
	return game.Variant(), nil
}

// String returns the stored form: a preset's name, or "4x4/3" for a custom board.
func (v Variant) String() string {
	if v.Game == Custom {
		return fmt.Sprintf("%dx%d/%d", v.Width, v.Height, v.Line)
	}
	return string(v.Game)
}

// Squares returns the number of squares on the board.
func (v Variant) Squares() int { return v.Width * v.Height }

// Square returns the square at a column and a row, both counted from 0.
func (v Variant) Square(column, row int) Move { return Move(row*v.Width + column) }

// Place is the inverse of Square.
func (v Variant) Place(m Move) (column, row int) { return int(m) % v.Width, int(m) / v.Width }

// Contains reports whether a column and a row, counted from 0, are on the board.
func (v Variant) Contains(column, row int) bool {
	return column >= 0 && column < v.Width && row >= 0 && row < v.Height
}

// Start returns the position before the first move.
func (v Variant) Start() Position { return v.Game.entry().start(v) }

// Replay returns the position after the moves.
func (v Variant) Replay(moves []Move) (Position, error) {
	position := v.Start()
	for _, move := range moves {
		var err error
		if position, err = position.Play(move); err != nil {
			return nil, err
		}
	}
	return position, nil
}

// number reads digits that a pattern has already matched. One too large saturates, and so is out of every range.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

package classic

import (
	"slices"
	"strings"

	"tictacssh/engine"
)

// Style names one of the consoles.
type Style string

// The consoles.
const (
	Toss   Style = "toss"
	Coords Style = "coords"
	Fields Style = "fields"
)

// Styles returns the consoles in menu order.
func Styles() []Style { return []Style{Toss, Coords, Fields} }

// Summary describes the console in a few words.
func (s Style) Summary() string {
	return map[Style]string{Toss: "names, a coin, row and column", Coords: "from 0, and all nine squares", Fields: "own letters, fields 1 to 9"}[s]
}

// ParseStyle reads the name of a console, in any case.
func ParseStyle(name string) (Style, error) {
	style := Style(strings.ToLower(strings.TrimSpace(engine.Retype(name))))
	if !slices.Contains(Styles(), style) {
		return "", unknownStyle(name)
	}
	return style, nil
}

func unknownStyle(name string) error {
	return engine.BadOption.Refuse("There is no console %.20q. Choose from %s, %s, %s.", name, Toss, Coords, Fields)
}

// script is all that tells one console from another. Every text but a prompt is whole lines.
type script struct {
	game     engine.Game
	notation engine.Notation
	seat     func(*dialogue) (players, error)
	turn     func(player) (heading, prompt string) // what goes above and below the board
	board    func(marks []string) string           // marks are in reading order, and "" where there is none
	ending   func(winner *player, board string) string
	// complaints holds the console's own words for a refused move. The engine's sentence serves for the rest.
	complaints map[engine.Code]string
}

var scripts = map[Style]script{Toss: toss, Coords: coords, Fields: fields}

func (s script) move(position engine.Position, typed string) (engine.Position, error) {
	move, err := s.notation.Parse(position.Variant(), typed)
	if err != nil {
		return nil, err
	}
	return position.Play(move)
}

func (s script) complaint(refusal error) string {
	if words, own := s.complaints[engine.CodeOf(refusal)]; own {
		return words
	}
	return refusal.Error() + "\n"
}

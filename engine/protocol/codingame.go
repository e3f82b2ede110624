package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"tictacssh/engine"
	"tictacssh/engine/bot/ultimate"
)

// CodinGame plays one game of Ultimate, until the input ends. A game without a line of boards is a draw.
// Where only one move is listed it plays that at once, which lets a manager dictate an opening.
func CodinGame(in io.Reader, out io.Writer, o Options) error {
	input, t, v := newLines(in), newThinker(o), engine.Ultimate.Variant()
	for p := v.Start(); ; {
		text, more := input.next()
		if !more {
			return input.scanner.Err()
		}
		means := t.means(o.Think)
		if text != "-1 -1" {
			move, err := parseField(text)
			if err != nil {
				return err
			}
			if p, err = p.Play(move); err != nil {
				return fmt.Errorf("the opponent's move %q: %w", text, err)
			}
		}
		offered, err := readOffer(input)
		if err != nil {
			return err
		}
		move := offered[0]
		if len(offered) > 1 && !p.Outcome().Over() {
			move = ultimate.Search(p, means).Move
		}
		if p, err = p.Play(move); err != nil {
			return fmt.Errorf("a move that was offered: %w", err)
		}
		column, row := v.Place(move)
		if _, err := fmt.Fprintln(out, row, column); err != nil {
			return err
		}
	}
}

// readOffer reads a count, which is at least 1, and that many moves.
func readOffer(input lines) (moves []engine.Move, err error) {
	text, _ := input.next()
	count, ok := numbers(text, 1)
	if !ok || count[0] < 1 {
		return nil, cmp.Or(input.scanner.Err(), fmt.Errorf("%.20q is not a count of moves", text))
	}
	for range count[0] {
		text, more := input.next()
		if !more {
			return nil, cmp.Or(input.scanner.Err(), errors.New("the input ended within a list of moves"))
		}
		move, err := parseField(text)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func parseField(text string) (engine.Move, error) {
	v := engine.Ultimate.Variant()
	if place, ok := numbers(text, 2); ok && v.Contains(place[1], place[0]) {
		return v.Square(place[1], place[0]), nil
	}
	return 0, fmt.Errorf("%.20q is not a row and a column from 0 to 8", text)
}

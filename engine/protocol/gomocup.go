package protocol

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
)

const (
	exactlyFive = 1  // the bit of Gomocup's rule that is known here
	movesAhead  = 15 // over which the time left in a match is spread
)

// Gomocup plays gomoku until END, or the end of the input. A bad command is answered, and is no error.
func Gomocup(in io.Reader, out io.Writer, o Options) error {
	g := &gomocup{thinker: newThinker(o), input: newLines(in)}
	for {
		text, more := g.input.next()
		command, arguments, _ := strings.Cut(text, " ")
		if command = strings.ToUpper(command); !more || command == "END" {
			return g.input.scanner.Err()
		}
		answer, err := g.obey(command, arguments)
		if err != nil {
			answer = "ERROR " + err.Error()
		}
		if answer != "" {
			if _, err := fmt.Fprintln(out, answer); err != nil {
				return err
			}
		}
	}
}

// gomocup is a session. It is also the position, which a manager may set up as no game could reach it.
// The computer's marks count as the first side's, and it is always to move.
type gomocup struct {
	*thinker
	input   lines
	variant engine.Variant
	cells   []engine.Cell // nil before START
	rule    int
	timed   bool // the match has a limit
	left    time.Duration
}

func (g *gomocup) Variant() engine.Variant {
	v := g.variant
	if g.rule&exactlyFive != 0 {
		v.Game = engine.Swap2
	}
	return v
}

func (g *gomocup) At(m engine.Move) engine.Cell { return g.cells[m] }
func (g *gomocup) Turn() engine.Side            { return engine.First }

func (g *gomocup) obey(command, arguments string) (answer string, err error) {
	switch command {
	case "ABOUT":
		return `name="tictacssh"`, nil
	case "INFO":
		g.note(arguments)
		return "", nil
	case "START":
		return "OK", g.start(arguments + " " + arguments)
	case "RECTSTART":
		return "OK", g.start(arguments)
	case "RESTART":
		clear(g.cells)
		return "OK", g.started()
	case "TAKEBACK":
		return "OK", g.takeBack(arguments)
	case "BEGIN":
		return g.move(nil)
	case "TURN":
		return g.move(g.mark(arguments, engine.SecondMark))
	case "BOARD":
		return g.move(g.readBoard())
	}
	return fmt.Sprintf("UNKNOWN command %.20q", command), nil
}

// note takes in a setting. The protocol has no answer to one, so an unknown one is passed over.
func (g *gomocup) note(setting string) {
	key, text, _ := strings.Cut(strings.TrimSpace(setting), " ")
	value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 40)
	if err != nil {
		return
	}
	switch span := time.Duration(value) * time.Millisecond; strings.ToLower(key) {
	case "timeout_turn":
		g.Think = span
	case "timeout_match":
		g.timed, g.left = value > 0, span
	case "time_left":
		g.timed, g.left = g.timed || value > 0, span
	case "rule":
		g.rule = int(value & 0xff)
	}
}

func (g *gomocup) start(size string) error {
	five := engine.Gomoku.Variant().Line
	sides, ok := numbers(size, 2)
	if !ok || min(sides[0], sides[1]) < five || max(sides[0], sides[1]) > line.MaxSide {
		return fmt.Errorf("a board's sides run from %d to %d", five, line.MaxSide)
	}
	g.variant = engine.Variant{Game: engine.Custom, Width: sides[0], Height: sides[1], Line: five}
	g.cells = make([]engine.Cell, g.variant.Squares())
	line.Prepare()
	return nil
}

func (g *gomocup) started() error {
	if g.cells == nil {
		return errors.New("START comes first")
	}
	return nil
}

func (g *gomocup) square(text string) (engine.Move, error) {
	if place, ok := numbers(text, 2); ok && g.variant.Contains(place[0], place[1]) {
		return g.variant.Square(place[0], place[1]), nil
	}
	return 0, fmt.Errorf("%.20q is not a square of the board", text)
}

func (g *gomocup) mark(text string, mark engine.Cell) error {
	square, err := g.square(text)
	if err != nil {
		return err
	}
	if g.cells[square] != engine.Empty {
		return fmt.Errorf("%.20q is taken", text)
	}
	g.cells[square] = mark
	return nil
}

func (g *gomocup) takeBack(text string) error {
	square, err := g.square(text)
	if err == nil {
		g.cells[square] = engine.Empty
	}
	return err
}

// readBoard reads up to DONE even after a fault, so that the rest is not taken for commands.
func (g *gomocup) readBoard() (fault error) {
	clear(g.cells)
	for {
		text, more := g.input.next()
		if !more {
			return errors.New("the input ended before DONE")
		}
		if strings.EqualFold(text, "DONE") {
			return fault
		}
		if fault == nil {
			fault = g.markOwned(text)
		}
	}
}

func (g *gomocup) markOwned(text string) error {
	values, ok := numbers(text, 3)
	if !ok || values[2] != 1 && values[2] != 2 {
		return fmt.Errorf("%.20q is not a square and an owner, 1 or 2", text)
	}
	return g.mark(fmt.Sprintf("%d,%d", values[0], values[1]), engine.Side(values[2]-1).Cell())
}

// move makes the computer's move, unless what had to come before it failed.
func (g *gomocup) move(before error) (string, error) {
	switch {
	case g.started() != nil:
		return "", g.started()
	case before != nil:
		return "", before
	case g.rule&^exactlyFive != 0:
		return "", errors.New("the only rules are 0, five or more, and 1, exactly five")
	case !slices.Contains(g.cells, engine.Empty):
		return "", errors.New("the board is full")
	}
	budget := g.Think
	if g.timed {
		budget = min(budget, g.left/movesAhead)
	}
	move := line.Search(g, g.means(budget)).Move
	g.cells[move] = engine.FirstMark
	column, row := g.variant.Place(move)
	return fmt.Sprintf("%d,%d", column, row), nil
}

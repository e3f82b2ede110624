package command

import (
	"cmp"
	"io"
	"math"
	"strconv"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

// boardCommands act on Session.Analysis, in line mode. Their keys are those of the full screen.
var boardCommands = []Command{
	{Name: "back", Help: "one move back", Entry: Entry{Key: ","}, run: seek(func(played int) int { return played - 1 })},
	{Name: "forward", Help: "one move on", Entry: Entry{Key: "."}, run: seek(func(played int) int { return played + 1 })},
	{Name: "start", Help: "the empty board", run: seek(func(int) int { return 0 })},
	{Name: "end", Help: "the line's last move", run: seek(func(int) int { return math.MaxInt })},
	{Name: "go", Args: "N", Help: "the position after that move", run: goToMove},
	{Name: "variation", Help: "the next variation", Entry: Entry{Key: "v"}, run: func(c *Call) (Result, error) {
		if !c.Analysis.Switch() {
			return nil, ErrNoVariation
		}
		return c.showBoard()
	}},
	{Name: "delete", Help: "drop this move and the rest", Entry: Entry{Key: "d"}, run: func(c *Call) (Result, error) {
		c.Analysis.Delete()
		return c.showBoard()
	}},
	{Name: "bot", Args: "[LEVEL]", Help: "play the computer from here", Entry: Entry{Key: "b"}, run: playOn},
	{Name: "sgf", Help: "the game as SGF", Entry: Entry{Key: "s"}, run: func(c *Call) (Result, error) { return sgfReport(c.Analysis.SGF(engine.SGFInfo{})) }},
	{Name: "moves", Help: "list the moves of this line", run: func(c *Call) (Result, error) {
		return Notice(cmp.Or(wording.Moves(c.Analysis.Variant, c.Analysis.Line()), "There are no moves yet.")), nil
	}},
	{Name: "board", Help: "the position and its best moves", run: (*Call).showBoard},
	{Name: "menu", Help: "go to the menu", run: func(c *Call) (Result, error) {
		c.Analysis = nil
		return ShowMenu, c.Visitor.Use("", "")
	}},
	{Name: "help", Help: "show this list", run: boardHelp},
	{Name: "quit", Help: "disconnect", run: quit},
}

// ErrNoVariation refuses a switch of variation where there is only one.
var ErrNoVariation = engine.BadOption.Refuse("There is no other variation. Go back and play another move to make one.")

// BoardWelcome says how to use an analysis board by lines.
const BoardWelcome Notice = "Type moves for either side, or paste a list of moves or SGF. /back steps back, /bot plays on against the computer, and /help lists the commands."

// ParseOnBoard reads a line given on an analysis board: a command after a slash, a list of moves, or the start of SGF.
func ParseOnBoard(line string) (*Call, error) {
	typed, isCommand := strings.CutPrefix(line, "/")
	if GoesAnywhere(typed) { // such as the answer to a challenge
		return Parse(typed)
	}
	if !isCommand && Find(OnBoard, line) == nil {
		return &Call{Command: &Command{scope: OnBoard, run: playOnBoard}, args: []string{line}}, nil
	}
	return parseIn(OnBoard, engine.Retype(typed))
}

func playOnBoard(c *Call) (Result, error) {
	if !engine.IsSGF(c.arg(0)) {
		if err := c.Analysis.PlayList(c.arg(0)); err != nil {
			return nil, err
		}
		return c.showBoard()
	}
	rest := c.Input()
	defer rest.Close()
	tree, err := engine.ReadSGF(io.MultiReader(strings.NewReader(c.arg(0)+"\n"), rest), engine.Variant{})
	if err != nil {
		return nil, err
	}
	c.Analysis = tree
	return c.showBoard()
}

// showBoard shows the position even where the computer may not help with it.
func (c *Call) showBoard() (Result, error) {
	shown, err := c.Analyse(c.Analysis)
	if engine.CodeOf(err) == refusal.Forbidden {
		return Notice(shown.Text() + "\n" + err.Error()), nil
	}
	return shown, err
}

func seek(to func(played int) int) func(*Call) (Result, error) {
	return func(c *Call) (Result, error) {
		c.Analysis.Seek(to(c.Analysis.Played()))
		return c.showBoard()
	}
}

func goToMove(c *Call) (Result, error) {
	played, err := strconv.Atoi(c.arg(0))
	if last := len(c.Analysis.Line()); err != nil || played < 0 || played > last {
		return nil, engine.BadOption.Refuse("/go takes a number from 0 to %d.", last)
	}
	c.Analysis.Seek(played)
	return c.showBoard()
}

func playOn(c *Call) (Result, error) {
	request := c.Request.PlayOn(c.Analysis)
	var err error
	if request.Level, err = bot.ParseLevel(cmp.Or(c.arg(0), string(request.Level))); err == nil {
		err = c.Visitor.Enter(c.ctx, request)
	}
	return Play, err
}

func boardHelp(c *Call) (Result, error) {
	return Notice(helpAtBoard(OnBoard, c.Analysis.Variant, " Another move in the same place starts a variation.")), nil
}

package command

import (
	"cmp"
	"fmt"
	"strings"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/wording"
)

var (
	sgfOption    = &Option{Name: "--sgf", Help: "write a replay as SGF; analyse SGF from the input"}
	replayOption = &Option{Name: "--replay", Value: "ID", Help: "analyse a finished game"}
	moveOption   = &Option{Name: "--move", Value: "N", Help: "analyse the position after that move"}
	fromOption   = &Option{Name: "--from", Value: "MOVES", Help: "play the computer from the position after these", words: true}
)

var analysisCommands = []Command{{
	Name: "analyse", Aliases: []string{"analyze"}, Args: "[MOVE...]", Help: "try moves for both sides, and see the best ones",
	Options: []*Option{gameOption, sizeOption, lineOption, sgfOption, replayOption, moveOption}, Entry: Entry{10, "a", "Analysis", false}, run: analyse,
}}

// Analysis is a position to analyse. An interface for people opens a board on it, and any other prints Call.Analyse.
type Analysis struct{ *engine.Tree }

func (Analysis) isResult() {}

func analyse(c *Call) (Result, error) {
	tree, err := c.tree()
	if err != nil {
		return nil, err
	}
	played := c.number(moveOption, tree.Played())
	if played < 0 || played > tree.Played() {
		return nil, engine.BadOption.Refuse("--move runs from 0 to %d in this game.", tree.Played())
	}
	tree.Seek(played)
	if name, mark := c.values[nameOption], c.values[markOption]; name != "" || mark != "" {
		err = c.Visitor.Use(name, mark)
	}
	return Analysis{tree}, err
}

// tree returns the game that the call names, gives or leaves to its input.
func (c *Call) tree() (*engine.Tree, error) {
	asked, err := c.variant(engine.Variant{})
	switch text := c.arg(0); {
	case err != nil:
		return nil, err
	case c.has(replayOption) && (text != "" || c.has(sgfOption) || asked != engine.Variant{}):
		return nil, engine.BadOption.Refuse("--replay gives the game and its moves, so leave the rest out.")
	case c.has(replayOption):
		game, err := c.Visitor.Replay(c.ctx, c.values[replayOption])
		if err != nil {
			return nil, err
		}
		return game.Tree()
	case engine.IsSGF(text):
		return engine.ReadSGF(strings.NewReader(text), asked)
	case c.has(sgfOption) && text != "":
		return nil, engine.BadOption.Refuse("--sgf reads the input, as in: analyse --sgf < game.sgf")
	case c.has(sgfOption) && c.Input == nil:
		return nil, engine.BadOption.Refuse("--sgf reads a file, so run ssh without -t. Or run analyse, and paste the record there.")
	case c.has(sgfOption):
		in := c.Input()
		defer in.Close()
		return engine.ReadSGF(in, asked)
	}
	return c.treeOf(c.arg(0), cmp.Or(asked, c.Request.Variant))
}

// treeOf reads a list of moves from the start of a game.
func (c *Call) treeOf(text string, v engine.Variant) (*engine.Tree, error) {
	tree := engine.NewTree(v)
	err := tree.PlayList(text)
	if engine.CodeOf(err) == engine.OffBoard && !c.has(gameOption) && !c.has(sizeOption) {
		return nil, engine.OffBoard.Refuse("%s Name the game, as in --game gomoku.", err)
	}
	return tree, err
}

type analysisObject struct {
	Type   string       `json:"type"`
	Game   engine.Game  `json:"game"`
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Line   int          `json:"line"`
	Moves  []string     `json:"moves"`
	Board  []string     `json:"board"`
	Turn   *string      `json:"turn"`
	Legal  []string     `json:"legal"`
	Exact  bool         `json:"exact"`
	Lines  []lineObject `json:"lines"`
	Text   string       `json:"text"`
}

type lineObject struct {
	Move    string   `json:"move"`
	Chances float64  `json:"chances"`
	Proved  *string  `json:"proved"`
	Line    []string `json:"line"`
	Text    string   `json:"text"`
}

// Analyse reports a tree's position and the computer's best moves there.
func (c *Call) Analyse(tree *engine.Tree) (Report, error) {
	v, position := tree.Variant, tree.Position()
	lines, err := c.Visitor.Analyse(c.ctx, position)
	object := analysisObject{
		"analysis", v.Game, v.Width, v.Height, v.Line, v.CellNames(tree.Moves()), Rows(position, wording.AnalysisMarks),
		When(!position.Outcome().Over(), wording.AnalysisMarks[position.Turn()]), v.CellNames(position.Legal()), bot.Exact(v.Game), []lineObject{}, wording.ToMove(position),
	}
	for _, line := range lines {
		object.Lines = append(object.Lines, lineObject{
			v.CellName(line.Moves[0]), line.Chances, When(line.Proved, wording.Proved(line.Worth)), v.CellNames(line.Moves), wording.Worth(position, line),
		})
	}
	return report{func() string { return c.describePlace(tree) + "\n" + wording.Analysis(position, lines) }, []any{object}}, err
}

// describePlace says where in a tree the visitor is, and shows the board.
func (c *Call) describePlace(tree *engine.Tree) string {
	text, board := fmt.Sprintf("Analysis of %s, at the start.", tree.Variant.Title()), wording.Board
	if moves := tree.Moves(); len(moves) > 0 {
		text = fmt.Sprintf("Analysis of %s, after move %d, %s.", tree.Variant.Title(), len(moves), tree.Variant.CellName(moves[len(moves)-1]))
	}
	if c.Visitor.Profile().Has(account.Brief) {
		board = wording.Cells
	}
	return strings.TrimSpace(text+" "+wording.Variations(tree)) + "\n" + board(tree.Position(), wording.AnalysisMarks)
}

type sgfObject struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func sgfReport(text string, err error) (Result, error) {
	return report{func() string { return text }, []any{sgfObject{"sgf", text}}}, err
}

// givenMoves returns the moves that a game against the computer is to start after.
func (c *Call) givenMoves(v engine.Variant) ([]engine.Move, error) {
	if c.has(firstOption) {
		return nil, engine.BadOption.Refuse("With --from you play the side that is to move, so leave --first out.")
	}
	tree, err := c.treeOf(c.values[fromOption], v)
	if err != nil {
		return nil, err
	}
	return tree.Moves(), nil
}

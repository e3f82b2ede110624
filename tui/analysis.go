package tui

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/command"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/terminal"
)

const (
	// settle is how long a position must stay on the board before the computer is asked, for someone who is stepping quickly.
	settle = 150 * time.Millisecond
	// keptAnswers bounds the positions whose lines a board remembers.
	keptAnswers = 64
)

var (
	keyStepBack  = boardKey("back", "backspace", "<")
	keyStepOn    = boardKey("forward", ">")
	keyVariation = boardKey("variation", "tab")
	keyDelete    = boardKey("delete", "delete")
	keyPlayOn    = boardKey("bot")
	keySGF       = boardKey("sgf")
	keyBest      = bind("i", "best", "play the best move")
	keyMoves     = bind(keyCell.name(), "moves", "type moves; or just paste")
)

// boardKey binds the key of an analysis board's command, and some others.
func boardKey(name string, others ...string) *binding {
	c := command.Find(command.OnBoard, name)
	return bind(c.Entry.Key, c.Name, c.Help, append(others, c.Entry.Key)...)
}

// analysisScreen is a board on which the visitor plays both sides, and sees the computer's best moves. This file takes its keys.
type analysisScreen struct {
	tree    *engine.Tree
	board   board.Board
	lines   []bot.Line // for the position shown; nil until they arrive
	refusal error      // in their place
	answers map[string][]bot.Line
	cancel  context.CancelFunc // nil unless the computer is at work
}

func openEmptyAnalysis(e env) action { return openAnalysis(e, engine.NewTree(e.Request.Variant)) }

func openAnalysis(e env, tree *engine.Tree) action {
	a := new(analysisScreen)
	return []action{a, a.load(e, tree)}
}

func (a *analysisScreen) load(e env, tree *engine.Tree) action {
	a.tree, a.board, a.answers = tree, board.New(), map[string][]bot.Line{}
	a.board.Cursor, a.board.Labelled = tree.Variant.Centre(), true
	return a.show(e)
}

func (a *analysisScreen) stopWork() {
	if a.cancel != nil {
		a.cancel()
		a.cancel = nil
	}
}

// show puts the tree's position on the board, and asks the computer about it.
func (a *analysisScreen) show(e env) action {
	position, moves, b := a.tree.Position(), a.tree.Moves(), &a.board
	b.Show(position, moves, wording.AnalysisMarks)
	if b.Aiming = !position.Outcome().Over(); b.Last != board.NoSquare {
		b.Cursor = b.Last
	}
	b.BeginTurn()
	place, wait := wording.Moves(a.tree.Variant, moves), time.Duration(0)
	if a.cancel != nil {
		wait = settle
	}
	a.stopWork()
	if a.lines, a.refusal = a.answers[place], nil; a.lines != nil || !b.Aiming {
		return nil
	}
	ctx, cancel := context.WithCancel(e.ctx)
	a.cancel = cancel
	return tea.Cmd(func() tea.Msg {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
		lines, err := e.Visitor.Analyse(ctx, position)
		return arrived(func() action {
			if ctx.Err() == nil { // or else the board has moved on
				a.stopWork()
				if len(a.answers) >= keptAnswers {
					clear(a.answers)
				}
				a.lines, a.refusal, a.answers[place] = lines, err, lines
			}
			return nil
		})
	})
}

func (a *analysisScreen) play(e env, move engine.Move) action {
	if _, err := a.tree.Position().Play(move); err != nil { // which needs no number here
		return err
	}
	return a.changed(e, a.tree.Play(move))
}

func (a *analysisScreen) changed(e env, err error) action {
	if err != nil {
		return err
	}
	return a.show(e)
}

func (a *analysisScreen) seek(e env, played int) action {
	a.tree.Seek(played)
	return a.show(e)
}

func (a *analysisScreen) press(e env, k keyPress) action {
	switch tree := a.tree; {
	case k.is(keyBack):
		return closeScreen{}
	case k.is(keyHelp):
		return newHelp(tree.Variant.Title(), tree.Variant.Game.Rules(), explain(a.bindings()...))
	case k.is(keyMouse):
		return toggleMouse{}
	case k.is(keyAim):
		a.board.Step(k.step(keyAcross), k.step(keyUpDown))
	case k.is(keyChoose):
		return a.play(e, a.board.Cursor)
	case k.is(keyDigit) && a.board.TakesDigits():
		if square, play := a.board.Digit(int(k[0] - '0')); play {
			return a.play(e, square)
		}
	case k.is(keySwap) && tree.Variant.Game == engine.Swap2:
		return a.play(e, engine.Swap)
	case k.is(keyAdd) && tree.Variant.Game == engine.Swap2:
		return a.play(e, engine.Add)
	case k.is(keyBest) && a.lines != nil:
		return a.play(e, a.lines[0].Moves[0])
	case k.is(keyMoves):
		return movesPrompt("", func(text string) action { return a.read(e, text) })
	case k.is(keyStepBack):
		return a.seek(e, tree.Played()-1)
	case k.is(keyStepOn):
		return a.seek(e, tree.Played()+1)
	case k.is(keyFirstMove):
		return a.seek(e, 0)
	case k.is(keyLastMove):
		return a.seek(e, math.MaxInt)
	case k.is(keyVariation):
		if !tree.Switch() {
			return command.ErrNoVariation
		}
		return a.show(e)
	case k.is(keyDelete) && tree.Played() > 0:
		tree.Delete()
		return a.show(e)
	case k.is(keyPlayOn):
		return new(e.Request.PlayOn(tree))
	case k.is(keySGF):
		return exportSGF(tree.SGF(engine.SGFInfo{}))
	}
	return nil
}

func (a *analysisScreen) bindings() []*binding {
	all := []*binding{keyAim, keyChoose}
	if a.board.TakesDigits() {
		all = append(all, keyDigit)
	}
	if a.tree.Variant.Game == engine.Swap2 {
		all = append(all, keySwap, keyAdd)
	}
	return slices.Concat(all, []*binding{keyMoves, keyBest, keyStepBack, keyStepOn, keyFirstMove, keyLastMove, keyVariation, keyDelete, keyPlayOn, keySGF, keyMouse, keyBack})
}

func (a *analysisScreen) click(e env, x, y int) action {
	if square, hit := a.layOut(&e).SquareAt(x, y); hit {
		return a.play(e, square)
	}
	return nil
}

// paste takes a whole game, and so starts from the empty board. Some terminals paste a line at
// a time, so what cannot start a game may go on from the present position.
func (a *analysisScreen) paste(e env, text string) action {
	played := a.tree.Played()
	if !strings.ContainsFunc(text, unicode.IsDigit) && !engine.IsSGF(text) {
		return say("That is neither a list of moves nor SGF.")
	}
	a.tree.Seek(0)
	result := a.read(e, text)
	if _, refused := result.(error); refused {
		if a.tree.Seek(played); played > 0 && a.tree.PlayList(text) == nil {
			return a.show(e)
		}
	}
	return result
}

// takeText takes a paste. If the terminal has not marked it as one, its first letter opens a prompt for the rest.
func (a *analysisScreen) takeText(e env, msg tea.Msg) (result action, taken bool) {
	if paste, pasted := msg.(tea.PasteMsg); pasted {
		return a.paste(e, paste.Content), true
	}
	if first, maybeText := msg.(terminal.MaybeTextMsg); maybeText && (first.Code == '(' || unicode.IsLetter(first.Code)) {
		return movesPrompt(first.Text, func(text string) action { return a.paste(e, text) }), true
	}
	return nil, false
}

func movesPrompt(text string, submit func(string) action) action {
	return &prompt{textField: newTextField(text, terminal.MaxPaste), label: "Moves:", verb: "play", submit: submit}
}

// read opens SGF, or plays a list of moves from the present position.
func (a *analysisScreen) read(e env, text string) action {
	if len(text) >= terminal.MaxPaste {
		return engine.TooLong.Refuse("A paste can have at most %d bytes. Give SGF as a file: %s", terminal.MaxPaste-1, e.Transport.Command("analyse --sgf < game.sgf", false))
	}
	if !engine.IsSGF(text) {
		return a.changed(e, a.tree.PlayList(text))
	}
	tree, err := engine.ReadSGF(strings.NewReader(text), engine.Variant{})
	if err != nil {
		return err
	}
	return a.load(e, tree)
}

// exportSGF copies a record, and shows it for terminals that do not allow that.
func exportSGF(record string, err error) action {
	return orError(copyText(record), err)
}

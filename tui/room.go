package tui

import (
	"context"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// roomScreen is a room: the invite while it waits, and then the game. This file takes its keys.
type roomScreen struct {
	view    room.View
	board   board.Board
	log     roomLog
	seekers seekers // while it is a place in the queue
	tie     tieScore
	wayBack string // a guest's, who has no other
	draft   string // chat that was put aside

	offersLesson bool
	movesFrom    time.Time // before this, a move was meant for the board that the game has replaced
}

// show takes the room's newest view, and reports whether the game has moved on.
func (r *roomScreen) show(view room.View, space canvas.Area) bool {
	before, b := r.view, &r.board
	r.view = view
	b.Show(view.Position, view.Moves, view.Marks())
	b.Aiming = view.YourTurn()
	if before.Scene != nil && before.Stamp == view.Stamp && before.Over() == view.Over() {
		return false
	}
	r.log.moveOn(view.Begun())
	if before.Scene == nil || before.GameID != view.GameID {
		b.Cursor = view.Variant.Centre()
	}
	if b.Last != board.NoSquare && (before.Scene == nil || !view.Seated || !layOut(b, space, extras{}).Whole()) {
		b.Cursor = b.Last
	}
	b.BeginTurn()
	return true
}

func (r *roomScreen) press(e env, k keyPress) action {
	r.offersLesson = false
	switch view, visitor := &r.view, e.Visitor; {
	case k.is(keyLeave) && view.Seated && r.pairedGame(&e):
		return r.leavePairedGame(&e)
	case k.is(keyLeave):
		return r.leave()
	case k.is(keyHelp):
		return newHelp(view.Variant.Title(), view.Variant.Game.Rules(), append(explain(r.bindings()...), qrKey(e.Transport)...))
	case k.is(keyMouse):
		return toggleMouse{}
	case k.is(keyChat):
		return chatPrompt(visitor, &r.draft)
	case k.is(keyScrollChat):
		r.log.scroll(e.theme, layOut(&r.board, e.space, r.extras(&e)).log.Below(scoreHeight), k.step(keyScrollChat))
	case k.is(keyMute):
		muted := visitor.Profile().Settings.MuteChat
		return []action{say("Chat is " + onOff(muted) + "."), switchSetting{account.MuteChat, !muted}}
	case k.is(keyWayBack) && view.Seated && !view.Seeking():
		return say("To come back to your seat:\n" + wording.WayBack(visitor.Login, e.Transport))
	case k.is(keyOtherGame):
		return goToOtherGame{}
	case k.is(keyCopy):
		return copyText(e.Transport.Invite(view.Code, !view.Waiting()).Command)
	case k.is(keyQR):
		return showQR(e.Transport.Invite(view.Code, !view.Waiting()).Link)
	case k.is(keyPropose) && r.mayPropose():
		return openProposal(*view)
	case k.is(keyDigit) && r.isLive():
		return r.seekers.take(int(k[0] - '0'))
	case k.is(keyLesson) && lobby.LessonFits(*view):
		return &lobby.Request{Intent: lobby.Lesson, Target: string(view.Variant.Game)}
	case k.is(keyPuzzle) && view.Waiting():
		return &lobby.Request{Intent: lobby.Puzzle}
	case !view.Waiting():
		return r.pressInGame(e.ctx, visitor, k)
	case k.is(keyComputer) && view.Seated:
		return new(e.Request.ComputerInstead(*view))
	}
	return nil
}

func (r *roomScreen) mayPropose() bool { return r.view.Can(room.Rematch) }

func (r *roomScreen) pressInGame(ctx context.Context, visitor *lobby.Visitor, k keyPress) action {
	view := &r.view
	if result, aimed := aim(&r.board, view.Position, k, r.mover()); aimed {
		return result
	}
	switch {
	case k.is(keyHint):
		return []action{say("Thinking…"), job(func() action { return orError(visitor.Hint(ctx)) })}
	case k.is(keyReview) && view.Over():
		return loadReplay(ctx, visitor, view.GameID)
	}
	for _, row := range actionKeys {
		switch {
		case !k.is(row.key):
		case row.action == match.Draw && view.Can(row.action) && !view.Awaits(view.You):
			return ask("Offer a draw?", choice{bind(row.key.name(), "offer a draw", ""), row.action})
		default:
			return row.action
		}
	}
	return nil
}

var errNotMeant = refusal.Stale.Refuse("A game has just begun. Look, and move again.")

// isNew reports whether the game has only just replaced another board, for which any key must have been meant.
func (r *roomScreen) isNew() bool { return time.Now().Before(r.movesFrom) }

// aimedMove is a move, and the id of the game that it was meant for.
type aimedMove struct {
	game string
	move engine.Move
}

// mover ties a move to the game on show now, since the prompt for a cell can outlast it.
func (r *roomScreen) mover() func(engine.Move) action {
	game := r.view.GameID
	if r.isNew() {
		game = ""
	}
	return func(move engine.Move) action { return aimedMove{game, move} }
}

// play makes a move. The cursor follows it, except where digits reach every square and it is of no use.
func (r *roomScreen) play(visitor *lobby.Visitor, aimed aimedMove) error {
	if aimed.game != r.view.GameID {
		return errNotMeant
	}
	move := aimed.move
	err := visitor.Play(r.view.Stamp, move)
	if err == nil && !move.IsChoice() && !r.view.Variant.HasFields() {
		r.board.Cursor = move
	}
	return err
}

func (r *roomScreen) showHint(advice room.Advice) action {
	if advice.Stamp != r.view.Stamp {
		return nil
	}
	if b := choiceKeys[advice.Move]; b != nil {
		return say("Hint: " + b.Help().Desc + ". Press " + b.name() + ".")
	}
	r.board.Cursor = advice.Move
	return say("Hint: " + r.view.Variant.CellName(advice.Move) + ", where the cursor now is. Enter plays it.")
}

func (r *roomScreen) click(e env, x, y int) action {
	if square, hit := layOut(&r.board, e.space, extras{}).SquareAt(x, y); hit && !r.view.Waiting() {
		return r.mover()(square)
	}
	return nil
}

func (r *roomScreen) leave() action {
	text := "Leave this game?"
	switch view := &r.view; {
	case !view.Seated || view.Over() || view.Seeking():
		return leaveRoom{}
	case view.For.Name != "":
		return ask("Leave this challenge?", choice{bind("c", "withdraw it", ""), room.Cancel}, choice{bind("l", "let it wait", ""), leaveRoom{}})
	case view.Waiting():
		return ask("Leave this room?", choice{bind("c", "close it", ""), room.Cancel}, choice{bind("l", "leave, keep the invite", ""), leaveRoom{}})
	case !view.Begun():
		text += " Until both have moved, nobody loses."
	}
	return ask(text, choice{bind("r", "resign", ""), match.Resign}, choice{bind("l", "leave, keep seat", ""), leaveRoom{}})
}

package protocol

import (
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/command"
	"tictacssh/lobby/refusal"
)

func (s *session) clearHeld() {
	if len(s.held) > 0 {
		s.Voice.Report(command.Notice("Your held moves are cleared."))
	}
	s.held = nil
}

// isMove reports whether a line is a move on any board.
func isMove(text string) bool {
	_, err := engine.Standard.Parse(engine.Classic.Variant(), text)
	return engine.CodeOf(err) != engine.BadMove
}

// maxHeld covers a whole game on the largest board.
const maxHeld = engine.MaxSide * engine.MaxSide

// answerWithin is how long a program has to answer a new game's state, once a move meant for its last board has been refused.
const answerWithin = time.Second

var errNotMeant = refusal.Stale.Refuse("A game has begun, and that may not have been meant for it. Enter your move again.")

// noteIntruder notes a game that has just replaced another, or something that was being studied, without being asked for.
func (s *session) noteIntruder(studied bool) {
	replaced := s.Visitor.Interrupted() || studied && !s.asked && s.exercise == nil && s.Analysis == nil
	if s.asked = false; replaced {
		// Not s.View, since an exercise ends as the game starts, which may be before its update has been fetched.
		if here := s.Visitor.View(); here.Seated && here.Playing() && !here.Solo {
			s.intruder = here.GameID
		}
	}
	if !s.askAgain.IsZero() && !time.Now().Before(s.askAgain) {
		if s.askAgain = (time.Time{}); s.View.YourTurn() {
			s.Voice.Board(s.View)
		}
	}
}

// checkMeant refuses the first move or action in such a game, since it may have been on its way to the old board.
// A program that had sent one answers the new state too. One that had not is waiting, and so gets that state again.
func (s *session) checkMeant() error {
	intruder := s.intruder
	if s.intruder, s.askAgain = "", (time.Time{}); intruder == "" || s.View.Scene == nil || intruder != s.View.GameID {
		return nil
	}
	if _, program := s.Voice.(JSON); program {
		s.askAgain = time.Now().Add(answerWithin)
		time.AfterFunc(answerWithin, s.Lines.Wake)
	}
	return errNotMeant
}

func (s *session) move(text string) error {
	if err := s.checkMeant(); err != nil {
		return err
	}
	move, err := engine.Standard.Parse(s.View.Variant, text)
	if err != nil && command.Find(command.InRoom, text) != nil {
		return engine.BadMove.Refuse("Commands start with a slash: /%s", strings.ToLower(text))
	} else if err != nil {
		return err
	}
	if !s.HoldMoves || !s.View.Seated || s.View.Over() {
		return s.play(move, false)
	}
	// A move that came together with an earlier one was sent ahead, even if a quick opponent has already made it due.
	ahead := s.moved
	if s.moved = true; s.View.YourTurn() {
		return s.play(move, ahead)
	}
	if len(s.held) >= maxHeld {
		return refusal.Limit.Refuse("At most %d moves can be held.", maxHeld)
	}
	s.held = append(s.held, move)
	s.Voice.Report(command.Notice(s.View.Variant.CellName(move) + " is held until you are to move."))
	return nil
}

func (s *session) play(move engine.Move, ahead bool) error {
	err := s.Visitor.Play(s.View.Stamp, move)
	if err == nil {
		s.awaiting = ahead || s.View.Opponent().Computer
	}
	return err
}

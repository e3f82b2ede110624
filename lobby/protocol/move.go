package protocol

import (
	"strings"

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

func (s *session) move(text string) error {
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

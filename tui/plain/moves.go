package plain

import (
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
)

func (s *session) clearHeld() {
	if len(s.held) > 0 {
		s.voice.say("Your held moves are cleared.")
	}
	s.held = nil
}

// maxHeld covers a whole game on the largest board.
const maxHeld = engine.MaxSide * engine.MaxSide

func (s *session) move(text string) error {
	move, err := engine.Standard.Parse(s.view.Variant, text)
	if _, named := commandNamed(text); err != nil && named {
		return engine.BadMove.Refuse("Commands start with a slash: /%s", strings.ToLower(text))
	} else if err != nil {
		return err
	}
	if s.JSON || s.Console.pty || !s.view.Seated || s.view.Over() {
		return s.play(move, false)
	}
	// A move that came together with an earlier one was sent ahead, even if a quick opponent has already made it due.
	ahead := s.moved
	if s.moved = true; s.view.YourTurn() {
		return s.play(move, ahead)
	}
	if len(s.held) >= maxHeld {
		return lobby.Limit.Refuse("At most %d moves can be held.", maxHeld)
	}
	s.held = append(s.held, move)
	s.voice.say(s.view.Variant.CellName(move) + " is held until you are to move.")
	return nil
}

func (s *session) play(move engine.Move, ahead bool) error {
	err := s.Visitor.Play(s.view.Stamp, move)
	if err == nil {
		s.awaiting = ahead || s.view.Opponent().Computer
	}
	return err
}

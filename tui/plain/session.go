package plain

import (
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/time/rate"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// Lines beyond this pace wait their turn.
const (
	linesPerSecond = 100
	lineBurst      = 500
)

// ErrQuit ends a session without complaint.
var ErrQuit = errors.New("quit")

// Config is what a session starts from.
type Config struct {
	Visitor *lobby.Visitor
	Console *Console
	JSON    bool
	MOTD    string
	// Request is where a visitor with no name yet is taken after giving one.
	Request lobby.Request
	// Command runs a line typed at the menu, as the same words after ssh would.
	Command func(line string) error
}

// voice is how a session tells its visitor things: in sentences or in JSON.
type voice interface {
	// update tells what has changed since the view before.
	update(before lobby.View, update lobby.Update)
	board(view lobby.View)
	hint(cell string)
	say(text string)
	refuse(refusal engine.Refusal, view lobby.View)
}

type session struct {
	Config
	ctx   context.Context
	voice voice
	pace  *rate.Limiter
	view  lobby.View

	browsing    bool          // the visitor has seen the menu, so leaving a room leads back to it
	choicesRead bool          // the menu has listed its choices, which take long to listen to
	held        []engine.Move // sent ahead of their turn
	moved       bool          // a move has been read since the input last ran dry
	awaiting    bool          // the answer to the last move is worth staying for
}

// Run talks to a visitor until they quit, their input ends or ctx does.
func Run(ctx context.Context, config Config) error {
	s := &session{Config: config, ctx: ctx, pace: rate.NewLimiter(linesPerSecond, lineBurst)}
	s.voice = &sentences{console: s.Console, visitor: s.Visitor}
	if s.JSON {
		s.voice = &objects{console: s.Console, visitor: s.Visitor}
	}
	s.Visitor.OnWake(s.Console.signal)
	err := s.run()
	if errors.Is(err, ErrQuit) || errors.Is(err, io.EOF) || errors.Is(err, ErrInterrupted) {
		err = nil
	}
	s.Console.print(nil) // takes the prompt away
	if unwritten := s.Console.flush(""); err == nil {
		return unwritten
	}
	return err
}

func (s *session) run() error {
	early, err := s.welcome()
	if err != nil {
		return err
	}
	if err := s.catchUp(); err != nil {
		return err
	}
	if s.view.Scene == nil {
		s.showMenu()
	}
	for line, ok := early, early != ""; ; {
		if ok {
			if err := s.handle(line); err != nil {
				return err
			}
		}
		if err := s.catchUp(); err != nil {
			return err
		}
		var ended error
		if line, ok, ended = s.Console.poll(); !ok {
			if err := s.idle(ended); err != nil {
				return err
			}
		}
	}
}

// idle waits for more to do. At the end of input it waits only for held moves to be played and answered.
func (s *session) idle(ended error) error {
	if errors.Is(ended, ErrInterrupted) || ended != nil && len(s.held) == 0 && !s.awaiting {
		return ended
	}
	s.moved = false
	if err := s.Console.flush(prompt); err != nil {
		return err
	}
	select {
	case <-s.Console.ready:
	case <-s.ctx.Done():
	}
	return context.Cause(s.ctx)
}

// handle acts on a line. A refusal is told, and the session goes on.
func (s *session) handle(line string) error {
	if err := s.pace.Wait(s.ctx); err != nil {
		return context.Cause(s.ctx)
	}
	var err error
	text := trimmed(line)
	switch {
	case len(line) > MaxLine:
		err = lobby.TooLong.Refuse("That line is longer than %d bytes.", MaxLine)
	case text == "":
	case s.view.Scene == nil:
		err = s.choose(text)
	case strings.HasPrefix(text, "/"):
		err = s.command(text[1:])
	default:
		err = s.move(text)
	}
	if err = s.told(err); err != nil {
		return err
	}
	return s.Console.flushIfLarge()
}

func trimmed(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// told passes a refusal on to the visitor, and returns any other error.
func (s *session) told(err error) error {
	if refusal, ok := errors.AsType[engine.Refusal](err); ok && s.ctx.Err() == nil {
		refusal.Message = lobby.CleanText(refusal.Message) // it may quote what the client sent
		s.voice.refuse(refusal, s.view)
		return nil
	}
	return err
}

// catchUp tells every change in order, and plays held moves as their turns come.
func (s *session) catchUp() error {
	for {
		updates, err := s.Visitor.Updates()
		if err != nil {
			return err
		}
		wasInRoom := s.view.Scene != nil
		for _, update := range updates {
			s.follow(update)
			if err := s.Console.flushIfLarge(); err != nil {
				return err
			}
		}
		if wasInRoom && s.view.Scene == nil {
			if !s.browsing {
				return ErrQuit
			}
			s.showMenu()
		}
		if len(s.held) == 0 || !s.view.YourTurn() {
			return nil
		}
		move := s.held[0]
		s.held = s.held[1:]
		refusal := s.play(move, true)
		if err := s.told(refusal); err != nil {
			return err
		}
		if engine.CodeOf(refusal) == lobby.Storage {
			s.clearHeld() // or the next would be played in place of a move that was good
		}
	}
}

func (s *session) follow(update lobby.Update) {
	before := s.view
	s.voice.update(before, update)
	if update.Aside {
		return
	}
	s.view = update.View
	finished := s.view.Scene == nil || s.view.Over()
	if finished || before.Scene != nil && len(s.view.Moves) < len(before.Moves) {
		s.clearHeld()
	}
	if finished || s.view.YourTurn() {
		s.awaiting = false
	}
}

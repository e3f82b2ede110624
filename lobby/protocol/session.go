// Package protocol plays by lines: it reads moves and commands from any source of lines, and answers
// in JSON, or in any other Voice. docs/protocol.md describes both directions.
//
// Everything happens on the goroutine that calls Run, which is the only one to write.
package protocol

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/time/rate"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// The limits on input. Lines beyond the pace wait their turn.
const (
	MaxLine        = 4096 // bytes
	linesPerSecond = 100
	lineBurst      = 500
)

// ErrInterrupted ends the input at once, without waiting for held moves.
var ErrInterrupted = errors.New("interrupted")

var errQuit = errors.New("quit")

// Lines is a client's input, and the buffer of its output.
type Lines interface {
	// Poll returns the next line if there is one, or else why there will be no more.
	Poll() (line string, ok bool, ended error)
	// Ready delivers after there has been input, or a call of Wake.
	Ready() <-chan struct{}
	// Wake does not block.
	Wake()
	// Flush writes what has been printed. Unless the session is idle, it may wait for more.
	Flush(idle bool) error
}

// Voice is how a session tells its visitor things.
type Voice interface {
	// Update tells what has changed since the view before.
	Update(before room.View, update room.Update)
	Board(view room.View)
	// Page tells what has changed in a tournament since the page before, which may be of none.
	Page(before, page tournament.View)
	// Exercise shows a puzzle or a lesson. Before is nil at its start, and the same if the board was asked for.
	Exercise(before, now *lobby.Exercise)
	// Menu shows the menu, in full if it was asked for.
	Menu(asked bool)
	Report(report command.Report)
	Refuse(refusal engine.Refusal, view room.View)
}

// Config is what a session starts from.
type Config struct {
	*command.Session
	Lines     Lines
	Voice     Voice
	First     string // a line that was read before the session began
	HoldMoves bool   // a move out of turn waits for its turn
	Console   func(command.Console) error
}

type session struct {
	Config
	ctx  context.Context
	pace *rate.Limiter

	browsing bool            // the visitor has seen the menu, so leaving a room leads back to it
	held     []engine.Move   // sent ahead of their turn
	moved    bool            // a move has been read since the input last ran dry
	awaiting bool            // the answer to the last move is worth staying for
	exercise *lobby.Exercise // the last that was shown; it takes the input
	asked    bool            // the last line asked for a room
	intruder string          // the id of a game that has replaced the visitor's board unasked, until their next move
	askAgain time.Time       // when to repeat the state whose answer may have been refused for that
}

// Run talks to a visitor until they quit, their input ends or ctx does.
func Run(ctx context.Context, config Config) error {
	s := &session{Config: config, ctx: ctx, pace: rate.NewLimiter(linesPerSecond, lineBurst)}
	s.Input = s.record
	s.Meanwhile = func(report command.Report) {
		s.Voice.Report(report)
		_ = s.Lines.Flush(true) // a broken connection fails the next write too
	}
	s.Visitor.OnWake(s.Lines.Wake)
	err := s.run()
	if errors.Is(err, errQuit) || errors.Is(err, io.EOF) || errors.Is(err, ErrInterrupted) {
		return nil
	}
	return err
}

func (s *session) run() error {
	if err := s.catchUp(); err != nil {
		return err
	}
	if s.Analysis != nil {
		if err := s.told(s.openBoard()); err != nil {
			return err
		}
	} else if s.atMenu() {
		s.browsing = true
		s.Voice.Menu(true)
	}
	for line, ok := s.First, s.First != ""; ; {
		if ok {
			if err := s.handle(line); err != nil {
				return err
			}
		}
		if err := s.catchUp(); err != nil {
			return err
		}
		var ended error
		if line, ok, ended = s.Lines.Poll(); !ok {
			if err := s.idle(ended); err != nil {
				return err
			}
		}
	}
}

func (s *session) atMenu() bool {
	return s.View.Scene == nil && s.Tournament.Page == nil && s.exercise == nil
}

// idle waits for more to do. At the end of input it waits only for held moves to be played and answered.
func (s *session) idle(ended error) error {
	if errors.Is(ended, ErrInterrupted) || ended != nil && len(s.held) == 0 && !s.awaiting {
		return ended
	}
	s.moved = false
	if err := s.Lines.Flush(true); err != nil {
		return err
	}
	select {
	case <-s.Lines.Ready():
	case <-s.ctx.Done():
	}
	return context.Cause(s.ctx)
}

// Trim takes from a line what people and their editors leave around it, and narrows a full-width slash at its start.
func Trim(line string) string {
	line = strings.TrimSpace(strings.TrimLeftFunc(line, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cf) }))
	if rest, wide := strings.CutPrefix(line, "／"); wide {
		return "/" + rest
	}
	return line
}

// handle acts on a line. A refusal is told, and the session goes on.
func (s *session) handle(line string) error {
	if err := s.pace.Wait(s.ctx); err != nil {
		return context.Cause(s.ctx)
	}
	var err error
	named := s.Visitor.Profile().Name != "" // an analysis board opens without a name
	switch text := Trim(line); {
	case len(line) > MaxLine:
		err = refusal.TooLong.Refuse("That line is longer than %d bytes.", MaxLine)
	case text == "":
	case s.exercise != nil:
		s.Analysis = nil // a board that the exercise was started from
		err = s.solve(text)
	case s.Analysis != nil:
		err = s.do(command.ParseOnBoard(text))
	case s.atMenu():
		err = s.choose(text)
	case s.View.Scene == nil && isMove(text): // it was on its way when the game ended
		err = engine.GameOver.Refuse("You are not in a game just now.")
	case s.View.Scene == nil, s.Tournament.Page != nil && strings.HasPrefix(text, "/"):
		err = s.do(command.ParseInTournament(strings.TrimPrefix(text, "/"), s.View.Scene != nil))
	case strings.HasPrefix(text, "/"):
		err = s.do(command.ParseInRoom(text[1:]))
	case command.GoesAnywhere(text):
		err = s.do(command.ParseInRoom(text))
	default:
		err = s.move(text)
	}
	if err == nil && named && s.Visitor.Profile().Name == "" {
		return errQuit // the player has erased themselves
	}
	if err = s.told(err); err != nil {
		return err
	}
	return s.Lines.Flush(false)
}

// choose takes a number from the menu, or a command.
func (s *session) choose(text string) error {
	if number, err := strconv.Atoi(strings.Trim(engine.Retype(text), "/.")); err == nil {
		entries := command.NumberedMenu()
		if number < 1 || number > len(entries) {
			return refusal.UnknownCommand.Refuse("The menu's numbers run from 1 to %d.", len(entries))
		}
		text = entries[number-1].Name
	}
	return s.do(command.Parse(text))
}

func (s *session) do(call *command.Call, err error) error {
	if err != nil {
		return err
	}
	s.browsing = s.browsing || call.Command.Anywhere && call.Command.Entering() // a refusal on the way must not disconnect
	if call.Command.Action != "" {
		if err := s.checkMeant(); err != nil {
			return err
		}
	}
	result, err := call.Run(s.ctx, s.Session)
	if err != nil {
		return err
	}
	s.asked = call.Command.Entering()
	switch result := result.(type) {
	case command.Report:
		if call.Display.JSON {
			result = asJSON(result, s.Voice)
		}
		s.Voice.Report(result)
	case command.Analysis:
		return s.analyse(call, result)
	case command.Console:
		return s.Console(result)
	case command.Step:
		switch {
		case result == command.Quit:
			return errQuit
		case result == command.ShowBoard && s.exercise != nil:
			s.Voice.Exercise(s.exercise, s.exercise)
		case result == command.ShowBoard:
			s.intruder = ""
			s.Voice.Board(s.View)
		case result == command.ShowMenu && s.View.Scene == nil:
			s.Voice.Menu(true)
		case result == command.ShowMenu:
			s.browsing = true
		}
	}
	return nil
}

// told passes a refusal on to the visitor, and returns any other error.
func (s *session) told(err error) error {
	if refusal, ok := errors.AsType[engine.Refusal](err); ok && s.ctx.Err() == nil {
		refusal.Message = account.CleanText(refusal.Message) // it may quote what the client sent
		s.Voice.Refuse(refusal, s.View)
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
		wasAway := s.View.Scene != nil || s.Tournament.Page != nil
		studied := s.exercise != nil || s.Analysis != nil
		for _, update := range updates {
			s.follow(update)
			if err := s.Lines.Flush(false); err != nil {
				return err
			}
		}
		if s.followExercise(len(updates) > 0); wasAway && s.atMenu() {
			if !s.browsing {
				return errQuit
			}
			s.Voice.Menu(false)
		}
		s.noteIntruder(studied)
		if len(s.held) == 0 || !s.View.YourTurn() {
			return nil
		}
		move := s.held[0]
		s.held = s.held[1:]
		refused := s.play(move, true)
		if err := s.told(refused); err != nil {
			return err
		}
		if engine.CodeOf(refused) == refusal.Storage {
			s.clearHeld() // or the next would be played in place of a move that was good
		}
	}
}

func (s *session) follow(update room.Update) {
	before := s.View
	s.Voice.Update(before, update)
	if page := update.Page; page != nil {
		if page.Page != nil {
			s.Voice.Page(s.Tournament, *page)
		}
		if page.Page != nil && s.Tournament.Page == nil {
			s.Analysis = nil
		}
		s.Tournament, s.browsing = *page, true
	}
	if update.Aside {
		return
	}
	if s.View = update.View; s.View.Scene != nil {
		s.Analysis = nil
	}
	finished := s.View.Scene == nil || s.View.Over()
	if finished || before.Scene != nil && len(s.View.Moves) < len(before.Moves) {
		s.clearHeld()
	}
	if finished || s.View.YourTurn() {
		s.awaiting = false
	}
}

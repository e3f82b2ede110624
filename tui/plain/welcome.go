package plain

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// welcome names a first-time visitor and takes them where they wanted to go. It returns a line that is still to be handled, if any.
func (s *session) welcome() (early string, err error) {
	if s.Visitor.Profile().Name != "" {
		return "", nil
	}
	if early, err = s.askName(); err != nil {
		return "", err
	}
	s.voice.say("You are " + s.Visitor.Profile().Name + ".")
	return early, s.Visitor.Enter(s.ctx, s.Request)
}

// askName asks until a name will do. A script that does not expect the question gets a made-up one.
func (s *session) askName() (early string, err error) {
	suggested := s.Visitor.SuggestName()
	for {
		s.voice.say("Welcome to tictacssh. Type your name, or press Enter to be " + suggested + ".")
		line, err := s.Console.next()
		switch {
		case errors.Is(err, io.EOF) && !s.Console.pty, s.meantForTheGame(trimmed(line)):
			return line, s.Visitor.Use("", "")
		case err != nil:
			return "", err
		}
		if err = s.Visitor.Keep(cmp.Or(trimmed(line), suggested), ""); err == nil {
			return "", nil
		}
		if err := s.told(err); err != nil {
			return "", err
		}
	}
}

var menuCommand = regexp.MustCompile(`^(new|join|room|quick|watch|bot|local|resume|classic|rooms|leaderboard|history|replay|whoami|name|link|help|quit)( |$)`)

// meantForTheGame reports whether an answer is a /command or, in a pipe, a move or a line for the menu. The board is not
// known before joining, so a move that is off this one counts too.
func (s *session) meantForTheGame(answer string) bool {
	_, err := engine.Standard.Parse(engine.Classic.Variant(), answer)
	forTheMenu := s.Request.Way == lobby.Return && menuCommand.MatchString(answer)
	return strings.HasPrefix(answer, "/") || !s.Console.pty && (forTheMenu || engine.CodeOf(err) != engine.BadMove)
}

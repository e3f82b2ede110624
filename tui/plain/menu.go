package plain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// welcome asks a first-time visitor for a name and takes them where they wanted to go. If the
// answer is plainly a move or a command, it is returned to be handled as one.
func (s *session) welcome() (early string, err error) {
	if s.Visitor.Profile().Name != "" {
		return "", nil
	}
	suggested := s.Visitor.SuggestName()
	for named := false; !named; {
		s.voice.say("Welcome to tictacssh. Type your name, or press Enter to be " + suggested + ".")
		answer, err := s.Console.next()
		if err != nil {
			return "", err
		}
		answer = strings.TrimSpace(strings.TrimPrefix(answer, "\ufeff"))
		_, notMove := engine.Standard.Parse(s.Request.Variant, answer)
		if strings.HasPrefix(answer, "/") || notMove == nil && !s.Console.pty {
			early, err = answer, s.Visitor.Use("", "")
		} else {
			err = s.Visitor.Keep(cmp.Or(answer, suggested), "")
		}
		named = err == nil
		if err := s.told(err); err != nil {
			return "", err
		}
	}
	s.voice.say("You are " + s.Visitor.Profile().Name + ".")
	return early, s.Visitor.Enter(s.ctx, s.Request)
}

// choices are the numbered entries of the menu. Each is a command that could be typed instead.
var choices = []struct{ command, label string }{
	{"new", "Play a friend"},
	{"bot", "Play the computer"},
	{"quick", "Quick match with anyone"},
	{"local", "Two at one keyboard"},
	{"rooms", "Public games"},
	{"leaderboard", "Leaderboard"},
	{"history", "Your finished games"},
	{"help", "Every command and option"},
	{"quit", "Quit"},
}

func (s *session) showMenu() {
	s.browsing = true
	if s.JSON {
		return
	}
	s.Visitor.Browse(true) // to be counted as online
	s.Visitor.Browse(false)
	hall := s.Visitor.Hall()
	lines := []string{fmt.Sprintf("Menu. You are %s. %d online, %s.", s.Visitor.Profile().Name, hall.Online, lobby.Count(hall.Public, "public game"))}
	if s.MOTD != "" {
		lines = append(lines, s.MOTD)
	}
	for _, game := range s.Visitor.Games() {
		lines = append(lines, game.Standing()+". Type: resume "+game.Code)
	}
	for i, choice := range choices {
		lines = append(lines, fmt.Sprintf("%d. %s (%s)", i+1, choice.label, choice.command))
	}
	s.voice.say(strings.Join(append(lines, "Type a number, or a command such as: join CODE, bot hard --game ultimate, classic toss."), "\n"))
}

func (s *session) choose(text string) error {
	text = strings.TrimPrefix(text, "/")
	if number, err := strconv.Atoi(strings.TrimSuffix(text, ".")); err == nil {
		if number < 1 || number > len(choices) {
			return lobby.UnknownCommand.Refuse("The menu's numbers run from 1 to %d.", len(choices))
		}
		text = choices[number-1].command
	}
	switch strings.ToLower(text) {
	case "quit", "exit", "q":
		return ErrQuit
	case "menu":
		s.showMenu()
		return nil
	}
	return s.Command(text)
}

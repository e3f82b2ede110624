package plain

import (
	"fmt"
	"strconv"
	"strings"

	"tictacssh/lobby"
)

// choices are the numbered entries of the menu. Each is a command that could be typed instead.
var choices = []struct {
	command, label string
	way            lobby.Way // set for a game, which takes the options that the menu was opened with
}{
	{"new", "Play a friend", lobby.Open},
	{"bot", "Play the computer", lobby.Computer},
	{"quick", "Quick match with anyone", lobby.Quick},
	{"local", "Two at one keyboard", lobby.Local},
	{command: "rooms", label: "Public games"},
	{command: "leaderboard", label: "Leaderboard"},
	{command: "history", label: "Your finished games"},
	{command: "help", label: "Every command and option"},
	{command: "quit", label: "Quit"},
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
	if s.choicesRead {
		s.voice.say(strings.Join(append(lines, "Type a number or a command, or menu to list the choices again."), "\n"))
		return
	}
	s.choicesRead = true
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
		choice := choices[number-1]
		if choice.way != lobby.Return {
			return s.Visitor.Enter(s.ctx, s.Request.FromMenu(choice.way))
		}
		text = choice.command
	}
	switch strings.ToLower(text) {
	case "quit", "exit", "q":
		return ErrQuit
	case "menu":
		s.choicesRead = false
		s.showMenu()
		return nil
	}
	if err := s.Command(text); err != nil || s.Visitor.Profile().Name != "" {
		return err
	}
	return ErrQuit // the player has erased themselves
}

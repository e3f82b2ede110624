package plain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// command is a line that starts with a slash, in a room.
type command struct {
	name, argument, help string
	run                  func(s *session, argument string) error
}

func action(a match.Action, help string) command {
	return command{name: string(a), help: help, run: func(s *session, _ string) error { return s.Visitor.Do(a) }}
}

func plainly(name, help string, run func(*session) error) command {
	return command{name: name, help: help, run: func(s *session, _ string) error { return run(s) }}
}

func commands() []command {
	return []command{
		{"say", " TEXT", "chat", func(s *session, text string) error { return s.Visitor.Say(text) }},
		plainly("board", "show the board and the clocks", (*session).showBoard),
		plainly("cells", "say in words where the marks are", (*session).showCells),
		action(match.Draw, "offer or accept a draw"),
		action(match.Undo, "ask for or allow a takeback"),
		action(match.Decline, "decline an offer"),
		action(match.Resign, "give the game up"),
		action(match.Claim, "claim a game that the opponent has left"),
		action(lobby.Rematch, "offer or accept a rematch"),
		action(lobby.Cancel, "withdraw an invite"),
		plainly("hint", "get a good move, against the computer", (*session).showHint),
		plainly("review", "find the move that decided a finished game", (*session).showReview),
		plainly("bot", "play the computer instead of waiting", (*session).playComputer),
		plainly("invite", "show the invite, and your own way back", (*session).showInvite),
		plainly("mute", "mute chat, or unmute it", (*session).toggleMute),
		plainly("rules", "explain the game", (*session).showRules),
		plainly("menu", "go to the menu; your seat is kept", (*session).toMenu),
		plainly("help", "show this list", (*session).showHelp),
		plainly("quit", "disconnect; your seat is kept", func(*session) error { return ErrQuit }),
	}
}

// commandNamed returns the command with a name, or else the one with the most similar name.
func commandNamed(name string) (command, bool) {
	name = strings.ToLower(name[:min(len(name), 20)])
	nearest := slices.MinFunc(commands(), func(a, b command) int {
		return levenshtein.ComputeDistance(name, a.name) - levenshtein.ComputeDistance(name, b.name)
	})
	return nearest, nearest.name == name
}

func (s *session) command(line string) error {
	name, argument, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	found, exact := commandNamed(name)
	switch {
	case !exact:
		return lobby.UnknownCommand.Refuse("There is no command %.20q. Did you mean /%s? /help lists them all.", "/"+name, found.name)
	case argument != "" && found.argument == "":
		return lobby.UnknownCommand.Refuse("/%s takes nothing after it.", found.name)
	}
	return found.run(s, argument)
}

func (s *session) showHelp() error {
	lines := []string{"To move, type " + engine.Standard.Describe(s.view.Variant) + "."}
	for _, c := range commands() {
		lines = append(lines, fmt.Sprintf("/%s%s: %s.", c.name, c.argument, c.help))
	}
	s.voice.say(strings.Join(lines, "\n"))
	return nil
}

func (s *session) showRules() error {
	s.voice.say(s.view.Describe() + ". " + strings.Join(s.view.Variant.Game.Rules(), " "))
	return nil
}

func (s *session) showBoard() error {
	s.voice.board(s.view)
	return nil
}

func (s *session) showCells() error {
	if s.view.Waiting() {
		return s.showBoard()
	}
	s.voice.say(cellsText(s.view.Position, marksOf(s.view)))
	return nil
}

func (s *session) showHint() error {
	advice, err := s.Visitor.Hint(s.ctx)
	if err == nil {
		s.voice.hint(s.view.Variant.CellName(advice.Move))
	}
	return err
}

func (s *session) showReview() error {
	if !s.view.Over() {
		return match.NotNow.Refuse("A game can be reviewed once it is over.")
	}
	game, err := s.Visitor.Replay(s.ctx, s.view.GameID)
	if err != nil {
		return err
	}
	review, err := s.Visitor.Review(s.ctx, &game)
	if err == nil {
		s.voice.say(review.Text)
	}
	return err
}

func (s *session) playComputer() error {
	if !s.view.Waiting() || !s.view.Seated {
		return match.NotNow.Refuse("/bot is for while you wait for an opponent. Otherwise use /menu first.")
	}
	return s.Visitor.Enter(s.ctx, s.view.InsteadComputer(s.Request.Options))
}

func (s *session) showInvite() error {
	s.voice.say(inviteText(s.view, s.Visitor.Invite(s.view.Code)) + "\nYour own way back: " + s.Visitor.Comeback())
	return nil
}

func (s *session) toggleMute() error {
	muted := !s.Visitor.Profile().Settings.MuteChat
	if err := s.Visitor.Switch(lobby.MuteChat, muted); err != nil {
		return err
	}
	s.voice.say(map[bool]string{true: "Chat is muted, until you type /mute again.", false: "Chat is on."}[muted])
	return nil
}

func (s *session) toMenu() error {
	s.browsing = true
	s.Visitor.Leave()
	return nil
}

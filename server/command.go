package server

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// display is the options that any command takes.
type display struct {
	Name    string `placeholder:"NAME" help:"your name, without being asked"`
	Mark    string `placeholder:"A-Z" help:"your mark"`
	Plain   bool   `help:"line mode, for screen readers"`
	JSON    bool   `help:"JSON lines, for programs"`
	ASCII   bool   `help:"draw with ASCII only"`
	NoColor bool   `help:"draw without colour"`
}

// grammar is every command that can follow ssh. A new one is a field and a run method.
type grammar struct {
	Display display `embed:""`

	Menu        menuCommand        `cmd:"" help:"the menu, with options for your next game"`
	New         newCommand         `cmd:"" help:"open a room and get its invite"`
	Join        joinCommand        `cmd:"" help:"take a seat in a room, or watch if it is full"`
	Room        roomCommand        `cmd:"" help:"meet by a name that you both agreed on"`
	Quick       quickCommand       `cmd:"" help:"play whoever wants the same game"`
	Watch       watchCommand       `cmd:"" help:"watch a game"`
	Bot         botCommand         `cmd:"" help:"play the computer: easy, medium or hard"`
	Local       localCommand       `cmd:"" help:"two players at one keyboard"`
	Resume      resumeCommand      `cmd:"" help:"return to an unfinished game"`
	Classic     classicCommand     `cmd:"" help:"a classic console: toss, coords or fields"`
	Rooms       roomsCommand       `cmd:"" help:"list the public games"`
	Leaderboard leaderboardCommand `cmd:"" help:"list the best players of a game"`
	History     historyCommand     `cmd:"" help:"list your finished games"`
	Replay      replayCommand      `cmd:"" help:"show a finished game, with a review"`
	Whoami      whoamiCommand      `cmd:"" help:"show what the server knows of you"`
	Rename      nameCommand        `cmd:"" name:"name" help:"change your name"`
	Set         setCommand         `cmd:"" help:"keep a choice: mark A-Z|none, or plain, ascii, no-color or mute on|off"`
	Link        linkCommand        `cmd:"" help:"add another key to this player"`
	Forget      forgetCommand      `cmd:"" help:"erase this player for good"`
	Help        helpCommand        `cmd:"" help:"show this list"`
	Admin       adminCommand       `cmd:"" help:"for the server's administrators"`
}

type runner interface {
	run(*session) error
}

// command is a parsed command line.
type command struct {
	runner
	display display
}

func newParser(target *grammar) *kong.Kong {
	// The grammar is fixed, so only a test can fail here. With no help flag and no exit, a client cannot end the process.
	return kong.Must(target, kong.Name("ssh"), kong.NoDefaultHelp(), kong.Exit(func(int) {}), kong.Writers(io.Discard, io.Discard))
}

var otherProgram = regexp.MustCompile(`^\s*(scp|sftp|rsync|git-[a-z-]+)(\s|$)|\b(mosh)-server\b`)

func parseCommand(line string) (command, error) {
	if len(line) > maxCommand {
		return command{}, lobby.TooLong.Refuse("A command can have at most %d bytes.", maxCommand)
	}
	if other := otherProgram.FindStringSubmatch(line); other != nil {
		return command{}, lobby.UnknownCommand.Refuse("This is a game server, which %s cannot use. Connect with plain ssh to play.", other[1]+other[3])
	}
	words := splitWords(line)
	switch {
	case len(words) == 0:
		return command{runner: landingCommand{}}, nil
	case slices.Contains(words, "--help") || slices.Contains(words, "-h"):
		return command{runner: &helpCommand{}}, nil
	}
	parsed, err := parseWords(joinTexts(words))
	if err == nil {
		return parsed, nil
	}
	if parsed, err := parseWords(words); err == nil {
		return parsed, nil
	}
	if strings.HasPrefix(words[0], "-") {
		// Options alone, as after an invite.
		if parsed, err = parseWords(joinTexts(append([]string{"menu"}, words...))); err == nil {
			parsed.runner = landingCommand{parsed.runner.(*menuCommand).Flags}
			return parsed, nil
		}
	}
	return command{display: display{JSON: slices.Contains(words, "--json")}}, err
}

func parseWords(words []string) (command, error) {
	var g grammar
	parsed, err := newParser(&g).Parse(words)
	if err != nil {
		code, text := engine.BadOption, strings.TrimSuffix(lobby.CleanText(err.Error()), "?")
		if rest, unknown := strings.CutPrefix(text, "unexpected argument "+words[0]); unknown {
			code, text = lobby.UnknownCommand, "there is no command "+lobby.CleanText(words[0])+rest
		}
		stop := "."
		if strings.Contains(text, "did you mean") {
			stop = "?"
		}
		return command{}, code.Refuse("%s%s%s The help command lists them all.", strings.ToUpper(text[:1]), text[1:], stop)
	}
	selected := parsed.Selected()
	run := selected.Target.Addr().Interface().(runner)
	if selected.Parent.Name == "admin" {
		run = asAdmin{run, selected.Name}
	}
	return command{run, g.Display}, nil
}

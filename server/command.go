package server

import (
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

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
	Set         setCommand         `cmd:"" help:"keep: mark A-Z|none, or plain|ascii|no-color|mute on|off"`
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

func newParser[T grammar | display](target *T, more ...kong.Option) *kong.Kong {
	// The grammar is fixed, so only a test can fail here. With no help flag and no exit, a client cannot end the process.
	return kong.Must(target, append(more, kong.Name("ssh"), kong.NoDefaultHelp(), kong.Exit(func(int) {}), kong.Writers(io.Discard, io.Discard))...)
}

// outline is the grammar's tree, to be read and never parsed into.
var outline = sync.OnceValue(func() *kong.Node { return newParser(&grammar{}).Model.Node })

// flagsOf returns the flags that a command takes. Kong's AllFlags would write to the outline, which sessions share.
func flagsOf(command *kong.Node) []*kong.Flag { return slices.Concat(outline().Flags, command.Flags) }

// options returns every flag of the grammar, once each.
var options = sync.OnceValue(func() (all []*kong.Flag) {
	for _, command := range outline().Leaves(false) {
		for _, flag := range flagsOf(command) {
			if !slices.ContainsFunc(all, func(listed *kong.Flag) bool { return listed.Name == flag.Name }) {
				all = append(all, flag)
			}
		}
	}
	return all
})

func option(name string) *kong.Flag {
	all := options()
	if at := slices.IndexFunc(all, func(flag *kong.Flag) bool { return "--"+flag.Name == name }); at >= 0 {
		return all[at]
	}
	return nil
}

func isCommand(word string) bool {
	return slices.ContainsFunc(outline().Children, func(command *kong.Node) bool { return strings.EqualFold(command.Name, word) })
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
	case !strings.HasPrefix(words[0], "--"):
		return parseLoosely(words)
	}
	for at := 1; at < len(words); at++ {
		// In --game classic, the second word is a value and no command.
		if flag := option(words[at-1]); isCommand(words[at]) && (flag == nil || flag.IsBool()) {
			if words[at] = strings.ToLower(words[at]); words[at] == "admin" {
				return parseLoosely(slices.Concat(words[at:at+1], words[:at], words[at+1:])) // at the end, they could become part of an announcement
			}
			return parseLoosely(slices.Concat(words[at:], words[:at]))
		}
	}
	// Options alone, as after an invite.
	parsed, err := parseLoosely(append([]string{"menu"}, words...))
	if menu, ok := parsed.runner.(*menuCommand); ok {
		parsed.runner = landingCommand{menu.Flags}
	}
	return parsed, err
}

// parseLoosely reads the words after --name as one name, unless the command needs some of them.
func parseLoosely(words []string) (command, error) {
	parsed, err := parseWords(joinTexts(words))
	if err == nil {
		return parsed, nil
	}
	if parsed, err := parseWords(words); err == nil {
		return parsed, nil
	}
	return command{display: display{JSON: slices.Contains(words, "--json")}}, err
}

// parseWords gives kong only the command that is named, since building the whole grammar costs more than an SSH handshake.
func parseWords(words []string) (command, error) {
	at := slices.IndexFunc(outline().Children, func(command *kong.Node) bool { return command.Name == words[0] })
	if at < 0 {
		return command{}, explainWord(outline(), words[0])
	}
	var common display
	named := outline().Children[at]
	parser := newParser(&common, kong.DynamicCommand(named.Name, named.Help, "", reflect.New(named.Target.Type()).Interface()))
	parsed, err := parser.Parse(words)
	if err != nil {
		return command{}, explain(err)
	}
	selected := parsed.Selected()
	run := selected.Target.Addr().Interface().(runner)
	if selected.Parent.Name == "admin" {
		run = asAdmin{run, selected.Name}
	}
	return command{run, common}, nil
}

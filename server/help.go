package server

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tictacssh/engine"
	"tictacssh/tui/plain"
)

// helpCommand has one page, whatever topic is asked for.
type helpCommand struct {
	Topic []string `arg:"" optional:"" hidden:""`
}

// run lists the grammar itself, so that the help cannot fall behind it.
func (*helpCommand) run(se *session) error {
	var commands, flags, games [][]string
	var shown []*kong.Flag
	for _, command := range outline().Leaves(false) {
		if command.Parent == outline() || se.server.access.admin(se.key) {
			commands = append(commands, []string{"", usage(command), command.Help})
			shown = append(shown, flagsOf(command)...)
		}
	}
	for _, flag := range options() {
		if slices.Contains(shown, flag) {
			flags = append(flags, []string{"", flagUsage(flag), flag.Help})
		}
	}
	for _, game := range engine.Presets() {
		games = append(games, []string{"", string(game), game.Summary()})
	}
	connect := se.door().Command("")
	return se.report().Say("For the menu:  %s\nFor a command: %s bot hard --game ultimate\n\nCommands:\n%s\n\nOptions, where they apply:\n%s\n\nGames:\n%s",
		connect, strings.Replace(connect, "ssh", "ssh -t", 1), plain.Table(commands), plain.Table(flags), plain.Table(games))
}

func usage(command *kong.Node) string {
	words := []string{command.Path()}
	for _, argument := range command.Positional {
		if name := strings.ToUpper(argument.Name); argument.Required {
			words = append(words, name)
		} else if !argument.Tag.Hidden {
			words = append(words, "["+name+"]")
		}
	}
	return strings.Join(words, " ")
}

func flagUsage(flag *kong.Flag) string {
	return strings.TrimSpace("--" + flag.Name + " " + flag.PlaceHolder)
}

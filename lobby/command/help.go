package command

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/wording"
)

var generalCommands = []Command{
	{Name: "help", Args: "[TOPIC...]", Help: "show this list", Entry: Entry{13, "", "Every command and option", true}, run: help},
	{Name: "quit", Aliases: []string{"exit", "q"}, Help: "disconnect", Entry: Entry{14, "q", "Quit", true}, run: quit},
	{Name: "tournament", Entry: Entry{4, "v", "Tournaments", false}, Anywhere: true, leads: Tournaments},
	{Name: "admin", leads: Admin},
}

func quit(*Call) (Result, error) { return Quit, nil }

// help has one page, whatever topic is asked for.
func help(c *Call) (Result, error) {
	shown := slices.Concat(All(Outside), All(Tournaments))
	if c.IsAdmin() {
		shown = append(shown, All(Admin)...)
	}
	var commands, options, games [][]string
	for _, command := range shown {
		if command.run != nil {
			commands = append(commands, []string{"", command.usage(), command.Help})
		}
	}
	for _, option := range optionsOf(shown...) {
		options = append(options, []string{"", option.usage(), option.Help})
	}
	for _, game := range engine.Presets() {
		games = append(games, []string{"", string(game), game.Summary()})
	}
	return notice("For the menu:  %s\nFor a command: %s\n\nCommands:\n%s\n\nOptions, where they apply:\n%s\n\nChoices to set:\n%s\n\nGames:\n%s",
		c.Transport.Command("", false), c.Transport.Command("bot hard --game ultimate", true),
		wording.Table(commands), wording.Table(options), wording.Table(choices), wording.Table(games))
}

func usages(scope Scope) (lines []string) {
	for _, command := range All(scope) {
		lines = append(lines, fmt.Sprintf("%s: %s.", command.usage(), command.Help))
	}
	return lines
}

// helpAtBoard is the help of a scope in which moves are typed, with a remark on those.
func helpAtBoard(scope Scope, v engine.Variant, remark string) string {
	return strings.Join(append([]string{"To move, type " + engine.Standard.Describe(v) + "." + remark}, usages(scope)...), "\n")
}

package server

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// Kong tells its kinds of failure apart only in their text.
var (
	strayWord   = regexp.MustCompile(`(?s)^unexpected argument (.*?)(?:, did you mean .*)?$`)
	unknownFlag = regexp.MustCompile(`^unknown flag (-[^\s,]*)`)
	badValue    = regexp.MustCompile(`^(--[a-z-]+): `)
)

// explain words a parser's complaint for a player: the cause, and what to type instead.
func explain(err error) error {
	command := outline()
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context != nil && failure.Context.Selected() != nil {
		command = failure.Context.Selected()
	}
	if stray := strayWord.FindStringSubmatch(err.Error()); stray != nil {
		return explainWord(command, stray[1])
	}
	if unknown := unknownFlag.FindStringSubmatch(err.Error()); unknown != nil {
		return explainFlag(command, unknown[1])
	}
	if bad := badValue.FindStringSubmatch(err.Error()); bad != nil && option(bad[1]) != nil {
		switch flag := option(bad[1]); {
		case flag.IsBool():
			return engine.BadOption.Refuse("%s takes no value.", bad[1])
		case flag.PlaceHolder == "N":
			return engine.BadOption.Refuse("%s needs a whole number from 1, as in %[1]s 3.", bad[1])
		default:
			return engine.BadOption.Refuse("%s needs a value: %s.", bad[1], flagUsage(flag))
		}
	}
	if !command.Leaf() {
		return engine.BadOption.Refuse("Name one of these commands: %s.", strings.Join(subcommands(command), ", "))
	}
	return engine.BadOption.Refuse("Something is missing. The command is: %s (%s).", usage(command), command.Help)
}

func explainWord(command *kong.Node, word string) error {
	if !command.Leaf() {
		return lobby.UnknownCommand.Refuse("There is no command %.30q. %s", word, suggest(word, subcommands(command)))
	}
	takesGame := slices.ContainsFunc(command.Flags, func(flag *kong.Flag) bool { return flag.Name == "game" })
	if game, err := engine.ParseGame(word); err == nil && takesGame {
		return engine.BadOption.Refuse("To choose a game, write --game %s.", game)
	}
	return engine.BadOption.Refuse("%.30q does not belong here. The command is: %s.", word, usage(command))
}

func explainFlag(command *kong.Node, name string) error {
	if option(name) != nil {
		return engine.BadOption.Refuse("%s does not apply to %s. Leave it out.", name, command.Path())
	}
	var names []string
	for _, flag := range flagsOf(command) {
		names = append(names, "--"+flag.Name)
	}
	return engine.BadOption.Refuse("There is no option %.30q. %s", name, suggest(name, names))
}

func subcommands(command *kong.Node) (names []string) {
	for _, child := range command.Children {
		names = append(names, child.Name)
	}
	return names
}

// suggest names the choice that was most likely meant, or else where to find them all.
func suggest(typed string, choices []string) string {
	letters := len(strings.TrimLeft(typed, "-"))
	distance := func(choice string) int {
		if letters >= 3 && strings.HasPrefix(choice, typed) || slices.Equal(slices.Sorted(slices.Values([]rune(choice))), slices.Sorted(slices.Values([]rune(typed)))) {
			return 1 // cut short, or with letters swapped
		}
		return levenshtein.ComputeDistance(typed, choice)
	}
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= min(2, (letters-1)/2) {
		return "Did you mean " + nearest + "?"
	}
	return "The help command lists them all."
}

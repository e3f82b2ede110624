package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/refusal"
)

// MaxLength is the most bytes in a command line.
const MaxLength = 1024

// IsCommand reports whether a line is meant as a command rather than as a name, such as "Link" or "New Kid".
func IsCommand(line string) bool {
	words := splitWords(line)
	return len(words) > 0 && Find(Outside, words[0]) != nil && (words[0] == strings.ToLower(words[0]) || len(words) > 2)
}

// Parse reads a line given outside a room. Even after a refusal, the call's Display says whether JSON was asked for.
func Parse(line string) (*Call, error) {
	if len(line) > MaxLength {
		return new(Call), refusal.TooLong.Refuse("A command can have at most %d bytes.", MaxLength)
	}
	words := splitWords(line)
	// Free text first takes all the words that follow it, and then only one, in case the command needs the rest.
	call, err := parseWords(words, true)
	if err != nil {
		if call, retried := parseWords(words, false); retried == nil {
			return call, nil
		}
		return &Call{Display: Display{JSON: slices.Contains(words, jsonOption.Name)}}, err
	}
	return call, nil
}

func parseWords(words []string, greedy bool) (*Call, error) {
	c := &Call{values: map[*Option]string{}}
	before, after, err := c.findCommand(words)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(c.take(before, greedy), c.take(after, greedy), c.checkArgs()); err != nil {
		return nil, err
	}
	c.Display = Display{Plain: c.has(plainOption), JSON: c.has(jsonOption), ASCII: c.has(asciiOption), NoColor: c.has(noColorOption)}
	return c, nil
}

// findCommand sets the call's command, and returns the words on either side of its name.
func (c *Call) findCommand(words []string) (before, after []string, err error) {
	if slices.Contains(words, "--help") {
		c.Command = Find(Outside, "help")
		return nil, nil, nil
	}
	at := 0
	if len(words) == 0 || strings.HasPrefix(words[0], "--") {
		for at = 1; at < len(words); at++ {
			// In --game classic, the second word is a value and no command.
			if option := findOption(words[at-1], table...); Find(Outside, words[at]) != nil && (option == nil || option.Value == "") {
				break
			}
		}
		if at >= len(words) {
			c.Command = &landing
			return words, nil, nil
		}
	}
	if c.Command, err = lookUp(Outside, strings.TrimPrefix(engine.Retype(words[at]), "/")); err != nil || c.Command.run != nil {
		return words[:at], words[at+1:], err
	}
	if at+1 == len(words) || strings.HasPrefix(words[at+1], "--") {
		return nil, nil, engine.BadOption.Refuse("Name one of these commands: %s.", strings.Join(namesIn(c.Command.leads), ", "))
	}
	c.Command, err = lookUp(c.Command.leads, words[at+1])
	return words[:at], words[at+2:], err
}

func lookUp(scope Scope, name string) (*Command, error) {
	if found := Find(scope, name); found != nil {
		return found, nil
	}
	name = strings.ToLower(engine.Retype(name))
	return nil, refusal.UnknownCommand.Refuse("There is no command %.30q. %s", name, suggest(name, namesIn(scope)))
}

// take sorts words into options and arguments.
func (c *Call) take(words []string, greedy bool) error {
	for len(words) > 0 {
		word, rest := c.Command.read(words[0]), words[1:]
		switch {
		case word == "--" && len(c.args) == 0:
			c.args, rest = rest, nil
		case len(word) < 2 || word[0] != '-' || c.Command.Args == "TEXT..." && len(c.args) > 0:
			c.args = append(c.args, word)
		default:
			_, value, joined := strings.Cut(words[0], "=")
			name, _, _ := strings.Cut(word, "=")
			option := findOption(name, c.Command)
			if option == nil {
				return c.refuseOption(name)
			}
			given := joined
			for len(rest) > 0 && !strings.HasPrefix(rest[0], "--") && option.Value != "" && (!given || greedy && option.words && !c.wants(rest[0])) {
				value, rest, given = strings.TrimPrefix(value+" "+rest[0], " "), rest[1:], true
			}
			if !option.words {
				value = engine.Retype(value)
			}
			if err := option.check(value, given); err != nil {
				return err
			}
			c.values[option] = value
		}
		words = rest
	}
	return nil
}

// wants reports whether a word that follows free text is the command's own, as a level is.
func (c *Call) wants(word string) bool {
	level, err := bot.ParseLevel(engine.Retype(word))
	return c.Command.Args == "[LEVEL]" && err == nil && len(level) > 1 && len(word) > 1 // a digit may be part of a name
}

func (o *Option) check(value string, given bool) error {
	_, err := strconv.Atoi(value)
	switch {
	case o.Value == "" && given:
		return engine.BadOption.Refuse("%s takes no value.", o.Name)
	case o.Value == "N" && err != nil:
		return engine.BadOption.Refuse("%s needs a whole number from 1, as in %[1]s 3.", o.Name)
	case o.Value != "" && !given:
		return engine.BadOption.Refuse("%s needs a value: %s.", o.Name, o.usage())
	}
	return nil
}

func (c *Call) refuseOption(name string) error {
	if findOption(name, table...) != nil {
		return engine.BadOption.Refuse("%s does not apply to %s. Leave it out.", name, c.Command.path())
	}
	var names []string
	for _, option := range optionsOf(c.Command) {
		names = append(names, option.Name)
	}
	return engine.BadOption.Refuse("There is no option %.30q. %s", name, suggest("--"+strings.TrimLeft(name, "-"), names))
}

// checkArgs holds the arguments to the command's form, and joins the words of the last.
func (c *Call) checkArgs() error {
	command, form := c.Command, strings.Fields(c.Command.Args)
	switch {
	case len(c.args) < len(form)-strings.Count(command.Args, "["):
		return engine.BadOption.Refuse("Something is missing. The command is: %s (%s).", command.usage(), command.Help)
	case len(c.args) <= len(form):
		return nil
	case strings.Contains(command.Args, "..."):
		c.args = append(c.args[:len(form)-1:len(form)-1], strings.Join(c.args[len(form)-1:], " "))
		return nil
	}
	stray := c.args[len(form)]
	if game, err := engine.ParseGame(stray); err == nil && slices.Contains(command.Options, gameOption) {
		return engine.BadOption.Refuse("To choose a game, write --game %s.", game)
	}
	return engine.BadOption.Refuse("%.30q does not belong here. The command is: %s.", stray, command.usage())
}

// GoesAnywhere reports whether a line starts with a command from outside that a room takes too.
func GoesAnywhere(line string) bool {
	name, _, _ := strings.Cut(engine.Retype(line), " ")
	found := Find(Outside, name)
	return found != nil && found.Anywhere
}

// ParseInRoom reads a line given in a room, without its slash.
func ParseInRoom(line string) (*Call, error) { return parseIn(InRoom, line) }

func parseIn(scope Scope, line string) (*Call, error) {
	name, text, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	name = engine.Retype(name)
	found := Find(scope, name)
	switch {
	case GoesAnywhere(name) && (found == nil || text != ""):
		return Parse(line)
	case found != nil && found.Options != nil:
		call := &Call{Command: found, values: map[*Option]string{}}
		return call, cmp.Or(call.take(splitWords(line)[1:], false), call.checkArgs())
	case found == nil:
		return nil, refusal.UnknownCommand.Refuse("There is no command %.20q. Did you mean /%s? /help lists them all.",
			"/"+name, nearest(strings.ToLower(name[:min(len(name), 20)]), namesIn(scope)))
	case text != "" && found.Args == "":
		return nil, refusal.UnknownCommand.Refuse("%s takes nothing after it.", found.path())
	}
	return &Call{Command: found, args: []string{text}}, nil
}

func namesIn(scope Scope) (names []string) {
	for _, c := range All(scope) {
		names = append(names, c.Name)
	}
	return names
}

func distance(typed, choice string) int {
	sorted := func(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
	if len(strings.TrimLeft(typed, "-")) >= 3 && strings.HasPrefix(choice, typed) || slices.Equal(sorted(choice), sorted(typed)) {
		return 1 // cut short, or with letters swapped
	}
	return levenshtein.ComputeDistance(typed, choice)
}

func nearest(typed string, choices []string) string {
	return slices.MinFunc(choices, func(a, b string) int { return distance(typed, a) - distance(typed, b) })
}

// suggest names the choice that was most likely meant, or else where to find them all.
func suggest(typed string, choices []string) string {
	if meant := nearest(typed, choices); distance(typed, meant) <= min(2, (len(strings.TrimLeft(typed, "-"))-1)/2) {
		return "Did you mean " + meant + "?"
	}
	return "The help command lists them all."
}

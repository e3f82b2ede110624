package command

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
)

// Option is a word that starts with two hyphens.
type Option struct {
	Name  string
	Value string // as help shows it; empty for a switch, and "N" for a number
	Help  string
	words bool // its value is free text, whose quotes a shell may have removed
}

var (
	nameOption    = &Option{Name: "--name", Value: "NAME", Help: "your name, without being asked", words: true}
	markOption    = &Option{Name: "--mark", Value: "A-Z", Help: "your mark"}
	plainOption   = &Option{Name: "--plain", Help: "line mode, for screen readers"}
	jsonOption    = &Option{Name: "--json", Help: "JSON lines, for programs"}
	asciiOption   = &Option{Name: "--ascii", Help: "draw with ASCII only"}
	noColorOption = &Option{Name: "--no-color", Help: "draw without colour"}
	gameOption    = &Option{Name: "--game", Value: "GAME", Help: "which game to play or list"}
	sizeOption    = &Option{Name: "--size", Value: "4x4", Help: "a custom board, with sides from 3 to 19"}
	lineOption    = &Option{Name: "--line", Value: "N", Help: "how many in a row win on a custom board"}
	clockOption   = &Option{Name: "--clock", Value: "3+2", Help: "minutes + seconds a move; or days, as in 3d; or none"}
	bestOfOption  = &Option{Name: "--best-of", Value: "N", Help: "play a match of that many games"}
	casualOption  = &Option{Name: "--casual", Help: "do not rate the game"}
	firstOption   = &Option{Name: "--first", Value: "toss|me|them", Help: "who starts"}
	publicOption  = &Option{Name: "--public", Help: "list the room for anyone to join or watch"}
	pageOption    = &Option{Name: "--page", Value: "N", Help: "which page of a list"}

	commonOptions    = []*Option{nameOption, markOption, plainOption, jsonOption, asciiOption, noColorOption}
	variantOptions   = []*Option{gameOption, sizeOption, lineOption, clockOption, casualOption}
	roomOptions      = slices.Concat(variantOptions, []*Option{bestOfOption, firstOption, publicOption})
	challengeOptions = slices.Concat(variantOptions, []*Option{bestOfOption, firstOption})
)

// optionsOf returns what any of some commands takes, each once.
func optionsOf(commands ...*Command) []*Option {
	options := slices.Clone(commonOptions)
	for _, c := range commands {
		for _, option := range c.Options {
			if !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
	}
	return options
}

func findOption(name string, commands ...*Command) *Option {
	for _, option := range optionsOf(commands...) {
		if option.Name == name {
			return option
		}
	}
	return nil
}

func (o *Option) usage() string { return strings.TrimSpace(o.Name + " " + o.Value) }

// Display is the switches that choose an interface and its look.
type Display struct{ Plain, JSON, ASCII, NoColor bool }

func (c *Call) has(option *Option) bool {
	_, given := c.values[option]
	return given
}

// number returns the value of an option that the parser has checked, or a default.
func (c *Call) number(option *Option, otherwise int) int {
	if n, err := strconv.Atoi(c.values[option]); err == nil {
		return n
	}
	return otherwise
}

// duration reads an option that is a length of time.
func (c *Call) duration(option *Option) (time.Duration, error) {
	length := strings.ToLower(c.values[option])
	if days := inDays.FindStringSubmatch(length); days != nil {
		count, _ := strconv.Atoi(days[1]) // the pattern has vouched for it
		length = fmt.Sprintf("%dh", 24*count)
	}
	duration, err := time.ParseDuration(length)
	if err != nil || duration <= 0 {
		return 0, engine.BadOption.Refuse("%.20q is not a length of time. Write one such as 30m, 12h or 7d.", c.values[option])
	}
	return duration, nil
}

// oneOf reads a word from a short list, in any case.
func oneOf[T ~string](what, typed string, choices ...T) (T, error) {
	chosen := T(strings.ToLower(strings.TrimSpace(typed)))
	if slices.Contains(choices, chosen) {
		return chosen, nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return "", engine.BadOption.Refuse("%s must be one of %s, not %.20q.", what, strings.Join(names, ", "), typed)
}

func (c *Call) variant(otherwise engine.Variant) (engine.Variant, error) {
	name, size, line := c.values[gameOption], c.values[sizeOption], c.number(lineOption, 0)
	switch custom := strings.EqualFold(name, string(engine.Custom)); {
	case size != "" && name != "" && !custom:
		return engine.Variant{}, engine.BadOption.Refuse("--size makes a custom board, so it cannot go with --game.")
	case size != "":
		return engine.ParseCustom(size, line)
	case line != 0 || custom:
		return engine.Variant{}, engine.BadOption.Refuse("A custom board needs --size, as in --size 4x4 --line 3.")
	case name == "":
		return otherwise, nil
	}
	game, err := engine.ParseGame(name)
	if err != nil {
		return engine.Variant{}, err
	}
	return game.Variant(), nil
}

// format returns a format as this call's options change it.
func (c *Call) format(f room.Format) (_ room.Format, err error) {
	if f.BestOf = c.number(bestOfOption, f.BestOf); c.has(bestOfOption) && (f.BestOf < 1 || f.BestOf > room.MaxBestOf) {
		return f, engine.BadOption.Refuse("A match has from 1 to %d games.", room.MaxBestOf)
	} else if f.BestOf == 1 {
		f.BestOf = 0
	}
	if f.Variant, err = c.variant(f.Variant); err == nil && c.values[clockOption] != "" {
		f.Clock, err = match.ParseClock(c.values[clockOption])
	}
	return f, err
}

// request returns the session's options, as this call's change them, with an intent.
func (c *Call) request(intent lobby.Intent) (lobby.Request, error) {
	o := c.Request.Options
	format, err := c.format(room.Format{Variant: o.Variant, Clock: o.Clock, BestOf: o.BestOf})
	if err != nil {
		return lobby.Request{}, err
	}
	o.Variant, o.Clock, o.BestOf = format.Variant, format.Clock, format.BestOf
	o.Casual, o.Public = o.Casual || c.has(casualOption), o.Public || c.has(publicOption)
	o.First, err = oneOf(firstOption.Name, cmp.Or(c.values[firstOption], string(o.First)), room.Toss, room.Me, room.Them)
	request := o.For(intent)
	if intent == lobby.Organise && err == nil {
		request.Tournament, err = c.tournamentOptions()
	}
	if c.has(clockOption) { // even if it is none
		request.Clock = o.Clock
	}
	return request, err
}

package command

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

var (
	formatOption   = &Option{Name: "--format", Value: "FORMAT", Help: "of a tournament: league, knockout or arena"}
	titleOption    = &Option{Name: "--title", Value: "TEXT", Help: "of a tournament", words: true}
	minutesOption  = &Option{Name: "--minutes", Value: "N", Help: "how long an arena lasts"}
	startsInOption = &Option{Name: "--starts-in", Value: "10m", Help: "start a tournament by itself, after that long"}
	noPlayOption   = &Option{Name: "--no-play", Help: "organise a tournament without entering it"}
)

// tournamentCommands follow the word tournament.
var tournamentCommands = []Command{
	{
		Name: "new", Help: "open a tournament and get its invite", Intent: lobby.Organise, run: enter,
		Options: slices.Concat([]*Option{formatOption, titleOption, minutesOption, startsInOption, noPlayOption, publicOption}, variantOptions),
	},
	{Name: "list", Help: "list your tournaments and the public ones", run: listTournaments},
	{Name: "show", Args: "CODE...", Help: "show a tournament's standings", run: showTournament},
	{Name: "games", Args: "CODE...", Help: "list a tournament's games", Options: []*Option{pageOption}, run: tournamentGames},
	{Name: "history", Help: "list your finished tournaments", Options: []*Option{pageOption}, run: placings},
}

// pageCommands follow a slash on a tournament's page. In one of its games, those that a room does not have work too.
var pageCommands = []Command{
	{Name: "say", Args: "TEXT", Help: "chat", run: say},
	{Name: "standings", Aliases: []string{"board"}, Help: "show the standings and the games in progress", run: func(c *Call) (Result, error) {
		c.args = []string{c.Tournament.Code}
		return showTournament(c)
	}},
	{Name: "start", Help: "start the tournament, if you organise it", run: func(c *Call) (Result, error) { return nil, c.Visitor.StartTournament() }},
	{Name: "withdraw", Aliases: []string{"pause"}, Help: "leave the tournament, or pause in an arena", run: func(c *Call) (Result, error) { return nil, c.Visitor.Withdraw() }},
	{Name: "remove", Args: "NAME", Help: "take an entrant out, if you organise it", run: func(c *Call) (Result, error) {
		name, err := c.Visitor.RemoveEntrant(c.arg(0))
		return Notice(wording.Removed(name)), err
	}},
	{Name: "cancel", Help: "call the tournament off, if you organise it", run: func(c *Call) (Result, error) { return nil, c.Visitor.CancelTournament() }},
	{Name: "invite", Help: "show the invite, and your own way back", run: func(c *Call) (Result, error) {
		return c.invite(wording.TournamentInvitation(c.Tournament.Page, c.Transport), c.Transport.Invite(c.Tournament.Code, !c.Tournament.TakesEntries()))
	}},
	{Name: "mute", Help: "mute chat, or unmute it", run: toggleMute},
	{Name: "rules", Help: "explain the format", run: func(c *Call) (Result, error) {
		return Notice(strings.Join(wording.TournamentRules(c.Tournament.Page), " ")), nil
	}},
	{Name: "menu", Help: "go to the menu; you stay entered", run: func(c *Call) (Result, error) {
		c.Visitor.LeaveTournament()
		return nil, nil
	}},
	{Name: "help", Help: "show this list", run: func(c *Call) (Result, error) {
		return notice("%s\nTo enter, or to end a pause: /join %s. To watch a game: /watch and its room. The menu's commands work here too.",
			strings.Join(usages(OnPage), "\n"), c.Tournament.Code)
	}},
	{Name: "quit", Help: "disconnect; you stay entered", run: quit},
}

// ParseInTournament reads a line, without its slash, from someone on a tournament's page or in one of its rooms.
func ParseInTournament(line string, inRoom bool) (*Call, error) {
	name, _, _ := strings.Cut(engine.Retype(strings.TrimSpace(line)), " ")
	switch ours := Find(OnPage, name) != nil; {
	case inRoom && (!ours || Find(InRoom, name) != nil):
		return ParseInRoom(line)
	case !ours && Find(Outside, name) != nil:
		return Parse(line)
	}
	return parseIn(OnPage, line)
}

func (c *Call) tournamentOptions() (o lobby.TournamentOptions, err error) {
	o.Title, o.NoPlay = c.values[titleOption], c.has(noPlayOption)
	if o.Format, err = tournament.ParseFormat(cmp.Or(c.values[formatOption], string(tournament.League))); err != nil {
		return o, err
	}
	if c.has(minutesOption) { // a number out of range must stay so, and not become the 0 that asks for the default
		o.Length = cmp.Or(time.Duration(min(max(0, c.number(minutesOption, 0)), 1e6))*time.Minute, -1)
	}
	if c.has(startsInOption) {
		o.StartsIn, err = c.duration(startsInOption)
	}
	return o, err
}

package server

import (
	"strings"

	"github.com/alecthomas/kong"

	"tictacssh/engine"
	"tictacssh/tui/plain"
)

type pageFlag struct {
	Page int `default:"1" placeholder:"N" help:"which page of a list"`
}

type roomsCommand struct {
	List pageFlag `embed:""`
}

func (c *roomsCommand) run(se *session) error { return se.report().Rooms(c.List.Page) }

type leaderboardCommand struct {
	Game string   `default:"classic"`
	List pageFlag `embed:""`
}

func (c *leaderboardCommand) run(se *session) error {
	game, err := engine.ParseGame(c.Game)
	if err != nil {
		return err
	}
	return se.report().Leaderboard(game, c.List.Page)
}

type historyCommand struct {
	List pageFlag `embed:""`
}

func (c *historyCommand) run(se *session) error { return se.report().History(c.List.Page) }

type replayCommand struct {
	ID   []string `arg:""`
	List pageFlag `embed:""`
}

func (c *replayCommand) run(se *session) error {
	return se.report().Replay(se.ctx, strings.Join(c.ID, ""), c.List.Page)
}

type whoamiCommand struct{}

func (*whoamiCommand) run(se *session) error { return se.report().Whoami() }

type helpCommand struct{}

// run lists the grammar itself, so that the help cannot fall behind it.
func (*helpCommand) run(se *session) error {
	var commands, options, games [][]string
	listed := map[string]bool{}
	root := newParser(&grammar{}).Model.Node
	_ = kong.Visit(root, func(node kong.Visitable, next kong.Next) error { // the visitor returns no error
		switch node := node.(type) {
		case *kong.Node:
			if node.Parent == root && node.Name == "admin" && !se.server.access.admin(se.key) {
				return nil
			}
			if node.Type == kong.CommandNode && node.Leaf() {
				commands = append(commands, []string{"", usage(node), node.Help})
			}
		case *kong.Flag:
			if !listed[node.Name] {
				listed[node.Name] = true
				options = append(options, []string{"", strings.TrimSpace("--" + node.Name + " " + node.PlaceHolder), node.Help})
			}
		}
		return next(nil)
	})
	for _, game := range engine.Presets() {
		games = append(games, []string{"", string(game), game.Summary()})
	}
	door := se.server.doors.door(addrPort(se.connection.LocalAddr()), se.connection.address)
	return se.report().Say("Run a command as: %s COMMAND\n\nCommands:\n%s\n\nOptions, where they apply:\n%s\n\nGames:\n%s",
		strings.Replace(door.Command(""), "ssh", "ssh -t", 1), plain.Table(commands), plain.Table(options), plain.Table(games))
}

func usage(command *kong.Node) string {
	text := command.Path()
	for _, argument := range command.Positional {
		if name := strings.ToUpper(argument.Name); argument.Required {
			text += " " + name
		} else {
			text += " [" + name + "]"
		}
	}
	return text
}

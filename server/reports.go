package server

import (
	"strings"

	"tictacssh/engine"
)

type pageFlag struct {
	Page int `default:"1" placeholder:"N" help:"which page of a list"`
}

type roomsCommand struct {
	List pageFlag `embed:""`
}

func (c *roomsCommand) run(se *session) error { return se.report().Rooms(c.List.Page) }

type leaderboardCommand struct {
	Game string   `default:"classic" placeholder:"GAME"`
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

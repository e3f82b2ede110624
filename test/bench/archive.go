package main

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tictacssh/keys"
	"tictacssh/lobby/store"
	"tictacssh/test/load"
	"tictacssh/test/rig"
)

// veteran is player 1, who has played a tenth of the games.
const veteran = "Veteran"

const archiveSQL = `PRAGMA cache_size = -300000; BEGIN;
CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM up LIMIT %[1]d) SELECT i FROM up;
INSERT INTO players (id, name, folded, mark, settings) SELECT i, 'Player' || i, fold('Player' || i), '', '{}' FROM n WHERE i <= 2 * %[2]d + 1;
INSERT INTO player_keys SELECT iif(id = 1, '%[3]s', 'SHA256:' || hex(randomblob(21))), id FROM players;
INSERT INTO ratings (player, game, value, deviation, volatility, games, opponents, provisional, played, settled_until)
		SELECT id, 'classic', 1000 + id * 7919 %% 1000, 60, 0.06, 20, 10, false, 0, 9e15 FROM players;
INSERT INTO games SELECT i, printf('G%%014d', i), 'classic', '1+2', 'a1 a2 b1 b2 c1', 1, 'line', true, i * 1000,
	iif(i %% 10 = 0, 1, 2 + i * 31 %% %[2]d), '', 'X', 8, 2 + %[2]d + i / 7 %% %[2]d, '', 'O', -8 FROM n;
INSERT INTO appearances SELECT player, row_number() OVER (PARTITION BY player ORDER BY number), number
	FROM (SELECT first_player AS player, number FROM games UNION ALL SELECT second_player, number FROM games);
INSERT INTO rivals SELECT first_player, second_player, variant, count(*), 0, 0, count(*) FROM games GROUP BY 1, 2;
INSERT INTO rivals SELECT opponent, player, game, losses, draws, wins, rated FROM rivals ORDER BY 1, 2;
COMMIT`

// fill stores finished games, with a rated player for every ten.
func fill(data string, games int) error {
	empty, err := store.Open(data)
	if err != nil {
		return err
	}
	if err := empty.Close(); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", filepath.Join(data, store.File))
	if err != nil {
		return err
	}
	_, err = db.Exec(fmt.Sprintf(archiveSQL, games, games/20, keys.Fingerprint(rig.Key(veteran).PublicKey())))
	return errors.Join(err, db.Close())
}

// step is something to type, and the marker of its answer.
type step struct{ input, marker string }

// lookup is a page that is asked for again and again. On the full screen its cost includes going back.
type lookup struct {
	name             string
	line             step
	before, in, back step
}

var lookups = []lookup{
	{name: "leaderboard", line: step{"leaderboard\n", "Player"}, in: step{"t", "Games"}, back: step{"q", "quit"}},
	{name: "history", line: step{"history\n", "Player"}, in: step{"y", "+8"}, back: step{"q", "quit"}},
	{name: "replay and review", line: step{"replay G00000000000010\n", "exact"}, before: step{"y", "+8"}, in: step{"\r", "exact"}, back: step{"q", "+8"}},
}

func (b *bench) archive() (err error) {
	for _, games := range []int{max(200, b.count(50_000)), max(200, b.count(500_000))} {
		data, failure := os.MkdirTemp(b.dir, "archive")
		if failure = errors.Join(failure, fill(data, games)); failure != nil {
			return failure
		}
		err = errors.Join(err, b.serve(ours, setup{data: data}, func(s server) (err error) {
			for _, page := range lookups {
				for _, mode := range load.Interfaces {
					err = errors.Join(err, b.lookUp(s, fmt.Sprintf("%s, %d games stored", page.name, games), page, mode))
				}
			}
			return err
		}))
	}
	return err
}

func (b *bench) lookUp(s server, label string, page lookup, mode load.Mode) error {
	client, err := load.Dial(s.Address, mode.Login(veteran))
	if err != nil {
		return err
	}
	defer client.Close()
	if mode.Menu == "" {
		page.before, page.in, page.back = step{"whoami\n", "SHA256"}, page.line, step{}
		_, err = client.Start("menu " + mode.Flag)
	} else {
		_, err = client.Start("menu", mode.Menu)
	}
	take := func(next step) (time.Duration, error) {
		if next.input == "" {
			return 0, nil
		}
		return client.Ask(next.input, next.marker)
	}
	if err == nil {
		_, err = take(page.before)
	}
	if err != nil {
		return err
	}
	return b.sample(s, label, mode, load.Clients{client}, b.pace(25*time.Millisecond, 24), 1, func(int, int) (time.Duration, error) {
		took, err := take(page.in)
		if err == nil {
			_, err = take(page.back)
		}
		return took, err
	})
}

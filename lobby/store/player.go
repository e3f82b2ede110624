package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"
)

// PlayerID identifies a player with a key. 0 is nobody.
type PlayerID int64

// Player is what a key keeps between visits.
type Player struct {
	ID       PlayerID
	Name     string
	Mark     string // empty for the default
	Settings Settings
	Bot      bool // set only by MarkAsBot
}

// Settings is a player's display choices.
type Settings struct {
	Plain        bool    `json:"plain,omitempty"`
	ASCII        bool    `json:"ascii,omitempty"`
	NoColor      bool    `json:"no_color,omitempty"`
	MuteChat     bool    `json:"mute_chat,omitempty"`
	Brief        bool    `json:"brief,omitempty"`
	BriefOffered bool    `json:"brief_offered,omitempty"`
	KnownOnly    bool    `json:"known_only,omitempty"` // takes challenges only from past opponents
	Last         Choices `json:"last,omitzero"`
}

// Choices is what a player last asked for, each as it is typed.
type Choices struct {
	Game  string `json:"game,omitempty"`
	Clock string `json:"clock,omitempty"`
	Level string `json:"level,omitempty"`
}

// ErrTaken is returned for a name, or a key, that another player holds.
var ErrTaken = errors.New("taken")

const selectPlayer = `SELECT id, name, mark, settings, bot FROM players `

func readPlayer(rows *sql.Rows, p *Player) error {
	var settings []byte
	if err := rows.Scan(&p.ID, &p.Name, &p.Mark, &settings, &p.Bot); err != nil {
		return err
	}
	return json.Unmarshal(settings, &p.Settings)
}

// PlayerByKey returns the player who holds a key.
func (s *Store) PlayerByKey(fingerprint string) (Player, error) {
	return one(s.reader, readPlayer, selectPlayer+`JOIN player_keys ON player = id WHERE fingerprint = ?`, fingerprint)
}

// foldsTo is the condition that a player's name folds to ?1. Players who came to look alike
// through an upgrade have a line feed and their id after it, which keeps the column unique.
const foldsTo = `folded >= ?1 AND folded < ?1 || char(11)`

// PlayerByName returns the player whose name is closest to the given one, of those that look like it in any case.
func (s *Store) PlayerByName(name string) (Player, error) {
	alike, err := all(s.reader, readPlayer, selectPlayer+`WHERE `+foldsTo+` ORDER BY folded`, Fold(name))
	if len(alike) == 0 {
		return Player{}, cmp.Or(err, ErrNotFound)
	}
	closest := slices.IndexFunc(alike, func(p Player) bool { return p.Name == name })
	if closest < 0 {
		closest = slices.IndexFunc(alike, func(p Player) bool { return strings.EqualFold(p.Name, name) })
	}
	return alike[max(closest, 0)], nil
}

// Keys returns the fingerprints of a player's keys.
func (s *Store) Keys(player PlayerID) ([]string, error) {
	return all(s.reader, column[string], `SELECT fingerprint FROM player_keys WHERE player = ?`, player)
}

// AddPlayer stores a new player with their first key, and returns them with their id.
func (s *Store) AddPlayer(p Player, fingerprint string) (Player, error) {
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return p, err
	}
	err = s.transact(func(db *database) (err error) {
		p.ID, err = one(db, column[PlayerID], `INSERT INTO players (name, folded, mark, settings) VALUES (?, ?, ?, ?) RETURNING id`,
			p.Name, Fold(p.Name), p.Mark, string(settings))
		if err != nil {
			return err
		}
		return addKey(db, p.ID, fingerprint)
	})
	return p, taken(err)
}

// UpdatePlayer stores a player's name, mark and settings.
func (s *Store) UpdatePlayer(p Player) error {
	settings, err := json.Marshal(p.Settings)
	if err != nil {
		return err
	}
	return taken(s.write(func(db *database) error {
		return db.exec(`UPDATE players SET folded = iif(`+foldsTo+`, folded, ?1), name = ?2, mark = ?3, settings = ?4 WHERE id = ?5`,
			Fold(p.Name), p.Name, p.Mark, string(settings), p.ID)
	}))
}

// MarkAsBot marks a player as a program, and moves their ratings to the programs' leaderboards.
func (s *Store) MarkAsBot(player PlayerID) error {
	return s.transact(func(db *database) error {
		if err := db.exec(`UPDATE players SET bot = true WHERE id = ?`, player); err != nil {
			return err
		}
		return db.exec(`UPDATE ratings SET ranking = ? WHERE player = ? AND ranking = ?`, Bots, player, People)
	})
}

// AddKey gives a player another key. The player who held it before, if any, is erased in the same step.
// It returns ErrNotFound if the player has been erased meanwhile.
func (s *Store) AddKey(player PlayerID, fingerprint string, former PlayerID) error {
	return taken(s.transact(func(db *database) error {
		if _, err := one(db, column[PlayerID], `SELECT id FROM players WHERE id = ?`, player); err != nil {
			return err
		}
		if err := forget(db, former); err != nil {
			return err
		}
		return addKey(db, player, fingerprint)
	}))
}

func addKey(db *database, player PlayerID, fingerprint string) error {
	return db.exec(`INSERT INTO player_keys VALUES (?, ?)`, fingerprint, player)
}

func taken(err error) error {
	if code := extendedCode(err); code == sqlite3.SQLITE_CONSTRAINT_UNIQUE || code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY {
		return ErrTaken
	}
	return err
}

package store

import (
	"database/sql"
	"encoding/json"
	"errors"

	sqlite3 "modernc.org/sqlite/lib"
)

// PlayerID identifies a player with a key. 0 is nobody.
type PlayerID int64

// Player is what a key keeps between visits.
type Player struct {
	ID       PlayerID
	Name     string
	Folded   string // equal for names that look alike
	Mark     string // empty for the default
	Settings Settings
}

// Settings is a player's display choices.
type Settings struct {
	Plain        bool `json:"plain,omitempty"`
	ASCII        bool `json:"ascii,omitempty"`
	NoColor      bool `json:"no_color,omitempty"`
	MuteChat     bool `json:"mute_chat,omitempty"`
	Brief        bool `json:"brief,omitempty"`
	BriefOffered bool `json:"brief_offered,omitempty"`
}

// ErrTaken is returned for a name, or a key, that another player holds.
var ErrTaken = errors.New("taken")

const selectPlayer = `SELECT id, name, folded, mark, settings FROM players `

func readPlayer(rows *sql.Rows, p *Player) error {
	var settings []byte
	if err := rows.Scan(&p.ID, &p.Name, &p.Folded, &p.Mark, &settings); err != nil {
		return err
	}
	return json.Unmarshal(settings, &p.Settings)
}

// PlayerByKey returns the player who holds a key.
func (s *Store) PlayerByKey(fingerprint string) (Player, error) {
	return one(s.reader, readPlayer, selectPlayer+`JOIN player_keys ON player = id WHERE fingerprint = ?`, fingerprint)
}

// PlayerByName returns the player who holds a name, given in folded form.
func (s *Store) PlayerByName(folded string) (Player, error) {
	return one(s.reader, readPlayer, selectPlayer+`WHERE folded = ?`, folded)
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
			p.Name, p.Folded, p.Mark, string(settings))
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
		return db.exec(`UPDATE players SET name = ?, folded = ?, mark = ?, settings = ? WHERE id = ?`,
			p.Name, p.Folded, p.Mark, string(settings), p.ID)
	}))
}

// AddKey gives a player another key. The player who held it before, if any, is erased in the same step.
func (s *Store) AddKey(player PlayerID, fingerprint string, former PlayerID) error {
	return taken(s.transact(func(db *database) error {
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

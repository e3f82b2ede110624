package store

import (
	"database/sql"
	"encoding/json"
	"strconv"
	"time"
)

// Penalty is what a sanction does.
type Penalty string

// The penalties.
const (
	Ban  Penalty = "ban"
	Mute Penalty = "mute"
)

// Sanction is a penalty on a player, on a credential that no player holds, or on a network.
type Sanction struct {
	Penalty Penalty
	Target  string    // PlayerID.Target, a credential or an address prefix
	Until   time.Time // zero for no end
	Reason  string
}

// Target returns how a sanction names the player.
func (id PlayerID) Target() string { return "player:" + strconv.FormatInt(int64(id), 10) }

// Covered returns the keys and networks that some targets stand for.
func (s *Store) Covered(targets ...string) ([]string, error) {
	list, _ := json.Marshal(targets) // strings always encode
	return all(s.reader, column[string], `SELECT coalesce(fingerprint, value) FROM json_each(?)
		LEFT JOIN player_keys ON value LIKE 'player:%' AND player = CAST(substr(value, 8) AS INTEGER)`, string(list))
}

// Sanctions returns every sanction that has not ended.
func (s *Store) Sanctions(now time.Time) ([]Sanction, error) {
	return all(s.reader, func(rows *sql.Rows, sanction *Sanction) error {
		var until int64
		err := rows.Scan(&sanction.Penalty, &sanction.Target, &until, &sanction.Reason)
		if until != 0 {
			sanction.Until = time.UnixMilli(until).UTC()
		}
		return err
	}, `SELECT kind, target, until, reason FROM sanctions WHERE until = 0 OR until > ?`, now.UnixMilli())
}

// Impose stores sanctions, each in place of any of its kind on the same target, and drops those that have ended.
func (s *Store) Impose(sanctions []Sanction, now time.Time) error {
	return s.transact(func(db *database) error {
		for _, sanction := range sanctions {
			until := max(1, sanction.Until.UnixMilli())
			if sanction.Until.IsZero() {
				until = 0
			}
			if err := db.exec(`INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)`,
				sanction.Penalty, sanction.Target, until, sanction.Reason); err != nil {
				return err
			}
		}
		return db.exec(`DELETE FROM sanctions WHERE until BETWEEN 1 AND ?`, now.UnixMilli())
	})
}

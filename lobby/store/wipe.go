package store

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"os"
	"slices"
)

// personalTables are the tables that can hold a player's name or a key's fingerprint.
var personalTables = []string{"players", "player_keys", "rooms", "unreadable_rooms", "sanctions"}

// seatsPlayer is the condition that a room's stored state seats the player ?1. It works on broken JSON too.
const seatsPlayer = `state GLOB '*"player":' || ?1 || '[^0-9]*'`

// wipe removes what deleting some players' rows has left of them in the files: in the unused parts
// of pages, in the log, and in the copies that were made before upgrades.
func (s *Store) wipe(players []PlayerID) error {
	if err := s.forEach(players, `DELETE FROM unreadable_rooms WHERE `+seatsPlayer); err != nil {
		return err
	}
	if err := wipeGaps(s.reader, s.transact); err != nil {
		return err
	}
	if err := errors.Join(s.restartLog(truncate), s.wipeCopies(players)); err != nil {
		return err
	}
	return s.forEach(players, `UPDATE forgotten SET wiped = true WHERE player = ?1`)
}

// forEach runs a statement for each player, each as a write of its own.
func (s *Store) forEach(players []PlayerID, query string) error {
	for _, player := range players {
		if err := s.write(func(db *database) error { return db.exec(query, player) }); err != nil {
			return err
		}
	}
	return nil
}

// wipeCopies erases players from the copies of older formats. A copy too damaged for that is of no use, and is deleted.
func (s *Store) wipeCopies(players []PlayerID) error {
	var err error
	for _, path := range copiesOf(s.path) {
		failure := wipeCopy(path, players)
		if isDamage(failure) {
			failure = os.Remove(path)
		}
		err = errors.Join(err, failure)
	}
	return err
}

// wipeCopy may take long, but holds up nobody. Its statements must work on every format.
func wipeCopy(path string, players []PlayerID) error {
	db, err := openCopy(path)
	if err != nil {
		return err
	}
	defer db.close()
	if _, err := formatOf(db); err != nil {
		return err
	}
	for _, player := range players {
		if err := db.execEach([]string{`DELETE FROM rooms WHERE ` + seatsPlayer, `DELETE FROM players WHERE id = ?1`}, player); err != nil {
			return err
		}
	}
	return wipeGaps(db, db.transact)
}

// wipeGaps zeroes the unused middle of each page of the personal tables and their indexes. secure_delete
// zeroes deleted rows and free pages, but not the stale copy of a row that rebalancing a tree leaves there.
func wipeGaps(reader *database, transact func(func(*database) error) error) error {
	var stale []int64
	for _, table := range personalTables {
		pages, err := all(reader, func(rows *sql.Rows, number *int64) error {
			var page sql.RawBytes
			err := rows.Scan(number, &page)
			if !slices.ContainsFunc(gap(page), func(b byte) bool { return b != 0 }) {
				*number = 0
			}
			return err
		}, `SELECT pgno, data FROM sqlite_schema tree CROSS JOIN dbstat ON dbstat.name = tree.name
			CROSS JOIN sqlite_dbpage ON pgno = pageno WHERE tree.tbl_name = ? AND pagetype != 'overflow'`, table)
		if err != nil {
			return err
		}
		stale = append(stale, slices.DeleteFunc(pages, func(number int64) bool { return number == 0 })...)
	}
	for step := range slices.Chunk(stale, rowsPerStep) {
		if err := transact(func(db *database) error { return clearGaps(db, step) }); err != nil {
			return err
		}
	}
	return nil
}

// clearGaps reads each page again, since it may have changed since it was listed.
func clearGaps(db *database, numbers []int64) error {
	for _, number := range numbers {
		page, err := one(db, column[[]byte], `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number)
		if err != nil {
			return err
		}
		clear(gap(page))
		if err := db.exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number); err != nil {
			return err
		}
	}
	return nil
}

// gap returns the part of a b-tree page between its cell pointers and its cells, which SQLite's file format
// calls unallocated space. Any other page in use starts with a page number, whose first byte is below 2 in a
// database of up to 128 GB, and has no gap.
func gap(page []byte) []byte {
	var header int
	switch page[0] {
	case 2, 5: // the interior of an index, of a table
		header = 12
	case 10, 13: // a leaf of each
		header = 8
	default:
		return nil
	}
	start, end := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if start > end || end > len(page) {
		return nil
	}
	return page[start:end]
}

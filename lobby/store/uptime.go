package store

import "time"

// uptime is a clock that runs only while a server has the database open, and goes on from where the
// last one stopped. Waits are stored in its milliseconds. It follows Go's monotonic readings, so
// setting the machine's clock changes no wait.
type uptime struct {
	opened time.Time
	start  int64 // the reading at opened
}

// at returns the reading at a moment that comes from time.Now or from ReopenRooms.
// A moment still to come counts as now, or it would pass for time that the server was up.
func (u uptime) at(moment time.Time) int64 {
	return u.start + min(moment.Sub(u.opened), time.Since(u.opened)).Milliseconds()
}

// moment is the inverse of at, as if the server had never stopped.
func (u uptime) moment(reading int64) time.Time {
	return u.opened.Add(time.Duration(reading-u.start) * time.Millisecond)
}

// lastUptime returns the latest reading that was stored. After a crash that may be a room's.
func lastUptime(db *database) (int64, error) {
	return one(db, column[int64], `SELECT max(seen, coalesce((SELECT max(since) FROM rooms), 0)) FROM uptime`)
}

// RecordUptime stores the present reading, so that a crash takes no more than the time from now on off any wait.
func (s *Store) RecordUptime() error { return s.write(s.noteUptime) }

func (s *Store) noteUptime(db *database) error {
	return db.exec(`UPDATE uptime SET seen = ?`, s.uptime.at(time.Now()))
}

package store

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"
)

const day = 24 * time.Hour

// crash returns a folder with the files as kill -9 would leave them now. No write may be under way.
func (s *Store) crash(t *testing.T) string {
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS(filepath.Dir(s.path))))
	return dir
}

// setClock returns what time.Now would have given at a moment, had the machine's clock been set off by some time.
// Package time has no way to move the wall clock alone, so this moves both and puts the monotonic reading back.
func setClock(moment time.Time, off time.Duration) time.Time {
	moved := moment.Add(off)
	(*struct{ wall, monotonic int64 })(unsafe.Pointer(&moved)).monotonic -= int64(off)
	if moved.Sub(moment) != 0 || moved.Round(0).Sub(moment) != off {
		panic("time.Time has changed its layout")
	}
	return moved
}

func TestDowntimeIsAddedToEveryWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, start := t.TempDir(), time.Now()
		s := must(Open(dir))
		playing := game("classic", "none", "a1", guest("Gus"), guest("Hal"), start)
		hosted, left := playing, playing
		hosted.Code, hosted.GameID = "HOSTED", ""
		left.Code, left.GameID, left.Match = "LEFT", "", left.Match.Leave(0, start)
		for _, room := range []Room{playing, hosted, left} {
			check(s.SaveRoom(&room))
		}
		// A server that is up for an hour at a time, with long stops.
		for _, want := range [][]time.Duration{{time.Hour, 0, time.Hour}, {2 * time.Hour, time.Hour, 2 * time.Hour}} {
			time.Sleep(time.Hour)
			check(s.Close())
			time.Sleep(1000 * time.Hour)
			s = must(Open(dir))
			var waited []time.Duration
			for _, room := range must(s.ReopenRooms(time.Now())) {
				waited = append(waited, time.Since(room.Match.Since))
			}
			equal(t, "waited", waited, want)
		}
		check(s.Close())
	})
}

func TestSettingTheClockChangesNoWait(t *testing.T) {
	for _, off := range []time.Duration{-8 * day, 8 * day, -3000 * day} {
		dir := t.TempDir()
		s := must(Open(dir))
		idle := game("classic", "none", "a1", guest("Gus"), guest("Hal"), time.Now().Add(-2*day))
		check(s.SaveRoom(&idle))
		check(s.Close())

		s = open(t, dir)
		wrong := setClock(time.Now(), off)
		idle = must(s.ReopenRooms(wrong))[0]
		equal(t, "the wait once the clock is put right", time.Since(idle.Match.Since).Round(day), 2*day)
		check(s.SaveRoom(&idle))
		for code, at := range map[string]time.Time{"WRONG": wrong, "RIGHT": time.Now()} {
			moved := game("classic", "none", "a1", guest("Gus"), guest("Hal"), at)
			moved.Code = code
			check(s.SaveRoom(&moved))
		}

		for _, now := range []time.Time{time.Now(), wrong} {
			waited := map[string]time.Duration{}
			for _, room := range must(open(t, s.crash(t)).ReopenRooms(now)) {
				waited[room.Code] = now.Sub(room.Match.Since).Round(day)
			}
			equal(t, "the waits after a crash", waited, map[string]time.Duration{"ROOM": 2 * day, "WRONG": 0, "RIGHT": 0})
		}
	}
}

func TestWaitsOutlastACrashAndAStaleClock(t *testing.T) {
	dir := t.TempDir()
	crashed := filepath.Join(t.TempDir(), "crashed")
	// Each bubble's clock begins at the same date, so the second start is 8 days before the first one's end.
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(6 * day)
		s := open(t, dir)
		room := game("classic", "none", "a1", guest("Gus"), guest("Hal"), time.Now())
		check(s.SaveRoom(&room))
		time.Sleep(2*day + time.Minute)
		check(os.Rename(s.crash(t), crashed))
	})
	synctest.Test(t, func(t *testing.T) {
		for range 2 {
			s := must(Open(crashed))
			equal(t, "waited", time.Since(must(s.ReopenRooms(time.Now()))[0].Match.Since), 2*day)
			check(s.Close())
			time.Sleep(8 * day)
		}
	})
}

func TestUnreadableRoomsAreSetAside(t *testing.T) {
	s := open(t, t.TempDir())
	room := classic("a1", s.seat("Ann"), guest("Hal"))
	for code, state := range map[string]string{
		"GOOD": "state", "CUT": "substr(state, 1, 60)", "EMPTY": "''", "NULL": "'null'", "GAME": "json_set(state, '$.variant', 'chess')",
		"MOVES": "json_set(state, '$.moves', 'a1 a1')", "CLOCK": "json_set(state, '$.clock', 'slow')",
	} {
		room.Code = code
		check(s.SaveRoom(&room))
		s.sql(`UPDATE rooms SET state = ` + state + ` WHERE code = '` + code + `'`)
	}
	for range 2 {
		rooms := must(s.ReopenRooms(time.Now()))
		equal(t, "reopened and set aside", []any{len(rooms), rooms[0].Code, s.count("unreadable_rooms")}, []any{1, "GOOD", 6})
	}
}

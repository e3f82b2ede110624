package store

import (
	"encoding/binary"
	"io"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

// logSalt returns a number in the log's header that changes whenever it starts over, which is when a commit syncs.
func (s *Store) logSalt() uint64 {
	log := must(os.Open(s.path + "-wal"))
	defer log.Close()
	var header [32]byte
	must(io.ReadFull(log, header[:]))
	return binary.BigEndian.Uint64(header[16:])
}

func TestNoMoveStartsTheLogOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, room := open(t, t.TempDir()), classic("a1", guest("Gus"), guest("Hal"))
		moves := func(when string) {
			for range 3 {
				time.Sleep(800 * time.Millisecond)
				before := s.logSalt()
				room.Draws++
				check(s.SaveRoom(&room))
				equal(t, "the log's salt "+when, s.logSalt(), before)
			}
		}
		moves("after the start")
		check(s.Forget(s.seat("Ann").Player))
		moves("after a wipe")
		for range longLog {
			room.Draws++
			check(s.SaveRoom(&room))
		}
		moves("after a long log")
		equal(t, "the log is short again", must(s.checkpoint(measure)).pages < 10, true)
	})
}

func TestAFailedSyncIsCountedAndRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		check(os.Rename(s.path+"-wal", s.path+"-hidden"))
		s.seat("Ann")
		before := must(os.ReadFile(s.path))
		time.Sleep(3*syncAfter + time.Millisecond)
		equal(t, "failures within three tries", s.Health().Faults, 3)
		equal(t, "written anew", string(must(os.ReadFile(s.path))) != string(before), true)

		check(os.Rename(s.path+"-hidden", s.path+"-wal"))
		time.Sleep(time.Minute)
		equal(t, "health", s.Health(), Health{Faults: 3})
	})
}

package test

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

// However slow the machine, Bob can owe no more than has passed since the database came free.
func TestASlowWriteIsOnNobodysClock(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, _ := duel(t, s.Address, [2]medium{onJSON, onJSON}, "--clock 60+0")
	alternate(ann, bob, "1 4")
	db, err := sql.Open("sqlite", filepath.Join(s.Data, store.File)+"?_txlock=immediate&_busy_timeout=5000")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	lock, err := db.Begin()
	if err != nil {
		t.Fatal(err)
	}
	ann.moves("2")
	time.Sleep(time.Second)
	released := time.Now()
	_ = lock.Rollback()
	state := jsonLines[struct {
		Players []struct {
			Left int64 `json:"time_left_ms"`
		}
	}](t, bob.Expect(`(?m)^\{.*"moves":\["a1","a2","b1"\].*\n`)[0])[0]
	if charged := time.Hour - time.Duration(state.Players[1].Left)*time.Millisecond; charged > time.Since(released)+time.Millisecond {
		t.Errorf("Bob was charged %v, of which %v came after the write", charged, time.Since(released))
	}
}

package main

import (
	"os/exec"
	"time"

	"tictacssh/test/load"
	"tictacssh/test/rig"
)

// disk times one game on a quiet server with a slow disk. A busy server would hide a move that waits for a sync.
func (b *bench) disk() error {
	if _, err := exec.LookPath("strace"); err != nil {
		b.say("  skipped: strace is not installed")
		return nil
	}
	return b.serve(ours, setup{wrapper: rig.Slowed(rig.Syncs, 30*time.Millisecond)}, func(s server) error {
		return s.host(load.NewGames(0, 1, classic, "", s.mode), func(games load.Games) error {
			err := games.Play(b.pace(800*time.Millisecond, 25))
			if err == nil {
				b.record("a move every 0.8 s, with a sync that takes 30 ms", s.mode.Name, games.Total().Latency, cost{})
			}
			return err
		})
	})
}

package store

import (
	"context"
	"errors"
	"time"
)

const (
	// rowsPerStep bounds one write of a job that has no bound of its own. A move waits for at most one such step.
	rowsPerStep = 32
	stepPause   = 10 * time.Millisecond // leaves the writer and the disk mostly to moves
	retryAfter  = 500 * time.Millisecond

	// A wipe holds moves up for a few syncs, so many forgotten players share one.
	wipeEvery, wipeBurst = 5 * time.Second, 3

	// recordUptimeEvery is the most that a crash of an idle server takes off the rooms' waits.
	recordUptimeEvery = time.Hour
)

// runUpkeep does the work that no caller waits for. It sleeps until it is woken, unless some is left.
func (s *Store) runUpkeep(ctx context.Context) {
	hourly := time.NewTicker(recordUptimeEvery)
	defer hourly.Stop()
	for {
		var again <-chan time.Time
		if more, err := s.upkeep(); err != nil {
			s.countFault(err)
			again = time.After(retryAfter)
		} else if more {
			again = time.After(stepPause)
		}
		select {
		case <-ctx.Done():
			return
		case <-hourly.C:
			s.countFault(s.RecordUptime())
		case <-s.upkeepDue:
		case <-again:
		}
	}
}

// upkeep takes one step, and reports whether more may be left.
func (s *Store) upkeep() (more bool, err error) {
	if err := s.tendLog(); err != nil {
		return true, err
	}
	aged, err := s.ageRatings()
	if err != nil {
		return true, err
	}
	unwiped, err := all(s.reader, column[PlayerID], `SELECT player FROM forgotten WHERE wiped = false`)
	if err == nil && len(unwiped) > 0 && s.wipes.Allow() {
		err = s.wipe(unwiped)
	}
	if err != nil {
		return true, err
	}
	player, err := one(s.reader, column[PlayerID], `SELECT player FROM forgotten WHERE wiped = true LIMIT 1`)
	if errors.Is(err, ErrNotFound) {
		return aged || len(unwiped) > 0, nil
	} else if err != nil {
		return true, err
	}
	return true, s.transact(func(db *database) error { return eraseSome(db, player) })
}

// wake tells a goroutine that it has work, unless it has been told already.
func wake(due chan<- struct{}) {
	select {
	case due <- struct{}{}:
	default:
	}
}

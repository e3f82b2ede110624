package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tictacssh/engine"
)

func (s *Store) awaitErasure() {
	for s.count("forgotten") > 0 {
		if s.Health().Faults > 0 {
			panic("the upkeep failed")
		}
		time.Sleep(stepPause)
	}
}

// addHistory gives player 1 some games: in turn against the computer, and against one of some other players.
func (s *Store) addHistory(games, opponents int) {
	s.sql(fmt.Sprintf(`BEGIN;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <= %[2]d)
			INSERT INTO players (id, name, folded, mark, settings) SELECT i, 'Player' || i, fold('Player' || i), '', '{}' FROM n;
		INSERT INTO ratings (player, game, value, deviation, volatility, games, opponents, provisional, played, settled_until)
			SELECT id, 'classic', 1500, 60, 0.06, 20, 10, false, 0, 9e15 FROM players;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %[1]d)
			INSERT INTO games SELECT i, hex(randomblob(8)), 'classic', 'none', '%[3]s', 1, 'line', i %% 2 = 0, i, 1, '', 'X', 0,
				iif(i %% 2, NULL, 2 + i / 2 %% %[2]d), iif(i %% 2, 'Computer', ''), 'O', 0 FROM n;
		INSERT INTO appearances SELECT player, row_number() OVER (PARTITION BY player ORDER BY number), number
			FROM (SELECT first_player AS player, number FROM games UNION ALL SELECT second_player, number FROM games WHERE rated);
		INSERT INTO rivals SELECT 1, second_player, 'classic', count(*), 0, 0, count(*) FROM games WHERE rated GROUP BY 2;
		INSERT INTO rivals SELECT opponent, player, game, losses, draws, wins, rated FROM rivals;
		COMMIT`, games, opponents, firstWins))
}

// changes returns how many rows the writer has changed, cascades included.
func (s *Store) changes() (count int) {
	check(s.write(func(db *database) (err error) {
		count, err = one(db, column[int], `SELECT total_changes()`)
		return err
	}))
	return count
}

func TestForget(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	shared := s.finish(firstWins, ann, bob)
	s.finish(firstWins, ann, guest("Gus"))
	s.finish(firstWins, ann, ann)
	check(s.Forget(ann.Player))
	s.awaitErasure()
	seats := must(s.Game(shared.GameID)).Seats
	equal(t, "names", [2]string{seats[0].Name, seats[1].Name}, [2]string{"", "Bob"})
	for table, rows := range map[string]int{"players": 1, "player_keys": 1, "games": 2, "guest_games": 1, "appearances": 1, "ratings": 1, "results": 1, "rivals": 0} {
		equal(t, table, s.count(table), rows)
	}

	late := s.finish(firstWins, ann, bob)
	equal(t, "a game that outlived its player is rated", late.Match.Rated, false)
	equal(t, "its name for them", must(s.Game(late.GameID)).Seats[0].Name, "")

	check(s.Forget(bob.Player))
	s.awaitErasure()
	equal(t, "games left, which is the guest's", s.count("games"), 1)
	equal(t, "the next id", s.seat("Ann").Player, bob.Player+1)
}

func TestALongHistoryIsHiddenAtOnceAndErasedInStepsThroughACrash(t *testing.T) {
	const games, opponents = 1000, 200
	for name, erase := range map[string]func(*Store) error{
		"forget": func(s *Store) error { return s.Forget(1) },
		"link":   func(s *Store) error { return s.AddKey(2, "key", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := open(t, t.TempDir())
				s.addHistory(games, opponents)
				synctest.Wait()
				before := s.changes()
				check(erase(s))
				_, err := s.PlayerByName("player1")
				equal(t, "look-up", err, ErrNotFound)
				equal(t, "leaderboard", len(must(s.Leaderboard(engine.Classic, People, 0, games))), opponents)
				for _, g := range must(s.History(2, 0, games)) {
					equal(t, "an opponent's view", g.Seats[0], Seat{Mark: "X"})
				}
				s.seat("Player1")

				for step := 0; s.count("forgotten") > 0; step++ {
					synctest.Wait()
					if step == 10 {
						s = open(t, s.crash(t))
						equal(t, "unfinished at the crash", s.count("forgotten"), 1)
						synctest.Wait()
						before = 0
					}
					after := s.changes()
					if after-before > 10*rowsPerStep {
						t.Fatalf("step %d changed %d rows", step, after-before)
					}
					before = after
					time.Sleep(stepPause)
				}
				for table, rows := range map[string]int{"games": games/2 + keptForGuests, "appearances": games / 2, "rivals": 0, "games WHERE first_player": 0} {
					equal(t, table, s.count(table), rows)
				}
				equal(t, "the oldest game kept for a guest", must(one(s.reader, column[int], `SELECT min(game) FROM guest_games`)), games+1-2*keptForGuests)
			})
		})
	}
}

func TestASurplusOfGuestGamesIsPrunedAFewAtATime(t *testing.T) {
	s := open(t, t.TempDir())
	s.sql(fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) INSERT INTO guest_games SELECT i, 0 FROM n`, 2*GuestGames))
	s.finish(tied, guest("Gus"), guest("Hal"))
	equal(t, "entries", s.count("guest_games"), 2*GuestGames-1)
}

// traces returns each match of a pattern in the files of a folder, with the file's name.
func traces(dir, pattern string) (found []string) {
	for _, entry := range must(os.ReadDir(dir)) {
		for _, match := range regexp.MustCompile(pattern).FindAll(must(os.ReadFile(filepath.Join(dir, entry.Name()))), -1) {
			found = append(found, entry.Name()+": "+string(match))
		}
	}
	return found
}

func TestForgottenPlayersAreInNoFile(t *testing.T) {
	const theirs = `(?i)o'brien|SHA256:desktop|SHA256:laptop`
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		must(restoreFile(dir, fixture))
		s := open(t, dir)
		s.sql(`UPDATE rooms SET state = state || 'x' WHERE code = 'WAITING'`)
		for _, room := range must(s.ReopenRooms(time.Now())) { // as the lobby does first
			check(s.DeleteRoom(room.Code))
		}
		// A long read, as a backup makes, puts the wipe off until after the crash.
		backup := must(s.reader.pool.Query(`SELECT * FROM players`))
		defer backup.Close()
		backup.Next()
		check(s.Forget(1))
		time.Sleep(time.Second / 4)
		crashed := s.crash(t)
		equal(t, "traces at the crash", len(traces(crashed, theirs)) > 0, true)
		check(backup.Err())
		check(backup.Close())

		for _, s := range []*Store{s, open(t, crashed)} {
			s.awaitErasure()
			equal(t, "traces", traces(filepath.Dir(s.path), theirs), nil)
			old := must(openReader(copyOf(s.path, 1)))
			equal(t, "players in the copy", must(all(old, column[string], `SELECT name FROM players`)), []string{"李雷"})
			check(checkPages(t.Context(), old, "integrity_check"))
			check(old.close())
		}
	})
}

func TestForgettingSparesTheCopyOfALostDatabase(t *testing.T) {
	dir := t.TempDir()
	check(os.WriteFile(copyOf(filepath.Join(dir, File), 1), must(os.ReadFile(fixture)), 0o600))
	s := open(t, dir)
	check(s.Forget(s.seat("Ann").Player))
	s.awaitErasure()
	equal(t, "its first player", len(traces(dir, "O'Brien")) > 0, true)
}

func TestNoStaleCopyOfARowStaysInAPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, random := open(t, t.TempDir()), rand.New(rand.NewPCG(1, 1))
		const players = 1500
		check(s.transact(func(db *database) error {
			for id := range players {
				name := fmt.Sprintf("%08x-%s-%s", random.Uint32(), []string{"gone", "here"}[id%2], bytes.Repeat([]byte("x"), random.IntN(60)))
				check(db.exec(`INSERT INTO players (id, name, folded, mark, settings) VALUES (?1, ?2, ?2, '', '{}')`, id, name))
				check(addKey(db, PlayerID(id), name))
			}
			for _, id := range random.Perm(players / 2) {
				check(forget(db, PlayerID(2*id)))
			}
			return db.exec(`DELETE FROM forgotten WHERE player > 0`) // one wipe does for all
		}))
		s.awaitErasure()
		equal(t, "traces", traces(filepath.Dir(s.path), `\w{8}-gone`), nil)
		check(checkPages(t.Context(), s.reader, "integrity_check"))
		equal(t, "players", s.count("players WHERE name LIKE '%-here-%'"), players/2)
	})
}

// BenchmarkForget reports how long moves wait while a player with 400,000 games is erased. Give it -benchtime 1x.
func BenchmarkForget(b *testing.B) {
	dir := b.TempDir()
	s := must(Open(dir))
	s.addHistory(400_000, 20_000)
	check(s.Close())
	s = open(b, dir)
	room, began := classic("a1", guest("Gus"), guest("Hal")), time.Now()
	check(s.Forget(1))
	b.ReportMetric(time.Since(began).Seconds()*1000, "ms-to-forget")
	var waits []time.Duration
	for ; s.count("forgotten") > 0; time.Sleep(time.Millisecond) {
		room.Draws++
		start := time.Now()
		check(s.SaveRoom(&room))
		waits = append(waits, time.Since(start))
	}
	slices.Sort(waits)
	b.ReportMetric(time.Since(began).Seconds(), "s-to-erase")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "ms-p99-move")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "ms-worst-move")
}

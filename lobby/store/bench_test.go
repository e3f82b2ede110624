package store

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tictacssh/engine"
)

// The benchmarks read pages of 20 and one row more, as the lobby does, down to its last page.
const (
	pageRows     = 21
	lastPageSkip = 499 * 20
)

// fill stores 1,000,000 games among 100,000 rated players, a tenth of them player 1's, and 2,000 open rooms.
func fill(dir string) {
	s := must(Open(dir))
	numbers := func(count int) string {
		return fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) `, count)
	}
	s.sql(`PRAGMA cache_size = -300000; BEGIN;` +
		numbers(100_000) + `INSERT INTO players (id, name, folded, mark, settings) SELECT i, 'Player' || i, fold('Player' || i), '', '{}' FROM n;
		INSERT INTO player_keys SELECT 'SHA256:' || hex(randomblob(21)), id FROM players;
		INSERT INTO ratings (player, game, value, deviation, volatility, games, opponents, provisional, played, settled_until)
		SELECT id, 'classic', 1000 + id * 7919 % 100000 / 100.0, 60, 0.06, 20, 10, id % 3 = 0, 0, iif(id % 3, 9e15, 0) FROM players;` +
		numbers(1_000_000) + `INSERT INTO games SELECT i, substr(hex(randomblob(8)), 2), 'classic', '1+2', '` + firstWins + `', 1, 'line', true, i * 1000,
			iif(i % 10 = 0, 1, 2 + i * 31 % 49999), '', 'X', 8, 50001 + i * 7919 % 49991, '', 'O', -8 FROM n;
		INSERT INTO appearances SELECT player, row_number() OVER (PARTITION BY player ORDER BY number), number
			FROM (SELECT first_player AS player, number FROM games UNION ALL SELECT second_player, number FROM games);
		INSERT INTO rivals SELECT first_player, second_player, 'classic', count(*), 0, 0, count(*) FROM games GROUP BY 1, 2;
		INSERT INTO rivals SELECT opponent, player, game, losses, draws, wins, rated FROM rivals ORDER BY 1, 2;
		INSERT INTO results SELECT player, game, sum(wins), 0, sum(losses) FROM rivals GROUP BY 1, 2;
		UPDATE ratings SET course = trim(replace(hex(zeroblob(30)), '00', '1500 '));
		COMMIT`)
	for i := range 2000 {
		room := game("gomoku", "5+3", "h8 a1 i8 a2 j8 a3 k8 o15", guest("Gus"), guest("Hal"), epoch)
		room.Code = fmt.Sprint("ROOM", i)
		check(s.SaveRoom(&room))
	}
	check(s.Close())
}

func BenchmarkMillionGames(b *testing.B) {
	dir := b.TempDir()
	fill(dir)
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			s := must(Open(dir))
			equal(b, "rooms", len(must(s.ReopenRooms(time.Now()))), 2000)
			b.StopTimer()
			check(s.Close())
			b.StartTimer()
		}
	})
	s := open(b, dir)
	equal(b, "games", s.count("games"), 1_000_000)
	// The third is deeper than the lobby lets anyone page.
	for _, skip := range []int{0, lastPageSkip, 100_000 - pageRows} {
		b.Run(fmt.Sprint("leaderboard/skip=", skip), func(b *testing.B) {
			for b.Loop() {
				equal(b, "rows", len(must(s.Leaderboard(engine.Classic, People, skip, pageRows))), pageRows)
			}
		})
		b.Run(fmt.Sprint("history/skip=", skip), func(b *testing.B) {
			for b.Loop() {
				games := must(s.History(1, skip, pageRows))
				equal(b, "rows", len(games), pageRows)
				for _, game := range games {
					must(s.HeadToHead(1, game.Seats[1].Player))
				}
			}
		})
	}
	b.Run("profile", func(b *testing.B) {
		for b.Loop() {
			player := must(s.PlayerByName("player1")).ID
			equal(b, "games", must(s.Results(player))[engine.Classic].Games(), 100_000)
			must(s.Standings(player))[0].Course()
			must(s.HeadToHead(50_001, player))
		}
	})
	player := func(id int) Seat { return Seat{Owner: Owner{Player: PlayerID(id)}} }
	room := classic("a1 a2", player(1), player(2))
	b.Run("SaveRoom", func(b *testing.B) {
		for b.Loop() {
			room.Draws++ // SQLite skips the write of an unchanged row
			check(s.SaveRoom(&room))
		}
	})
	b.Run("FinishGame", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			s.finish(firstWins, player(1+i*31%50_000), player(50_001+i*7919%49_999))
		}
	})
}

// BenchmarkSteadyWrites reports the largest that the log grows at 1,000 writes a second. Give it a -benchtime of 30s or more.
func BenchmarkSteadyWrites(b *testing.B) {
	s := open(b, b.TempDir())
	room, start, largest := classic("a1 a2", guest("Gus"), guest("Hal")), time.Now(), int64(0)
	for i := 0; b.Loop(); i++ {
		time.Sleep(time.Until(start.Add(time.Duration(i) * time.Millisecond)))
		room.Code, room.Draws = fmt.Sprint("ROOM", i%500), i
		if i%10 == 0 {
			s.finish(firstWins, guest("Gus"), guest("Hal"))
		} else {
			check(s.SaveRoom(&room))
		}
		largest = max(largest, must(os.Stat(s.path+"-wal")).Size())
	}
	b.ReportMetric(float64(largest)/(1<<20), "MB-of-log")
}

// No query may read a whole table, or it would slow down as the server ages.
func TestQueriesUseIndexes(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	must(s.Game(s.finish(firstWins, ann, bob).GameID))
	s.sql(fmt.Sprintf(`INSERT INTO guest_games VALUES (%d, 0)`, GuestGames))
	s.finish(firstWins, guest("Gus"), guest("Hal"))
	must(s.History(ann.Player, 0, 1))
	must(s.HeadToHead(ann.Player, bob.Player))
	must(s.Leaderboard(engine.Classic, People, 0, 1))
	must(s.Standings(ann.Player))
	must(s.Results(ann.Player))
	check(s.MarkAsBot(bob.Player))
	must(s.Strike(bob.Player))
	must(s.PlayerByKey("key-Ann"))
	must(s.PlayerByName("ann"))
	must(s.Keys(ann.Player))
	s.sql(`UPDATE ratings SET provisional = false`) // for the upkeep to put right
	check(s.Forget(ann.Player))
	s.awaitErasure()
	check(s.DeleteRoom("ROOM"))
	// These do not grow with the games played, and a virtual table's look-up by key is called a scan too.
	harmless := regexp.MustCompile(`^SCAN (CONSTANT ROW|\(subquery-\d+\)|uptime|forgotten|unreadable_rooms|tree|\w+ VIRTUAL TABLE INDEX (1|0x2):)`)
	for _, db := range []*database{s.reader, s.writer} {
		for query := range db.statements.Range {
			for _, step := range plan(s, query.(string)) {
				if strings.HasPrefix(step, "SCAN") && !harmless.MatchString(step) || strings.Contains(step, "AUTOMATIC") {
					t.Errorf("%s in\n%s", step, query)
				}
			}
		}
	}
}

func plan(s *Store, query string) (steps []string) {
	rows := must(s.reader.pool.Query("EXPLAIN QUERY PLAN "+query, slices.Repeat([]any{1}, 20)...))
	defer rows.Close()
	for rows.Next() {
		var unused, step string
		check(rows.Scan(&unused, &unused, &unused, &step))
		steps = append(steps, step)
	}
	check(rows.Err())
	return steps
}

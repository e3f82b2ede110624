package tournament

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// owner plays the lobby's part: it stores rows, and then applies them.
type owner struct {
	*Tournament
	tb      testing.TB
	now     time.Time
	present map[ID]bool
	rooms   int
	stored  Rows
}

// open returns a tournament with entrants 1 to n, in order of rating and all present.
func open(tb testing.TB, s Settings, n int) *owner {
	tb.Helper()
	if s.Variant == (engine.Variant{}) {
		s.Variant = engine.Classic.Variant()
	}
	o := &owner{tb: tb, now: time.Unix(1e9, 0), present: map[ID]bool{}, rooms: math.MaxInt}
	rows, err := Open(s, o.now)
	if err != nil {
		tb.Fatal(err)
	}
	o.Tournament, o.stored = New(rows, o.now), rows
	for id := ID(1); id <= ID(n); id++ {
		o.do(o.Enter(id, 3000-int(id)))
		o.present[id] = true
	}
	return o
}

func started(tb testing.TB, s Settings, n int) *owner {
	tb.Helper()
	o := open(tb, s, n)
	o.do(o.Start(o.now))
	o.settleDue()
	return o
}

func (o *owner) store(rows Rows) {
	if rows.Header != nil {
		o.stored.Header = rows.Header
	}
	for _, e := range rows.Entrants {
		o.stored.Entrants = append(slices.DeleteFunc(o.stored.Entrants, func(old Entrant) bool { return old.ID == e.ID }), e)
	}
	for _, p := range rows.Pairings {
		if p.Number == len(o.stored.Pairings)+1 {
			o.stored.Pairings = append(o.stored.Pairings, p)
		}
		o.stored.Pairings[p.Number-1] = p
	}
}

func (o *owner) do(rows Rows, err error) {
	o.tb.Helper()
	if err != nil {
		o.tb.Fatal(err)
	}
	o.store(rows)
	o.Apply(rows)
}

// settleDue does all that is due, and returns the last step.
func (o *owner) settleDue() Step {
	for {
		step := o.Due(o.now, o.present, o.rooms-len(o.playing))
		if step.Empty() {
			return step
		}
		o.do(step.Rows, nil)
	}
}

func (o *owner) wait(d time.Duration) Step {
	o.now = o.now.Add(d)
	return o.settleDue()
}

func (o *owner) result(p Pairing, result match.Result, reason engine.Reason) Rows {
	return Rows{Pairings: []Pairing{o.Header().Finish(p, &match.Match{Result: result, Reason: reason, Since: o.now})}}
}

// play ends an entrant's game. The winner is 0 for a draw, and -1 for no result.
func (o *owner) play(id, winner ID, reason engine.Reason) {
	o.tb.Helper()
	for _, p := range o.InProgress() {
		if slices.Contains(p.Players[:], id) {
			results := map[ID]match.Result{-1: match.Undecided, 0: match.Drawn, p.Players[0]: match.OpenerWins, p.Players[1]: match.ResponderWins}
			o.do(o.result(p, results[winner], reason), nil)
			return
		}
	}
	o.tb.Fatalf("%d has no game", id)
}

// next ends an entrant's game, and does what is then due.
func (o *owner) next(id, winner ID, reason engine.Reason) {
	o.tb.Helper()
	o.play(id, winner, reason)
	o.wait(WaveEvery)
}

func (o *owner) wantGames(want string) {
	o.tb.Helper()
	equal(o.tb, names(o.InProgress()), want)
}

func (o *owner) standing(id ID) Standing {
	lines := o.Standings()
	return lines[slices.IndexFunc(lines, func(s Standing) bool { return s.ID == id })]
}

func names(games []Pairing) string {
	var words []string
	for _, p := range games {
		words = append(words, fmt.Sprintf("%d-%d", p.Players[0], p.Players[1]))
	}
	return strings.Join(words, " ")
}

func ranks(lines []Standing) string {
	var words []string
	for _, s := range lines {
		words = append(words, fmt.Sprintf("%d:%d", s.Rank, s.ID))
	}
	return strings.Join(words, " ")
}

func equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestBergerTables(t *testing.T) {
	equal(t, names(berger([]ID{1, 2, 3, 4})), "1-4 2-3 4-3 1-2 2-4 3-1 4-1 3-2 3-4 2-1 4-2 1-3")
	equal(t, names(berger([]ID{1, 2, 3, 4, 5, 6})[:15]), "1-6 2-5 3-4 6-4 5-3 1-2 2-6 3-1 4-5 6-5 1-4 2-3 3-6 4-2 5-1")
	equal(t, names(berger([]ID{1, 2, 3, 4, 5})[:10]), "2-5 3-4 5-3 1-2 3-1 4-5 1-4 2-3 4-2 5-1")
}

func TestSonnebornBerger(t *testing.T) {
	o := started(t, Settings{Format: League, Clock: match.Clock{Days: 3}}, 4)
	equal(t, len(o.InProgress()), 12)
	for _, winner := range []ID{0, 0, 3, 0, 2, 1} { // 1-4 2-3 4-3 1-2 2-4 3-1
		o.play(o.InProgress()[0].Players[0], winner, engine.LineMade)
	}
	want := []Score{{2, 2.75, 1, 2, 0}, {2, 2.25, 1, 2, 0}, {1.5, 1.5, 1, 1, 1}, {0.5, 1, 0, 1, 2}}
	for i, line := range o.Standings() {
		equal(t, line.Score, want[i])
	}
	equal(t, ranks(o.Standings()), "1:1 2:2 3:3 4:4")
	equal(t, o.CrossTable()[[2]ID{3, 1}].Points(), [2]float64{0, 1})
	equal(t, o.CrossTable()[[2]ID{1, 3}].Outcome, Playing)
}

func TestLeagueWaitsForNoRound(t *testing.T) {
	o := started(t, Settings{Format: League}, 6)
	o.wantGames("1-6 2-5 3-4")
	o.play(1, 1, engine.LineMade)
	o.next(2, 2, engine.LineMade)
	o.wantGames("3-4 1-2 6-5")
}

func TestStayingAway(t *testing.T) {
	o := open(t, Settings{Format: League}, 2)
	o.present[2] = false
	o.do(o.Start(o.now))
	equal(t, o.settleDue().Wake, o.now.Add(MaxAway))
	o.present[1], o.present[2] = false, true
	o.wait(time.Minute)
	o.present[1], o.present[2] = true, false
	step := o.wait(time.Minute)
	equal(t, step.Wake, o.now.Add(MaxAway-time.Minute))
	o.wait(MaxAway - time.Minute)
	equal(t, o.State(2), Withdrawn)
	equal(t, o.Podium()[0].Score, Score{Points: 2, Wins: 2})
}

func TestRestartGivesTimeToReturn(t *testing.T) {
	o := started(t, Settings{Format: League}, 2)
	o.play(1, 1, engine.LineMade)
	o.Tournament, o.present = New(o.stored, o.now), nil
	equal(t, o.settleDue().Wake, o.now.Add(match.FrozenFor))
}

func TestTwoNoShowsWithdraw(t *testing.T) {
	o := started(t, Settings{Format: League}, 4)
	o.rooms = 0
	o.play(2, 2, engine.LineMade)
	o.next(4, 1, match.NoFirstMove)
	equal(t, o.State(4), Active)
	o.rooms = 1
	o.settleDue()
	o.next(4, 3, match.NoFirstMove)
	equal(t, o.State(4), Withdrawn)
	equal(t, o.standing(4).Losses, 6)
}

func TestAbortedGameIsPlayedAgain(t *testing.T) {
	for _, format := range []Format{League, Knockout, Arena} {
		o := started(t, Settings{Format: format}, 2)
		o.next(1, -1, match.Interrupted)
		o.wantGames(map[Format]string{League: "1-2", Knockout: "1-2", Arena: "2-1"}[format])
		equal(t, o.standing(1).Score, Score{})
	}
}

func TestSeedsAndByes(t *testing.T) {
	started(t, Settings{Format: Knockout}, 8).wantGames("1-8 4-5 2-7 3-6")
	o := open(t, Settings{Format: Knockout}, 4)
	o.do(o.Enter(5, 4000))
	o.present[5] = true
	o.do(o.Start(o.now))
	o.settleDue()
	o.wantGames("3-4 1-2")
	equal(t, o.Bracket()[0][0], Tie{Players: [2]ID{5, 0}, Bye: true, Winner: 5})
	o.present[5] = false
	o.wait(0)
	o.wait(time.Hour)
	equal(t, o.State(5), Active) // nobody has been kept waiting
}

func TestLevelTie(t *testing.T) {
	for game, tiebreak := range map[engine.Game]engine.Game{engine.Classic: engine.Ultimate, engine.Vanish: engine.Ultimate, engine.Gomoku: engine.Gomoku} {
		o := started(t, Settings{Format: Knockout, Variant: game.Variant()}, 2)
		for i, want := range []engine.Game{game, game, tiebreak, tiebreak} {
			o.wantGames([]string{"1-2", "2-1"}[i%2])
			equal(t, o.Header().Terms(o.InProgress()[0]).Variant, want.Variant())
			o.next(1, []ID{0, 0, 2, 1}[i], engine.LineMade)
		}
		equal(t, ranks(o.Podium()), "1:1 2:2")
		equal(t, o.Bracket()[0][0].Points, [2]float64{2, 2})
		equal(t, o.Bracket()[0][0].WonBySeed(), true)
	}
}

func TestTieBreakAtUltimateHasTimeForIt(t *testing.T) {
	for _, c := range []struct {
		game         engine.Game
		chosen, want string
	}{
		{engine.Classic, "1+2", "5+3"},
		{engine.Classic, "10+0", "10+3"},
		{engine.Classic, "10+5", "10+5"},
		{engine.Classic, "2d", "2d"},
		{engine.Classic, "none", "none"},
		{engine.Ultimate, "1+2", "1+2"},
	} {
		clock, _ := match.ParseClock(c.chosen)
		h := Header{Settings: Settings{Format: Knockout, Variant: c.game.Variant(), Clock: clock}}
		equal(t, h.Terms(Pairing{Slot: gamesPerLeg - 1}).Clock.String(), c.chosen)
		equal(t, h.Terms(Pairing{Slot: gamesPerLeg}).Clock.String(), c.want)
	}
}

func TestKnockoutPodium(t *testing.T) {
	o := started(t, Settings{Format: Knockout}, 8)
	for o.Header().Status == Running {
		weaker := slices.Max(o.InProgress()[0].Players[:])
		o.next(weaker, weaker, engine.LineMade)
	}
	equal(t, ranks(o.Podium()), "1:8 2:7 3:5 3:6")
	equal(t, len(o.stored.Pairings), 14)
}

func TestWhoLeavesLosesALevelTie(t *testing.T) {
	o := started(t, Settings{Format: Knockout}, 2)
	for _, winner := range []ID{0, 0, 1} {
		o.next(1, winner, engine.LineMade)
	}
	o.do(o.Withdraw(1))
	equal(t, o.settleDue().Stop, []Stop{{o.InProgress()[0], match.Responder}})
	o.next(1, 2, match.Resigned)
	equal(t, ranks(o.Podium()), "1:2 2:1")
}

func TestArenaPoints(t *testing.T) {
	o := started(t, Settings{Format: Arena}, 2)
	for i, game := range []struct {
		winner ID
		reason engine.Reason
		totals [2]float64
	}{
		{0, match.Agreed, [2]float64{0, 0}},
		{1, engine.LineMade, [2]float64{2, 0}},
		{1, engine.LineMade, [2]float64{4, 0}},
		{-1, match.Interrupted, [2]float64{4, 0}},
		{1, engine.LineMade, [2]float64{8, 0}},
		{0, engine.BoardFull, [2]float64{10, 1}},
		{0, engine.BoardFull, [2]float64{11, 2}},
		{0, engine.BoardFull, [2]float64{11, 2}},
		{1, engine.LineMade, [2]float64{13, 2}},
		{0, engine.Repetition, [2]float64{13, 2}},
	} {
		o.wantGames([]string{"1-2", "2-1"}[i%2])
		o.next(1, game.winner, game.reason)
		equal(t, [2]float64{o.standing(1).Points, o.standing(2).Points}, game.totals)
	}
}

func TestArenaPairsByRank(t *testing.T) {
	o := started(t, Settings{Format: Arena}, 4)
	o.wantGames("1-2 3-4")
	o.next(1, 1, engine.LineMade)
	o.wantGames("3-4")
	o.next(4, 4, engine.LineMade)
	o.wantGames("4-1 2-3")
}

func TestArenaLeavesNobodyOut(t *testing.T) {
	for n := 2; n <= 21; n++ {
		o := started(t, Settings{Format: Arena}, n)
		for range 60 {
			equal(t, len(o.InProgress()), n/2)
			for _, p := range o.InProgress() {
				o.play(p.Players[0], slices.Min(p.Players[:]), engine.LineMade)
			}
			o.wait(WaveEvery)
		}
		for _, s := range o.Standings() {
			if games := s.Wins + s.Losses; games < 30 {
				t.Fatalf("of %d, player %d had %d games in 60 waves", n, s.ID, games)
			}
		}
	}
}

func TestArenaPausesAndEnds(t *testing.T) {
	o := started(t, Settings{Format: Arena}, 2)
	o.next(1, 1, match.NoFirstMove)
	equal(t, o.State(2), Paused)
	o.wantGames("")
	o.do(o.Enter(2, 0))
	o.settleDue()
	o.do(o.Withdraw(1))
	equal(t, o.settleDue().Stop, nil)
	o.do(o.Enter(3, 0))
	o.present[3] = true
	o.next(1, 1, engine.LineMade)
	o.wantGames("3-2")
	o.now = o.wait(WaveEvery).Wake
	equal(t, o.now, o.Header().Started.Add(DefaultLength))
	o.settleDue()
	o.play(3, 3, engine.LineMade)
	equal(t, ranks(o.Podium()), "1:1 2:2")
}

func TestStartingByItself(t *testing.T) {
	for _, c := range []struct {
		Settings
		entrants int
		after    time.Duration
		want     Status
	}{
		{Settings{Format: League, StartsIn: time.Hour}, 2, time.Hour, Running},
		{Settings{Format: League, StartsIn: time.Hour}, 1, time.Hour, Over},
		{Settings{Format: Arena, StartsIn: time.Hour}, 0, time.Hour, Running},
		{Settings{Format: Knockout}, 2, MaxWait, Over},
	} {
		o := open(t, c.Settings, c.entrants)
		equal(t, o.settleDue().Wake, o.now.Add(c.after))
		o.wait(c.after)
		equal(t, o.Header().Status, c.want)
		equal(t, o.Header().Cancelled, c.want == Over)
	}
}

func TestRefusals(t *testing.T) {
	refused := func(code engine.Code, cause string) func(Rows, error) {
		return func(rows Rows, err error) {
			t.Helper()
			if engine.CodeOf(err) != code || !strings.Contains(err.Error(), cause) || !rows.Empty() {
				t.Errorf("got %v, want %s about %q", err, code, cause)
			}
		}
	}
	for cause, s := range map[string]Settings{
		"not a format":  {Format: "swiss"},
		"Only an arena": {Format: League, Length: time.Hour},
		"1 to 720":      {Format: Arena, Length: MaxLength + 1},
		"lasts from":    {Format: Arena, Length: -time.Minute},
		"clock in days": {Format: Arena, Clock: match.Clock{Days: 3}},
		"7 days":        {Format: League, StartsIn: MaxWait + 1},
	} {
		refused(engine.BadOption, cause)(Open(s, time.Time{}))
	}
	for format, limit := range map[Format]int{League: 64, Knockout: 256, Arena: 1000} {
		o := open(t, Settings{Format: format}, limit)
		refused(Full, fmt.Sprint(limit))(o.Enter(2000, 0))
		o.do(o.Remove(1))
		refused(NotEntered, "removed")(o.Enter(1, 0))
		o.do(o.Enter(2000, 0))
	}
	o := open(t, Settings{Format: League}, 2)
	o.do(o.Withdraw(2))
	refused(match.NotNow, "two entrants")(o.Start(o.now))
	refused(NotEntered, "not in")(o.Withdraw(2))
	o.do(o.Enter(2, 0))
	o.do(o.Start(o.now))
	refused(match.NotNow, "already started")(o.Start(o.now))
	refused(match.NotNow, "too late")(o.Enter(3, 0))
	o.do(o.Enter(1, 0))
	o.do(o.Withdraw(1))
	refused(NotEntered, "forfeited")(o.Enter(1, 0))
	o.do(o.Cancel())
	refused(match.NotNow, "over")(o.Cancel())
	refused(match.NotNow, "over")(o.Enter(3, 0))
	equal(t, o.Podium(), nil)
}

func TestAbortedGameDoesNotRenewAPause(t *testing.T) {
	o := started(t, Settings{Format: Arena}, 2)
	o.next(1, 1, match.NoFirstMove)
	o.do(o.Enter(2, 0))
	o.settleDue()
	o.next(1, -1, match.Interrupted)
	equal(t, o.State(2), Active)
}

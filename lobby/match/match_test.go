package match_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

var (
	epoch   = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	untimed = match.Terms{Variant: engine.Classic.Variant()}
	timed   = match.Terms{Variant: untimed.Variant, Clock: match.Clock{Initial: 3 * time.Minute, Increment: 2 * time.Second}}
	quick   = match.Terms{Variant: untimed.Variant, Policy: match.Policy{NoShow: match.NoShowAborts}}
	solo    = match.Terms{Variant: untimed.Variant, Policy: match.Policy{Solo: true}}
	strict  = match.Terms{Variant: untimed.Variant, Policy: match.Policy{NoShow: match.NoShowLoses, NoTakebacks: true}}
	days    = match.Terms{Variant: untimed.Variant, Clock: match.Clock{Days: 3}, Policy: quick.Policy}
	swap2   = match.Terms{Variant: engine.Swap2.Variant()}
	blitz   = match.Terms{Variant: untimed.Variant, Clock: timed.Clock, Policy: match.Policy{Solo: true}}
)

// run plays a script of waits ("10s"), faults ("freeze") and deeds of a side ("x.b2", "o.draw").
// A step that ends in "!code" must be refused with that code.
func run(t *testing.T, terms match.Terms, script string) (match.Match, time.Time) {
	m, now := match.New(terms, true, epoch), epoch
	for word := range strings.FieldsSeq(script) {
		step, refusal, _ := strings.Cut(word, "!")
		if wait, err := time.ParseDuration(step); err == nil {
			now = now.Add(wait)
			continue
		}
		var err error
		if m, err = apply(m, step, now); engine.CodeOf(err) != engine.Code(refusal) {
			t.Fatalf("%s: %v", word, err)
		}
	}
	return m.Expire(now), now
}

func apply(m match.Match, step string, now time.Time) (match.Match, error) {
	switch step {
	case "freeze":
		return m.Freeze(now), nil
	case "restart":
		return m.Restarted(now), nil
	}
	m = m.Expire(now)
	who, deed, _ := strings.Cut(step, ".")
	side := match.Seat(strings.Index("xo", who))
	switch {
	case step == "thaw":
		return m.Thaw(now), nil
	case deed == "lags":
		m.Lag[side] = time.Second
		return m, nil
	case deed == "leave":
		return m.Leave(side, now), nil
	case deed == "back":
		return m.Return(side, now).Thaw(now), nil
	}
	if move, err := engine.Standard.Parse(m.Variant, deed); err == nil {
		return m.Play(side, move, now)
	}
	return m.Do(side, match.Action(deed), now)
}

func summary(m *match.Match, now time.Time) string {
	words := []string{fmt.Sprint(len(m.Moves))}
	if m.Over() {
		words = append(words, []string{"tie", "x", "o", "nobody"}[m.Result]+":"+string(m.Reason))
	}
	if m.Offer != "" {
		words = append(words, string(m.Offer)+"?")
	}
	if m.Clock.Timed() {
		words = append(words, fmt.Sprintf("%.0f/%.0f", m.Left(match.Opener, now).Seconds(), m.Left(match.Responder, now).Seconds()))
	}
	if !m.Rated {
		words = append(words, "unrated")
	}
	return strings.Join(words, " ")
}

func TestScripts(t *testing.T) {
	const begun = "x.a1 o.a2 "
	for _, c := range []struct {
		name         string
		terms        match.Terms
		script, want string
	}{
		{"a line", untimed, begun + "x.b1 o.b2 x.c1 o.c2!game_over o.resign!game_over", "5 x:line"},
		{"bad deeds", untimed, "o.a1!not_your_turn x.a1 o.a1!occupied o.move!bad_option o.dance!bad_option", "1"},
		{"resigning", untimed, begun + "o.resign", "2 x:resignation"},
		{"resigning early aborts", untimed, "x.a1 o.resign", "1 nobody:aborted unrated"},

		{"clocks wait for both", timed, "1h x.a1 1h o.a2", "2 180/180"},
		{"increment", timed, begun + "10s x.b1 5s", "3 172/175"},
		{"just in time", timed, begun + "179s x.b1", "3 3/180"},
		{"flag", timed, begun + "180s x.b1!game_over", "2 o:time 0/180"},
		{"clocks stop at the end", timed, begun + "10s o.resign 1h", "2 x:resignation 170/180"},
		{"clocks run for the absent", timed, begun + "x.leave 180s", "2 o:time 0/180"},

		{"draw", untimed, "x.draw!not_now " + begun + "x.draw x.draw!not_now o.undo!not_now o.draw", "2 tie:agreement"},
		{"one offer a move", untimed, begun + "o.decline!not_now x.draw x.decline!not_now o.decline x.draw!not_now x.b1 x.draw", "3 draw?"},
		{"own move keeps a draw offer", untimed, begun + "x.draw x.b1", "3 draw?"},
		{"a reply declines it", untimed, begun + "x.draw x.b1 o.b2", "4"},

		{"nothing to take back", untimed, "x.undo!not_now x.a1 o.undo!not_now", "1"},
		{"takeback of one", untimed, begun + "x.b1 x.undo o.undo x.b1", "3 unrated"},
		{"takeback of two", untimed, begun + "x.b1 o.b2 x.undo o.undo", "2 unrated"},
		{"takeback declined", untimed, begun + "o.undo x.decline o.undo!not_now", "2"},
		{"a move withdraws a takeback", untimed, begun + "x.undo x.b1", "3"},
		{"a takeback restores both clocks", timed, begun + "10s x.b1 20s x.undo o.undo 5s x.b1 x.undo 9s o.undo", "2 180/180 unrated"},
		{"to those of its position", timed, begun + "10s x.b1 20s o.b2 3s x.c3 4s o.a3 5s x.undo o.undo", "4 172/162 unrated"},
		{"lag is refunded", timed, begun + "x.lags 5s x.b1 5s o.b2", "4 178/177"},
		{"but no more than the turn took", timed, begun + "x.lags x.b1", "3 182/180"},
		{"a lagging move beats the flag", timed, begun + "x.lags 180500ms x.b1", "3 2/180"},
		{"a brief return does not renew the wait", quick, begun + "o.leave 50s o.back 1s o.leave 10s x.claim!not_now 1s x.claim", "2 x:abandoned"},
		{"a move does", quick, begun + "x.leave 50s x.back x.b1 x.leave 59s o.claim!not_now", "3"},
		{"and so does staying", quick, begun + "o.leave 58s o.back 58s o.leave 59s x.claim!not_now", "2"},
		{"solo needs no consent", solo, begun + "x.b1 o.b2 x.undo x.draw", "2 tie:agreement unrated"},

		{"claim", timed, begun + "x.claim!not_now o.leave 59s x.claim!not_now 1s x.claim", "2 x:abandoned 120/180"},
		{"claim in an untimed quick game", quick, begun + "o.leave 60s x.claim", "2 x:abandoned"},
		{"no claim after a return", quick, begun + "o.leave 70s o.back x.claim!not_now", "2"},
		{"no claim between friends", untimed, begun + "o.leave 24h x.claim!not_now", "2"},
		{"an early claim aborts", timed, "x.a1 o.leave 60s x.claim", "1 nobody:aborted 180/180 unrated"},

		{"each first move has 30s", quick, "29s x.a1 29s o.a2 1h", "2"},
		{"no-show", quick, "x.a1 30s", "1 nobody:no_show unrated"},
		{"a no-show that loses", strict, "x.a1 30s", "1 x:no_show"},
		{"no takebacks", strict, begun + "x.undo!not_now", "2"},
		{"the opener places three stones", swap2, "x.a1 o.a2!not_your_turn x.o1 x.a2 x.o2!not_your_turn", "3"},
		{"a win goes to whoever took the colour", swap2, "x.a1 x.o1 x.a2 o.swap x.o3 o.a3 x.o5 o.a4 x.o7 o.a5", "10 o:line"},
		{"the opener chooses after two more", swap2, "x.a1 x.o1 x.a2 o.add o.o3 o.a3 x.swap o.o5 x.a4 o.o7 x.a5", "11 x:line"},
		{"a takeback finds the asker's own move", swap2, "x.a1 x.o1 x.a2 o.add o.o3 o.a3 x.undo o.undo x.b2", "3 unrated"},
		{"each move has its days", days, "71h x.a1 71h o.a2 o.leave 71h x.claim!not_now x.b1 71h", "3"},
		{"and no more", days, begun + "72h", "2 o:time"},
		{"a week less a second", untimed, begun + "167h59m59s", "2"},
		{"a week", untimed, begun + "168h", "2 o:abandoned"},
		{"a week without a start", untimed, "168h", "0 nobody:aborted unrated"},
		{"the computer does not forfeit to the absent", solo, begun + "x.b1 x.leave 168h", "3 o:abandoned"},

		{"a fault gives the turn back", timed, begun + "179s freeze 9m thaw 5s", "2 175/180"},
		{"a fallen flag stays down", timed, begun + "180s freeze 1m thaw", "2 o:time 0/180"},
		{"a restart gives the turn back", timed, begun + "5h restart thaw", "2 180/180"},
		{"frozen until both are back", timed, begun + "restart x.leave o.leave x.back 5m x.claim!not_now o.back 1s", "2 179/180"},
		{"frozen too long", timed, begun + "freeze 5m freeze 5m", "2 nobody:interrupted 180/180 unrated"},
		{"no no-show while frozen", quick, "29s freeze 5m thaw 29s", "0"},
		{"a fault renews the week", untimed, begun + "167h freeze 167h", "2"},
		{"a solo game pauses", blitz, begun + "10s x.leave 24h x.back 5s", "2 165/180"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if m, now := run(t, c.terms, c.script); summary(&m, now) != c.want {
				t.Errorf("got %q, want %q", summary(&m, now), c.want)
			}
		})
	}
}

func TestGivenMovesAreNobodys(t *testing.T) {
	m, err := match.New(timed, false, epoch).WithMoves([]engine.Move{0, 1, 2})
	m.Given = 3
	if err != nil || m.ToAct() != match.Responder || m.Running() || m.Check(match.Opener, match.Undo, epoch) == nil {
		t.Errorf("%s, %v", summary(&m, epoch), err)
	}
}

func TestAnySequenceKeepsTheRules(t *testing.T) {
	steps := []string{"freeze", "restart", "thaw"}
	for deed := range strings.FieldsSeq("a1 a2 a3 b1 b2 b3 c1 c2 c3 draw undo undo decline claim leave back back") {
		steps = append(steps, "x."+deed, "o."+deed)
	}
	rapid.Check(t, func(t *rapid.T) {
		m, now := match.New(rapid.SampledFrom([]match.Terms{untimed, timed, quick, solo, blitz}).Draw(t, "terms"), true, epoch), epoch
		t.Repeat(map[string]func(*rapid.T){
			"wait": func(t *rapid.T) {
				now = now.Add(time.Duration(rapid.IntRange(0, 70).Draw(t, "seconds")) * time.Second)
				m = m.Expire(now)
				if deadline, _ := m.Deadline(); !m.Over() && !now.Before(deadline) {
					t.Fatal("a deadline passed without an ending, so its timer would spin")
				}
			},
			"step": func(t *rapid.T) {
				before := m.Expire(now)
				moves := slices.Clone(before.Moves)
				var err error
				m, err = apply(before, rapid.SampledFrom(steps).Draw(t, "step"), now)
				switch {
				case err != nil && !reflect.DeepEqual(m, before):
					t.Fatalf("the refusal %q changed the match", err)
				case !slices.Equal(before.Moves, moves):
					t.Fatal("an earlier value changed")
				case before.Over() && summary(&m, now) != summary(&before, now):
					t.Fatal("an ended game changed")
				case m.Rated && (!before.Rated || len(m.Moves) < len(moves)):
					t.Fatal("rated after a takeback")
				case !before.Frozen.IsZero() && m.Reason == match.OutOfTime:
					t.Fatal("lost on time while frozen")
				}
			},
			"": func(t *rapid.T) {
				replayed, err := m.Variant.Replay(m.Moves)
				switch {
				case err != nil || !slices.Equal(replayed.Legal(), m.Position.Legal()):
					t.Fatalf("the moves do not give the position: %v", err)
				case min(m.Left(match.Opener, now), m.Left(match.Responder, now)) < 0:
					t.Fatal("a clock is below zero")
				case m.Result != match.Undecided && !m.Begun(), m.Aborted() && m.Rated, m.Over() && m.Offer != "":
					t.Fatalf("impossible: %s", summary(&m, now))
				}
			},
		})
	})
}

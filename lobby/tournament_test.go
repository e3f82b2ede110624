package lobby

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

func threeDays(o *Options) { o.Clock = match.Clock{Days: 3} }
func noClock(o *Options)   { o.Clock = match.Clock{} }

func (c *client) tryToOrganise(t TournamentOptions, options ...option) error {
	request := DefaultOptions().For(Organise)
	request.Tournament = t
	for _, set := range options {
		set(&request.Options)
	}
	return c.Enter(c.w.Context(), request)
}

// organise opens a tournament, and returns its code.
func (c *client) organise(format tournament.Format, options ...option) string {
	check(c.tryToOrganise(TournamentOptions{Format: format}, options...))
	return c.page.Load().code
}

// begin has the first client organise a tournament for them all, and start it.
func begin(format tournament.Format, clients []*client, options ...option) string {
	code := clients[0].organise(format, options...)
	for _, c := range clients[1:] {
		c.enter(Join, code)
	}
	check(clients[0].StartTournament())
	settle(clients...)
	return code
}

// settle lets the director work, and the clients' sessions follow.
func settle(clients ...*client) {
	for range 2 {
		wait(time.Second)
		for _, c := range clients {
			c.view()
		}
	}
}

func (c *client) standings(code string) tournament.View {
	return must(c.Tournament(c.w.Context(), code))
}

func (w *world) players(count int) (clients []*client) {
	for i := range count {
		clients = append(clients, w.player(fmt.Sprint("Bot", i)))
	}
	return clients
}

// stranger connects from another address.
func (w *world) stranger(name string) *client {
	caller := key(name)
	caller.Address = netip.MustParseAddr("198.51.100.1")
	c := must(w.arrive(caller))
	check(c.Use(name, ""))
	return c
}

// playOut has the clients make their first legal move whenever they are shown their turn, until the tournament is over.
func playOut(code string, clients ...*client) tournament.View {
	for range 5000 {
		for _, c := range clients {
			if view := c.view(); view.YourTurn() {
				check(c.Play(view.Stamp, view.Position.Legal()[0]))
			}
		}
		if wait(50 * time.Millisecond); !clients[0].w.directorOf(code).unfinished() {
			break
		}
	}
	return clients[0].standings(code)
}

func TestClassOfBotsOnOneAddressMeetsNoLimit(t *testing.T) {
	for name, clock := range map[string]option{"timed": timed, "days": threeDays} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				bots := w.players(8)
				for _, bucket := range []*rate.Limiter{
					w.services.NewGames.Bucket(quota.Origin(home)), w.services.Filed.Bucket(quota.Origin(home)), w.returns.Bucket(bots[1].Profile().ID),
				} {
					bucket.AllowN(time.Now(), bucket.Burst())
				}
				page := playOut(begin(tournament.League, bots, clock), bots...)
				w.equal("end", []any{page.Status, page.Finished, page.Standings[7].Points}, []any{tournament.Over, 56, 7.0})
				w.equal("rated games", must(bots[1].ratings())[0].Games, 14)
				settle(bots...)
				w.equal("rooms left", []int{w.Stats().Rooms, w.tournaments.inRooms}, []int{0, 0})
				for _, c := range bots {
					c.Depart()
				}
				wait(2 * keepFinished)
				w.equal("in memory", len(w.tournaments.byCode)+len(w.tournaments.byOwner)+len(w.tournaments.rooms), 0)
				w.equal("read back", w.player("Cy").standings(page.Code).Standings, page.Standings)
			})
		})
	}
}

func TestNoGameOpensAfterATournamentIsCancelled(t *testing.T) {
	inWorld(t, func(w *world) {
		bots := w.players(12)
		code := bots[0].organise(tournament.League, threeDays)
		for _, c := range bots[1:] {
			c.enter(Join, code)
		}
		check(bots[0].StartTournament())
		wait(2 * stepPause)
		check(bots[0].CancelTournament())
		opened := w.Stats().Rooms
		w.equal("some of the 132 games had opened", opened > 0 && opened < 132, true)
		wait(time.Minute)
		w.equal("rooms", w.Stats().Rooms, opened)
		w.restart(0)
		wait(time.Minute)
		w.equal("rooms and games after a restart", []int{w.Stats().Rooms, len(w.player("Bot0").standings(code).Games)}, []int{opened, opened})
	})
}

func TestLeagueInDaysTakesNoRoomOrSeatFromOthers(t *testing.T) {
	inWorld(t, func(w *world) {
		w.limits.Rooms = 150
		w.restart(0)
		bots := w.players(27)
		code := begin(tournament.League, bots, threeDays)
		w.equal("half of the tournaments' rooms", len(bots[0].standings(code).Games), 75)
		w.limits.Rooms = 1500
		w.restart(0)
		wait(time.Minute)
		own := w.player("Bot1")
		w.equal("games of one entrant", len(own.Games()), 52)
		w.maxRooms = 20
		w.places("waiting", own.enter(Open, ""))
		w.maxRooms = 1500
		others := []*client{w.stranger("Ann"), w.stranger("Bob")}
		begin(tournament.League, others)
		w.places("playing playing", others...)
	})
}

func TestPairingGetsOneRoomWhateverFails(t *testing.T) {
	inWorld(t, func(w *world) {
		two := w.players(2)
		w.breakWrites()
		code := begin(tournament.League, two)
		w.places("menu menu", two...)
		w.restart(time.Hour) // as a crash between the pairing and its room
		w.mendWrites()
		wait(room.RetryEvery + time.Second)
		w.restart(time.Hour)
		a, b := two[0].again().enter(Return, ""), two[1].again().enter(Join, code)
		settle(a, b)
		w.equal("rooms", w.Stats().Rooms, 1)

		play(a, b, "a1 a2 b1 b2")
		w.sql(`CREATE TRIGGER fault BEFORE UPDATE ON pairings BEGIN SELECT raise(ABORT, 'fault'); END`)
		w.refused(a.move("c1"), refusal.Storage)
		w.equal("history without a result", len(must(a.history(1)).Items), 0)
		w.mendWrites()
		wait(room.RetryEvery)
		page := playOut(code, a, b)
		_, games, _ := a.TournamentGames(w.Context(), code, 1)
		w.equal("games", []int{page.Finished, len(games.Items), len(must(a.history(1)).Items)}, []int{2, 2, 2})
	})
}

func TestOutageCostsAnArenaNoTime(t *testing.T) {
	inWorld(t, func(w *world) {
		bots := w.players(3)
		code := begin(tournament.Arena, bots, timed)
		play(bots[0], bots[1], "a1 a2")
		wait(20 * time.Second)
		left := time.Until(bots[0].standings(code).Due())
		w.restart(3 * time.Hour)
		a, c := bots[0].again().enter(Return, ""), bots[2].again().enter(Return, "")
		w.equal("time left", time.Until(a.standings(code).Due()), left)
		wait(match.ClaimAfter)
		settle(a, c)
		settle(a, c)
		w.equal("opponent, once the other has not come back", a.view().Opponent().Name, "Bot2")

		wait(5 * time.Minute) // in which both games end, and nothing else is written
		left = time.Until(a.standings(code).Due())
		w.sql(`CREATE TRIGGER crash BEFORE UPDATE ON uptime BEGIN SELECT raise(IGNORE); END`)
		w.restart(time.Hour)
		if gained := time.Until(w.player("Cy").standings(code).Due()) - left; gained < 0 || gained > noteUptimeEvery {
			w.Errorf("a crash added %v", gained)
		}
	})
}

func TestLeavingEndsTheGameAndOnlyRemovalIsUnrated(t *testing.T) {
	for name, rated := range map[string]bool{"withdraw": true, "remove": false, "forget": true, "drop": true, "ban": true} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				ann, bob := w.player("Ann"), w.player("Bob")
				code := begin(tournament.League, []*client{ann, bob}, noClock)
				play(ann, bob, "a1 a2")
				w.refused(errorOf(bob.RemoveEntrant("Ann")), refusal.Forbidden)
				switch name {
				case "withdraw":
					check(bob.Withdraw())
				case "remove":
					must(ann.RemoveEntrant("bob"))
				case "forget":
					check(bob.Forget())
				case "ban":
					must(w.Impose(account.Ban, "Bob", time.Time{}, ""))
					w.equal("hung up", bob.hungUp.Load(), true)
					fallthrough
				default:
					bob.Depart()
					wait(match.ClaimAfter + tournament.MaxAway)
				}
				settle(ann)
				page, history := ann.standings(code), must(ann.history(1)).Items
				w.equal("end", []any{page.Status, page.Self().Points, len(history), history[0].Rated}, []any{tournament.Over, 2.0, 1, rated})
				w.equal("other name", page.People[2].Name, map[bool]string{true: account.FormerPlayer, false: "Bob"}[name == "forget"])
			})
		})
	}
}

func TestForgettingErasesAnOrganiserAndTheTournamentGoesOn(t *testing.T) {
	inWorld(t, func(w *world) {
		bots := w.players(3)
		code := begin(tournament.League, bots)
		check(bots[0].Forget())
		w.equal("end", playOut(code, bots[1:]...).Status, tournament.Over)
		wait(time.Minute)
		w.sql(`CREATE TABLE traces (count CHECK (count = 0)); INSERT INTO traces
			SELECT (SELECT count(*) FROM entrants WHERE player = 1) + (SELECT count(*) FROM tournaments WHERE player = 1 OR origin != '')`)
		w.restart(0)
		page := w.player("Cy").standings(code)
		w.equal("names", []string{page.Organiser, page.People[1].Name}, []string{account.FormerPlayer, account.FormerPlayer})
	})
}

func TestOnlyTheTokenOpensAGuestsEntry(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		code := ann.organise(tournament.League)
		byInvite := func(name string) (*client, error) {
			c := must(w.arrive(account.Caller{}))
			check(c.Recognise(w.Context(), Request{Intent: Join, Target: code}, name))
			check(c.Use(name, ""))
			return c, c.try(Join, code)
		}
		gus, twin := must(byInvite("Gus")), must(byInvite("Gus"))
		w.equal("a namesake", twin.standings(code).People[3].Name, "Gus (2)")
		check(twin.Withdraw())
		gus.silent.Store(true)
		w.refused(errorOf(byInvite("gus")), refusal.NameTaken)
		w.equal("a slow link is hung up on a stranger's word", gus.hungUp.Load(), false)
		w.restart(0)
		w.refused(errorOf(byInvite("Gus")), refusal.NameTaken)
		must(byInvite("Hal")).hears("use the resume command")

		check(ann.again().enter(Join, code).StartTournament())
		if _, err := byInvite(""); err == nil || !strings.Contains(err.Error(), "use the resume command") {
			w.Errorf("after the start: %v", err)
		}
		back := gus.again().enter(Resume, "")
		w.equal("by token", []any{back.Profile().Name, back.standings(code).You}, []any{"Gus", tournament.ID(2)})
	})
}

func TestGuestWithoutTheirTokenGetsNoPlaceToLose(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.player("Ann").organise(tournament.League)
		byRoute := func() *client {
			c := must(w.arrive(account.Caller{}))
			check(c.Recognise(w.Context(), Request{Intent: Meet, Target: "lunch"}, ""))
			return c.enter(Meet, "lunch")
		}
		byRoute().Depart()
		back := byRoute()
		w.refused(back.try(Join, code), match.NotNow)
		w.refused(back.tryToOrganise(TournamentOptions{Format: tournament.League, NoPlay: true}), match.NotNow)
	})
}

func TestRenamingAndLinkingAnEntrant(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, gus := w.player("Ann"), w.guest("Gus")
		code := ann.organise(tournament.League)
		gus.enter(Join, code)
		check(ann.Keep(new("Anna"), nil))
		check(gus.Keep(new("Gustav"), nil))
		w.refused(ann.Link(w.Context(), must(w.player("Bob").OfferLink())), match.NotNow)
		for range 2 {
			page := w.player("Cy").standings(code)
			w.equal("names", []string{page.Organiser, page.People[1].Name, page.People[2].Name}, []string{"Anna", "Anna", "Gustav"})
			w.restart(0)
		}
	})
}

func TestNewestConnectionPlaysAndAProjectorDoesNot(t *testing.T) {
	inWorld(t, func(w *world) {
		old, bob := w.player("Ann"), w.player("Bob")
		code := old.organise(tournament.League)
		laptop, projector := w.player("Ann").enter(Join, code), w.player("Ann").enter(Watch, code)
		bob.enter(Join, code)
		check(projector.StartTournament())
		settle(projector, old, laptop, bob)
		w.places("menu menu playing", projector, old, laptop)
		laptop.Depart()
		w.places("menu playing", projector, old)
	})
}

func TestEntrantIsNeverTakenFromAnotherPerson(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob, cy := w.player("Ann"), w.player("Bob"), w.player("Cy")
		code := ann.organise(tournament.League)
		bob.enter(Join, code).organise(tournament.Knockout) // which must not cost him the first
		start(bob, cy, "", hostFirst)
		check(ann.StartTournament())
		settle(ann, bob)
		bob.hears("Your league has started")
		w.equal("paired", len(ann.standings(code).Games), 0)
		play(bob, cy, firstWins)
		settle(ann, bob)
		w.equal("opponent", bob.view().Opponent().Name, "Ann")
	})
}

func TestGameThatBeginsBetweenAPairingAndItsRoomCostsNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		all, cy := w.players(8), w.player("Cy")
		code := all[0].organise(tournament.Knockout)
		for _, c := range all[1:] {
			c.enter(Join, code)
		}
		last := all[2] // who moves first in the fourth pairing
		invite := last.enter(Open, "", hostFirst).view().Code
		check(all[0].StartTournament())
		wait(stepPause + stepPause/2)
		w.equal("paired, with no room but the invite's", []int{len(last.standings(code).Bracket[0][3].Games), len(last.Games())}, []int{1, 1})
		cy.enter(Join, invite)
		wait(match.NoShowAfter + time.Second)
		w.equal("losses", last.standings(code).Self().Losses, 0)
		play(last, cy, firstWins)
		settle(all...)
		w.equal("opponent", last.view().Opponent().Name, "Bot5")
	})
}

func TestTwoTournamentsNeverSeatAnEntrantAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		bots, hosts := w.players(8), []*client{w.player("Ann"), w.player("Bob")}
		for _, host := range hosts {
			check(host.tryToOrganise(TournamentOptions{Format: tournament.Knockout, NoPlay: true}))
			for _, c := range bots {
				c.enter(Join, host.page.Load().code)
			}
		}
		for _, host := range hosts {
			check(host.StartTournament())
		}
		settle(bots...)
		for _, c := range bots {
			w.equal("games of "+c.Profile().Name, len(c.Games()), 1)
		}
	})
}

func TestEntrantIsNotKeptAtAnEndingUntilAnotherGameStartsThere(t *testing.T) {
	for name, bestOf := range map[string]int{"match": 3, "rematch": 0} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				ann, bob, cy := w.player("Ann"), w.player("Bob"), w.player("Cy")
				bob.Person = true
				bob.enter(Join, ann.organise(tournament.League))
				start(bob, cy, "", hostFirst, timed, func(o *Options) { o.BestOf = bestOf })
				check(ann.StartTournament())
				if play(bob, cy, firstWins); bestOf == 0 {
					check(bob.Do(room.Rematch))
				}
				settle(ann, bob)
				_ = cy.Do(room.Rematch) // refused, unless Bob is still there
				wait(room.BetweenGames)
				w.equal("opponent", bob.view().Opponent().Name, "Ann")
				w.places("over", cy)
			})
		})
	}
}

func TestBeingTakenFromAGameInDaysIsAnInterruptionOnEitherTurn(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		bob.enter(Join, ann.organise(tournament.League))
		start(bob, w.player("Cy"), "a1", hostFirst, threeDays) // which he may be about to resign
		check(ann.StartTournament())
		settle(ann, bob)
		w.equal("opponent, and interrupted", []any{bob.view().Opponent().Name, bob.Interrupted()}, []any{"Ann", true})
	})
}

func TestTournamentLimits(t *testing.T) {
	inWorld(t, func(w *world) {
		bots, league := w.players(4), TournamentOptions{Format: tournament.League}
		var codes []string
		for i := range tournamentsPerAddress {
			codes = append(codes, bots[i/MaxOrganised].organise(tournament.League))
		}
		w.refused(bots[3].tryToOrganise(league), refusal.Limit)
		w.refused(w.stranger("Bot0").tryToOrganise(league), refusal.Limit)
		ann := w.stranger("Ann")
		listed := ann.organise(tournament.League, public)
		for _, code := range codes[1:] {
			ann.enter(Join, code)
		}
		w.refused(ann.try(Join, codes[0]), refusal.Limit)

		check(bots[0].MarkAsBot())
		w.refused(bots[0].try(Join, listed), refusal.Forbidden)
		must(ann.Block("Bot1"))
		w.refused(bots[1].try(Join, listed), tournament.Full)
		for i := range tournament.League.Limit() / strangersShare {
			w.guest(fmt.Sprint("Gus", i)).enter(Join, listed).Depart()
		}
		w.refused(w.guest("Gus").try(Join, listed), tournament.Full)
		w.stranger("Neighbour").enter(Join, listed)

		w.equal("closed by an administrator", must(w.CloseRooms(listed)), 1)
		settle()
		w.equal("listed", len(w.Overview().Tournaments), 0)
		wait(tournament.MaxWait)
		bots[3].organise(tournament.League)
	})
}

func TestOpeningTournamentsIsPacedAndLeavesPlacesForOthers(t *testing.T) {
	inWorld(t, func(w *world) {
		eve, league := w.player("Eve"), TournamentOptions{Format: tournament.League}
		w.equal("opened and cancelled", w.burst(func(int) error {
			defer settle(eve)
			defer func() { _ = eve.CancelTournament() }()
			return eve.tryToOrganise(league)
		}), 30)

		w.limits.Rooms = 4 * roomsPerTournament
		w.restart(0)
		w.equal("of one address, among four", w.burst(func(int) error { return w.guest("Gus").tryToOrganise(league) }), 2)
		w.equal("of the next", w.burst(func(int) error { return w.stranger("Ann").tryToOrganise(league) }), 1)
	})
}

func TestPairingsWaitForTheAllowanceOfTheOrganisersAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		allowance := w.tournaments.paired.Bucket(quota.Origin(home))
		allowance.ReserveN(time.Now(), pairedPerAddress)
		allowance.ReserveN(time.Now(), pairedPerAddress/24)
		two := w.players(2)
		begin(tournament.League, two)
		wait(time.Hour - time.Minute)
		w.places("menu menu", two...)
		wait(time.Minute)
		settle(two...)
		w.places("playing playing", two...)
	})
}

func TestSpectatorsKeepNeitherEntrantsNorTheOrganiserOut(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		code := ann.organise(tournament.League)
		w.equal("spectators", w.burst(func(int) error { return w.guest("Fan").try(Watch, code) }), MaxFollowers)
		w.player("Ann").enter(Watch, code)
		bob := w.player("Bob").enter(Join, code)
		check(ann.StartTournament())
		settle(ann, bob)
		w.places("playing playing", ann, bob)
	})
}

func TestWithdrawingIsNoWayPastTheLimitOnSpectators(t *testing.T) {
	inWorld(t, func(w *world) {
		code := w.player("Ann").organise(tournament.League)
		early, late := w.player("Bob").enter(Join, code), w.player("Cy").enter(Join, code)
		check(early.Withdraw())
		w.equal("other spectators", w.burst(func(int) error { return w.guest("Fan").try(Watch, code) }), MaxFollowers-1)
		check(late.Withdraw())
		w.equal("on the page", []bool{early.page.Load() != nil, late.page.Load() != nil}, []bool{true, false})
	})
}

func TestPageAndChatFloodNobody(t *testing.T) {
	inWorld(t, func(w *world) {
		bots, watcher := w.players(30), w.player("Wat")
		code := bots[0].organise(tournament.Arena)
		watcher.enter(Watch, code).view()
		must(watcher.Block("Bot0"))
		pages, lines, refused := 0, 0, 0
		for _, c := range bots { // for three seconds
			c.enter(Join, code)
			for range 2 {
				if c.Say("hello") != nil {
					refused++
				}
			}
			wait(100 * time.Millisecond)
			for _, update := range must(watcher.Updates()) {
				if lines += len(update.Events); update.Page != nil {
					pages++
				}
			}
		}
		w.equal("pages, lines heard and refused", []int{pages, lines, refused}, []int{3, pageChatBurst + 5 - 2, 60 - pageChatBurst - 5})

		check(bots[0].StartTournament())
		settle(bots...)
		wait(pageChatBurst * pageChatEvery / 2)
		check(watcher.Say("play a1"))
		w.equal("heard in a game", bots[5].heard("play a1"), 0)
		check(bots[5].Do(match.Resign))
		bots[5].hears("play a1")
		w.equal("dropped", slices.ContainsFunc(bots, func(c *client) bool { return c.hungUp.Load() }), false)
	})
}

func TestSpectatorsCannotUseUpAPagesChat(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.player("Ann")
		code := ann.organise(tournament.League)
		bob := w.player("Bob").enter(Join, code)
		w.burst(func(int) error { return w.guest("Fan").enter(Watch, code).Say("spam") })
		check(ann.Say("we start at noon"))
		check(bob.Say("good"))
	})
}

func TestComingAndGoingAndReadingATournamentArePaced(t *testing.T) {
	inWorld(t, func(w *world) {
		code, eve := w.player("Ann").organise(tournament.League), w.player("Eve")
		began := time.Now()
		for range 2 * returnBurst { // each is two writes
			check(eve.enter(Join, code).Withdraw())
			eve.view()
		}
		w.equal("entries", time.Since(began).Round(time.Second), returnBurst*returnEvery)

		reads := w.rows.Bucket(quota.Origin(home))
		reads.ReserveN(time.Now(), reads.Burst())
		reads.ReserveN(time.Now(), GamesPerPage)
		began = time.Now()
		w.stranger("Cy").standings(code)
		w.equal("another address", time.Since(began), time.Duration(0))
		eve.standings(code)
		w.equal("the address that has read too much", time.Since(began).Round(time.Second), time.Second)
	})
}

func TestArenaPausesANoShowAndEndsOnTime(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.player("Ann"), w.player("Bob")
		check(ann.tryToOrganise(TournamentOptions{Format: tournament.Arena, Length: 2 * time.Minute, StartsIn: time.Minute}))
		code := ann.standings(ann.page.Load().code).Code
		bob.enter(Join, code)
		wait(time.Minute + match.NoShowAfter)
		settle(ann, bob)
		w.equal("after a no-show", []any{ann.standings(code).Self().State, bob.standings(code).Self().Points}, []any{tournament.Paused, 2.0})
		wait(time.Minute)
		w.equal("rooms", w.Stats().Rooms, 0)
		ann.enter(Join, code)
		page := playOut(code, ann, bob)
		w.equal("end", []any{page.Status, time.Since(page.Opened).Round(time.Second), page.Finished > 5}, []any{tournament.Over, 3 * time.Minute, true})
		w.equal("placing", must(w.Archive.Placings(ann.Profile().ID, 1)).Items[0].Rank, page.Self().Rank)
	})
}

func TestPersonIsTakenRoundGamesInDaysUntilTheyStop(t *testing.T) {
	inWorld(t, func(w *world) {
		all := w.players(4)
		ann := all[0]
		ann.Person = true
		code := begin(tournament.League, all, threeDays)
		first := ann.view().Code
		check(ann.move("b2"))
		w.equal("still sees her move", ann.view().Code, first)
		wait(room.BetweenGames)
		w.equal("taken on", ann.view().Code != first && ann.view().YourTurn(), true)
		ann.Leave(room.ByChoice)
		settle(ann)
		w.places("menu", ann)
		w.places("playing", ann.enter(Join, code))
		for _, c := range all {
			c.Depart()
		}
		wait(4 * day)
		w.equal("left to the clocks", w.player("Cy").standings(code).Status, tournament.Over)
	})
}

package lobby

import (
	"strings"
	"testing"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

func TestInviteSeatsAFriendAndThenSpectators(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob, cyd := w.player("Ann").enter(Open, "", hostFirst), w.guest("Bob"), w.player("Cyd")
		code := ann.view().Code
		w.refused(ann.move("a1"), refusal.NotStarted)
		w.refused(bob.try(Join, "NOSUCH"), refusal.UnknownCode)
		w.refused(bob.Do(match.Resign), refusal.NotSeated)
		w.places("waiting watching", ann, cyd.enter(Watch, " "+strings.ToLower(code[:4]+"-"+code[4:])+"\r"))
		w.places("playing playing watching", bob.enter(Join, "ssh join-"+code+"@host"), ann, cyd.enter(Join, code))
		w.equal("bell", ann.news, []room.Event{{Kind: room.Joined, Room: code, Name: "Bob"}, {Kind: room.Started, Detail: room.Chosen, Room: code, Name: "Ann", Mark: "X"}})

		before := ann.view().Stamp
		w.refused(cyd.move("a1"), refusal.NotSeated)
		w.refused(cyd.Do(match.Resign), refusal.NotSeated)
		w.refused(bob.move("a1"), match.NotYourTurn)
		w.refused(ann.Do(room.Cancel), match.NotNow)
		w.refused(ann.Do(match.Move), engine.BadOption)
		play(ann, bob, "a1 a2")
		w.refused(ann.Play(before, 1), refusal.Stale)
		w.refused(ann.move("a1"), engine.Occupied)
		cyd.Depart()
		play(ann, bob, "b1 b2 c1")
		w.equal("ending", wording.Ending(bob.view().Scene), "Ann wins with a line.")
		ann.Depart()
		bob.hears("Ann has left")
		bob.Leave(room.ByChoice)
		w.equal("stats", w.Stats(), Stats{Visitors: 1, Moves: 5, Games: 1})
	})
}

func TestWhoStarts(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.guest("Ann"), w.guest("Bob")
		x, _ := start(ann, bob, "", func(o *Options) { o.First = room.Them })
		w.equal("the friend starts", x == bob, true)
		starters := map[*client]bool{}
		for i := 0; i < 45 && len(starters) < 2; i++ {
			x, _ = start(ann, bob, "")
			starters[x] = true
		}
		w.equal("different winners of the toss", len(starters), 2)
	})
}

func TestOneKeyInBothSeats(t *testing.T) {
	for name, way := range map[string]Intent{"join": Join, "room": Meet, "quick": Quick} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				first := w.player("Ann").enter(map[Intent]Intent{Join: Open, Meet: Meet, Quick: Quick}[way], "den")
				second := w.player("Ann").enter(way, map[Intent]string{Join: first.view().Code, Meet: "den"}[way])
				w.places("playing playing", first, second)
				w.equal("name", first.view().Opponent().Name, "Ann (2)")
				w.equal("rated", first.view().Rated, false)
				play(first, second, "a1")
				w.equal("the menu's turn", w.player("Ann").Games()[0].YourTurn(), true)
				second = second.again().enter(Return, "")
				play(first, second, "a2 b1 b2 c1")
				w.equal("history", len(must(first.history(1)).Items), 1)
			})
		})
	}
}

func TestGhostsSeatMoves(t *testing.T) {
	for name, way := range map[string]Intent{"bare": Return, "join": Join, "room": Meet, "quick": Quick, "resume": Resume} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				opening := map[bool]Intent{true: Quick, false: Meet}[way == Quick]
				ghost, bob := w.player("Ann").enter(opening, "den"), w.player("Bob").enter(opening, "den")
				play(ghost, bob, "a1 a2")
				ghost.silent.Store(true)
				began := time.Now()
				ann := w.player("Ann").enter(way, map[Intent]string{Join: bob.view().Code, Meet: "den"}[way])
				w.equal("wait", time.Since(began), pingWithin)
				w.equal("hung up", ghost.hungUp.Load(), true)
				w.refused(ghost.try(Resume, ""), refusal.Disconnected)
				ghost.Depart()
				w.places("menu playing", ghost, ann)
				play(ann, bob, "b1 b2 c1")
			})
		})
	}
}

func TestGhostIsNoOpponentAndMissesNoEnding(t *testing.T) {
	inWorld(t, func(w *world) {
		ghost := w.player("Ann").enter(Open, "")
		ghost.silent.Store(true)
		ann := w.player("Ann").enter(Join, ghost.view().Code)
		w.places("waiting", ann)
		bob := w.player("Bob").enter(Join, ann.view().Code)
		ann.silent.Store(true)
		check(bob.Do(match.Resign))
		bob.Depart()
		w.places("over", w.player("Ann").enter(Return, ""))
	})
}

func TestLiveConnectionKeepsItsSeatUntilResume(t *testing.T) {
	inWorld(t, func(w *world) {
		old, other := w.player("Ann"), w.player("Ann")
		w.refused(other.try(Resume, ""), refusal.UnknownCode)
		start(old, w.player("Bob"), "a1")
		w.places("menu playing", other.enter(Return, ""), old)
		w.refused(w.player("Cyd").try(Resume, old.view().Code), refusal.UnknownCode)
		w.places("playing menu", other.enter(Resume, ""), old)
		old.hears("moved to your other connection")
		w.refused(old.Do(match.Resign), refusal.NotSeated)

		other.Leave(room.ByChoice)
		w.places("menu", old.enter(Return, ""))
		w.places("playing", old.enter(Resume, old.Games()[0].Code))
	})
}

func TestKeptSeatWaitsForItsGuest(t *testing.T) {
	inWorld(t, func(w *world) {
		gus, ann := w.guest("Gus").enter(Meet, "den"), w.player("Ann").enter(Meet, "den")
		code, token := ann.view().Code, gus.token()
		gus.Depart()
		ann.hears("Gus is away")
		w.equal("the way back, after leaving", gus.token(), token)

		twin := must(w.arrive(elsewhere))
		err := twin.try(Meet, "den")
		w.refused(err, refusal.RoomFull)
		w.equal("the code is given away", strings.Contains(err.Error(), code), false)
		w.refused(twin.try(Resume, code), refusal.UnknownCode)
		w.places("watching watching", twin.enter(Join, code), w.player("Gus").enter(Join, code))
		twin.hears("If you are Gus")
		w.equal("the token is given away", twin.heard(token)+ann.heard(token), 0)

		w.refused(errorOf(w.arrive(holding(account.Token(token[1:])))), refusal.UnknownCode)
		gus = must(w.arrive(holding(account.Token(strings.ToLower(token)), account.Key("SHA256:new"))))
		check(gus.Use("", "G"))
		w.places("playing", gus.enter(Return, ""))
		ann.hears("Gus (2) is back")
		w.equal("the name that a key has taken meanwhile", ann.view().Opponent().Name, "Gus (2)")
	})
}

func TestNamedRooms(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob, cyd := w.player("Ann").enter(Meet, "Our  Den", gomoku), w.player("Bob").enter(Meet, " our den\r"), w.player("Cyd")
		w.equal("the first to come chooses", bob.view().Variant.Game, engine.Gomoku)
		w.refused(cyd.try(Meet, "\x1b[2J"), refusal.BadName)
		ann.Depart()
		w.refused(cyd.try(Meet, "our den"), refusal.RoomFull)
		check(bob.Do(match.Resign))
		bob.Leave(room.ByChoice)
		w.places("waiting", cyd.enter(Meet, "our den"))
		w.restart(0)
		w.places("over playing", w.player("Ann").enter(Return, ""), w.player("Bob").enter(Meet, "our den"))
	})
}

func TestLocalGame(t *testing.T) {
	inWorld(t, func(w *world) {
		gus := w.guest("Gus").enter(Local, "", timed, func(o *Options) { o.First = room.Them })
		play(gus, gus, "a1 a2 c3")
		check(gus.Do(match.Undo))
		wait(time.Minute)
		gus.Depart()
		wait(time.Hour)
		gus = gus.again().enter(Return, "")
		w.equal("name", gus.Profile().Name, "Gus")
		w.equal("clock", gus.left(match.Opener), 2*time.Minute)
		play(gus, gus, "b1 b2 c1")
		w.equal("ending", wording.Ending(gus.view().Scene), "Friend wins with a line.")
		check(gus.Do(room.Rematch))
		w.equal("starter", gus.view().Players[0].Name, "Gus")
	})
}

func TestInviteOutlivesItsHostByADay(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, cyd := w.player("Ann").enter(Open, ""), w.player("Cyd").enter(Open, "")
		taken, unused := ann.view().Code, cyd.view().Code
		wait(3 * room.EmptyRoomLasts)
		w.restart(3 * room.EmptyRoomLasts)
		ann = w.player("Ann")
		wait(room.EmptyRoomLasts - time.Second)
		bob := w.player("Bob").enter(Join, taken)
		ann.hears("Bob has taken up your invite")
		wait(time.Second)
		w.refused(bob.try(Join, unused), refusal.UnknownCode)

		code := ann.enter(Open, "").view().Code
		wait(time.Hour)
		ann.Depart()
		wait(room.EmptyRoomLasts - time.Second)
		w.places("watching", bob.enter(Watch, code))
		wait(time.Second)
		bob.hears("The room has closed")

		code = bob.enter(Open, "").view().Code
		check(bob.Do(room.Cancel))
		w.restart(0)
		w.refused(w.guest("Gus").try(Join, code), refusal.UnknownCode)
	})
}

func TestOverview(t *testing.T) {
	inWorld(t, func(w *world) {
		browser := must(w.arrive(nicknamed("private")))
		browser.Browse(true)
		wakeUps := countWakeUps(browser.Visitor)
		x, _ := start(w.player("Ann"), w.guest("Bob"), "", public)
		w.player("Cyd").enter(Open, "")
		invite := w.player("Dee").enter(Open, "", public)
		wait(refreshAfter)
		w.equal("wake-ups", int(wakeUps.Load()), 1)
		here := w.Overview()
		w.equal("names", here.Names(), []string{"Dee", "Cyd", "Bob", "Ann"})
		w.equal("games", []any{here.Public, here.Games[0].Code, here.Games[1].Code}, []any{2, invite.view().Code, x.view().Code})
		check(x.Do(match.Resign))
		x.Depart()
		w.equal("later", []int{len(must(w.PublicGames(1)).Items), w.Overview().Online}, []int{1, 3})
	})
}

func TestCheckChangesNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, newcomer := w.player("Ann").enter(Open, ""), must(w.arrive(key("new")))
		for _, way := range []Intent{Join, Watch, Resume} {
			w.refused(newcomer.Check(w.Context(), Request{Intent: way, Target: "NOSUCH"}), refusal.UnknownCode)
		}
		check(newcomer.Check(w.Context(), Request{Intent: Join, Target: ann.view().Code}))
		w.places("waiting menu", ann, newcomer)
		w.equal("profile", newcomer.Profile(), account.Profile{})
	})
}

func TestSameRouteOpensOnlyASeatThatWasJustDropped(t *testing.T) {
	inWorld(t, func(w *world) {
		invited := func(code string) *client {
			c := must(w.arrive(account.Caller{}))
			check(c.Recognise(w.Context(), Request{Intent: Join, Target: code}, ""))
			return c.enter(Join, code)
		}
		for name, leave := range map[string]func(gus *client){
			"by choice":          func(gus *client) { gus.Leave(room.ByChoice); gus.Depart() },
			"with another seat":  func(gus *client) { code := gus.view().Code; gus.enter(Local, "").enter(Resume, code).Depart() },
			"long ago":           func(gus *client) { gus.Depart(); wait(recogniseWithin) },
			"and is at the menu": func(gus *client) { gus.again() },
		} {
			code := w.player("Ann").enter(Open, "").view().Code
			leave(invited(code))
			w.equal("after leaving "+name, invited(code).place(), "watching")
		}

		code := w.player("Ann").enter(Open, "").view().Code
		gus := invited(code)
		gus.Depart()
		neighbour := invited(code)
		w.places("playing", neighbour)
		w.places("playing menu", gus.again().enter(Return, ""), neighbour)

		hal := w.guest("Hal").enter(Meet, "den")
		hal.Depart()
		w.refused(w.guest("hal").try(Meet, "den"), refusal.NameTaken)
	})
}

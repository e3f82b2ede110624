package tui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

func organiser(t *testing.T, l *lobby.Lobby, name string, o lobby.TournamentOptions, public bool) *client {
	request := lobby.DefaultOptions().For(lobby.Organise)
	request.Tournament, request.Public, request.Casual = o, public, true
	return sit(t, l, name, request)
}

func (d *client) pageView() tournament.View {
	d.frame()
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.tournament
}

func entrants(t *testing.T, l *lobby.Lobby, code, names string) (all []*client) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, sit(t, l, name, lobby.Request{Intent: lobby.Join, Target: code}))
		all[len(all)-1].Visitor.Person = true
	}
	return all
}

func (d *client) seat() (view room.View) {
	d.frame()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.room != nil {
		view = d.room.view
	}
	return view
}

// playRound finishes every game in progress. The earlier name wins, except that Bob and Eve draw.
func playRound(all []*client) {
	for _, d := range all {
		view := d.seat()
		if view.Scene == nil || !view.YourTurn() || len(view.Moves) > 0 {
			continue
		}
		own, other := view.Self().Name, view.Opponent().Name
		cells := map[bool]string{true: "a1 a2 b1 b2 c1", false: "a1 a2 b1 b2 c3 c2"}[own < other]
		if own+other == "BobEve" || own+other == "EveBob" {
			cells = "a1 b2 c3 b1 b3 a3 c1 c2 a2"
		}
		alternate(d, all[slices.IndexFunc(all, func(c *client) bool { return c.Visitor.Profile().Name == other })], cells)
	}
}

// onPage returns the organiser of six others, after some rounds, or with -1 before the start.
func onPage(format tournament.Format, rounds int) func(*testing.T, *lobby.Lobby) *client {
	return func(t *testing.T, l *lobby.Lobby) *client {
		host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: format, Title: "Friday cup", NoPlay: true}, false)
		all := entrants(t, l, host.pageView().Code, "Ann Bob Cat Dan Eve Fitzwilliam")
		all[0].keys("tgood luck, all\r")
		if rounds >= 0 {
			host.keys("ss")
		}
		for range rounds {
			time.Sleep(room.BetweenGames + time.Second)
			playRound(all)
		}
		time.Sleep(room.BetweenGames + 1500*time.Millisecond)
		return host
	}
}

func listedTournaments(keys string) func(*testing.T, *lobby.Lobby) *client {
	return func(t *testing.T, l *lobby.Lobby) *client {
		organiser(t, l, "Host", lobby.TournamentOptions{Format: tournament.Arena}, true)
		time.Sleep(2 * time.Second)
		return atMenu(keys)(t, l)
	}
}

func TestEntrantSeesTheEndingAndIsThenTakenOnWithoutAKey(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := atMenu("vn\r")(t, l)
		host.Visitor.Person = true
		host.shows("Tic's league", "join-"+host.pageView().Code)
		all := append(entrants(t, l, host.pageView().Code, "Ann"), host)
		all[0].keys("qlb") // waits at the computer's board
		host.keys("ss")
		time.Sleep(time.Second + noticeGame)
		all[0].shows("Tic's league", "Tic")
		playRound(all)
		time.Sleep(room.BetweenGames - time.Second)
		if host.shows("Ann wins with a line", "You are 2nd of 2"); len(host.pageView().Games) != 1 {
			t.Error("the next game does not exist yet")
		}
		time.Sleep(2 * time.Second)
		host.lacks("Ann wins")
		playRound(all)
		time.Sleep(room.BetweenGames + time.Second)
		host.shows("Over, after 2 games", "You came 2nd of 2")
		host.keys("qy→")
		host.shows("2nd of 2", "league, Classic")
		host.keys("\r")
		host.shows("Over, after 2 games")
		host.keys("qr")
		host.shows("Tournaments: 2nd of 2")
	})
}

func TestOneKeyWatchesAGameAndItsEndLeadsBack(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: tournament.League, NoPlay: true}, false)
		host.Visitor.Person = true
		all := entrants(t, l, host.pageView().Code, "Ann Bob")
		host.keys("ss")
		time.Sleep(2 * time.Second)
		for _, back := range []func(){func() { host.keys("q") }, func() { playRound(all); time.Sleep(room.BetweenGames + time.Second) }} {
			host.keys("\r")
			host.shows("Ann's turn")
			back()
			host.shows("Standings")
		}
		host.keys("rbob\r")
		time.Sleep(2 * time.Second)
		host.shows("Over", "removed")
	})
}

func TestPublicAndOwnTournamentsAreOnTheHomeScreen(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := atMenu("")(t, l)
		organiser(t, l, "Host", lobby.TournamentOptions{Format: tournament.League, Title: "Secret"}, false)
		organiser(t, l, "Host", lobby.TournamentOptions{Format: tournament.Arena, Title: "For all"}, true)
		time.Sleep(2 * time.Second)
		tic.shows("For all")
		tic.lacks("Secret")
		tic.keys("v↓\re")
		tic.shows("You have entered")
		tic.keys("ql")
		tic.shows("For all", "Open for entries")
	})
}

func TestLargeTournamentsFitAnyWindowAtAnyScroll(t *testing.T) {
	for _, format := range formats {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: format, NoPlay: true}, false)
			var names []string
			for i := range 37 {
				names = append(names, "山田"+strings.Repeat("x", i%14)+engine.Gomoku.Variant().CellName(engine.Move(i)))
			}
			all := entrants(t, l, host.pageView().Code, strings.Join(names, " "))
			for range 2 {
				time.Sleep(2 * time.Second)
				for _, size := range [][2]int{{1, 1}, {13, 7}, {40, 12}, {80, 24}, {120, 40}, {200, 60}} {
					host.resize(size[0], size[1])
					for _, key := range "↓⇟⇟⇟→⇟↑→⇟→⇟⇞" {
						host.keys(string(key))
						host.checkFits()
					}
				}
				host.keys("ss")
				time.Sleep(time.Second)
				playRound(all)
			}
		})
	}
}

func TestAGameTakesNoKeyMeantForTheBoardThatItReplaced(t *testing.T) {
	for _, c := range []struct{ before, shown, soon, later string }{
		{"zz", "to win in", "5", ""},
		{"a", "analysis", "5", ""},
		{"b", "Computer", "5", ""},
		{"2", "Friend", "qr", ""},
		{"2:b", "Cell:", "", "2\r"},
		{"2", "Friend", ":b", "2\r"},
	} {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			ann := organiser(t, l, "Ann", lobby.TournamentOptions{Format: tournament.League}, false)
			bob := entrants(t, l, ann.pageView().Code, "Bob")[0]
			ann.keys("ql" + c.before)
			ann.shows(c.shown)
			bob.Visitor.Admin = true
			bob.keys("ss")
			time.Sleep(noticeGame / 2)
			ann.keys(c.soon)
			time.Sleep(noticeGame)
			if ann.keys(c.later); !ann.seat().YourTurn() || ann.seat().Solo {
				t.Fatalf("%+v: the keys were played", c)
			}
			if ann.keys("5"); len(ann.seat().Moves) != 1 {
				t.Errorf("%+v: a later key was not played", c)
			}
		})
	}
}

func TestEntrantIsToldThatTheyAreInAndWhatTheyWaitFor(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: tournament.Knockout}, false)
		ann := entrants(t, l, host.pageView().Code, "Ann")[0]
		host.shows("To enter, run this")
		host.lacks("will start it")
		for _, size := range [][2]int{{80, 24}, {40, 12}} {
			ann.resize(size[0], size[1])
			ann.shows("You are in.", "Tic will start it.")
			ann.lacks("To enter")
		}
	})
}

func TestKnockoutGameShowsHowItsTieStands(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: tournament.Knockout, NoPlay: true}, false)
		all := entrants(t, l, host.pageView().Code, "Bob Eve")
		bob, eve := all[0], all[1]
		host.keys("ss")
		for _, wanted := range [][]string{{"Final, game 1 of 2", "Bob 0 - 0 Eve"}, {"Final, game 2 of 2", "Bob 0.5 - 0.5 Eve"}} {
			time.Sleep(room.BetweenGames + time.Second)
			bob.shows(wanted...)
			playRound(all)
		}
		time.Sleep(room.BetweenGames + time.Second)
		bob.shows("Ultimate", "Tie-break, game 1 of 2", "Bob 1 - 1 Eve")
		alternate(bob, eve, "e5 e4")
		eve.resize(40, 12)
		eve.shows("Tie-break, game 1 of 2")
		bob.step(tea.PasteMsg{Content: "oops"})
		bob.shows("That was text")
		eve.keys("qr")
		time.Sleep(time.Second)
		bob.shows("Bob 2 - 1 Eve")
		bob.lacks("lesson") // the next game is seconds away
		bob.lacks("That was text")
		time.Sleep(room.BetweenGames + time.Second)
		alternate(eve, bob, "e5 e4")
		eve.keys("qr")
		time.Sleep(room.BetweenGames + time.Second)
		bob.shows("You came 1st of 2.")
		host.lacks("higher seed")
	})
}

func TestBracketSaysWhoWentOnByTheirSeed(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := organiser(t, l, "Tic", lobby.TournamentOptions{Format: tournament.Knockout, NoPlay: true}, false)
		all := entrants(t, l, host.pageView().Code, "Bob Eve")
		host.keys("ss")
		for game := range 4 {
			time.Sleep(room.BetweenGames + time.Second)
			if first, second := all[game%2], all[1-game%2]; game < 2 {
				playRound(all)
			} else {
				alternate(first, second, "e5 e4")
				second.keys("qr")
			}
		}
		time.Sleep(room.BetweenGames + time.Second)
		for _, size := range [][2]int{{80, 24}, {120, 40}} {
			host.resize(size[0], size[1])
			host.shows("2*", "* level: the higher seed goes on")
		}
	})
}

// linked is a server with a page.
type linked struct{ lines }

func (linked) Page(place string) string { return "http://example.org/#" + place }

func (l linked) Invite(code string, watch bool) wording.Invite {
	invite := l.lines.Invite(code, watch)
	invite.Note, invite.Link = "It works on this machine only.", l.Page("join-"+code)
	return invite
}

func TestOpenTournamentShowsItsQRCodeOnAProjector(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		host := sit(t, l, "Tic", lobby.Request{})
		host.Transport = linked{}
		host.keys("vn\r")
		hasCode := func() bool { return strings.Count(host.text(), "▄") > 100 }
		for size, wanted := range map[[2]int]bool{{80, 24}: false, {120, 40}: true, {200, 60}: true} {
			host.resize(size[0], size[1])
			host.shows("http://example.org/#join-"+host.pageView().Code, "Entrants")
			if host.checkFits(); hasCode() != wanted {
				t.Errorf("at %v a code is wanted: %v\n%s", size, wanted, host.text())
			}
		}
		host.resize(40, 12)
		host.keys("p")
		var width, height int // which depend on the letters of the code
		_, err := fmt.Sscanf(strings.TrimSpace(host.text()), "The QR code needs a window of %dx%d.", &width, &height)
		must(t, err)
		if host.resize(width, height); !hasCode() {
			t.Errorf("that window has no code:\n%s", host.text())
		}
	})
}

func TestInviteSetsItsNoteApartFromTheLink(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic := sit(t, l, "Tic", lobby.Request{})
		tic.Transport = linked{}
		if tic.keys("f"); !regexp.MustCompile(`machine only\. *\n *\n *Or in a browser`).MatchString(tic.text()) {
			t.Error(tic.text())
		}
	})
}

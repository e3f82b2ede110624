package tui

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

func TestDrawingChangesNothing(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				d.resize(30, 8)
				state := func() string { return fmt.Sprintf("%+v %+v", *d.Model, reflect.ValueOf(d.top()).Elem()) }
				before := state()
				if d.frame(); state() != before {
					t.Errorf("before:\n%s\nafter:\n%s", before, state())
				}
			})
		})
	}
}

func TestHelpScrollsWithoutHavingBeenDrawn(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		d := atMenu("?")(t, l)
		d.resize(40, 12)
		d.keys(strings.Repeat("↓", 50))
		d.shows("disconnect")
		d.keys("↑")
		d.lacks("disconnect")
	})
}

func TestClickFindsTheRowOfAScrolledList(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		seen, unseen := atMenu("m↑")(t, l), atMenu("m↑")(t, l)
		seen.resize(40, 12)
		unseen.resize(40, 12)
		above, _, _ := strings.Cut(seen.text(), "Leaderboard")
		unseen.step(tea.MouseClickMsg{X: 10, Y: strings.Count(above, "\n"), Button: tea.MouseLeft})
		unseen.shows("No rated game")
	})
}

func TestNoKeyHasTwoMeaningsOnOneScreen(t *testing.T) {
	menu := []*binding{keyAim, keyChoose, keyHelp, keyMouse, keyAllGames, keyMore, keyNextLevel, keyAccept, keyDecline, keyGoThere}
	for _, entry := range entries.all {
		menu = append(menu, entry.key)
	}
	inRoom := []*binding{
		keyHelp, keyAccept, keyDecline, keyGoThere, keyPropose, keyOtherGame, keyComputer, keyAim, keyChoose, keyDigit, keyCell, keySwap, keyAdd, keyHint, keyReview,
		keyChat, keyScrollChat, keyMute, keyCopy, keyWayBack, keyMouse, keyLeave, keyDisconnect,
	}
	for _, row := range actionKeys {
		inRoom = append(inRoom, row.key)
	}
	for _, bindings := range [][]*binding{menu, inRoom} {
		taken := map[string]bool{}
		for _, b := range bindings {
			for _, name := range b.Keys() {
				if taken[name] {
					t.Errorf("%q is bound twice", name)
				}
				taken[name] = true
			}
		}
	}
}

func TestNewsThatComesDuringAJobOutlastsIt(t *testing.T) {
	inLobby(t, func(t *testing.T, l *lobby.Lobby) {
		tic, finish := atMenu("")(t, l), make(chan action)
		tic.step(arrived(func() action { return []action{say("One moment…"), job(func() action { return <-finish })} }))
		l.Announce("lunch")
		tic.shows("lunch")
		finish <- nil
		tic.shows("lunch")
	})
}

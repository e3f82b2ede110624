package tui

import (
	"slices"
	"time"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

var (
	keyEnterTournament = bind("e", "join", "enter, or end a pause")
	keyWithdraw        = bind("w", "withdraw", "withdraw, or pause in an arena")
	keyStart           = bind("s", "start", "start the tournament")
	keyRemove          = bind("r", "remove", "remove an entrant")
	keyCallOff         = bind("x", "cancel", "cancel the tournament")
	keyScrollPage      = bind("pgdn", "scroll", "scroll; pgup goes back", "pgup", "pgdown")
)

// panel is one part of a tournament's page. Its value is its heading.
type panel string

const (
	invitePanel    panel = "Invite"
	entrantsPanel  panel = "Entrants"
	podiumPanel    panel = "Podium"
	bracketPanel   panel = "Bracket"
	standingsPanel panel = "Standings"
	gamesPanel     panel = "Games"
	chatPanel      panel = "Chat"
)

// tournamentScreen is a tournament's page. This file takes its keys.
type tournamentScreen struct {
	view     tournament.View
	log      roomLog
	draft    string
	chosen   panel  // the first that the page has, if empty
	selected string // the room of a game; the first game if it has gone
	scroll   int    // rows of the chosen panel

	code *qrScreen // of the invite, while it is open and the page may be on a projector
}

// followPage opens, updates or closes the page, which lies under the screen of any room.
func (m *Model) followPage(view tournament.View) {
	if before := m.page; view.Page == nil || before == nil || before.view.Code != view.Code {
		if m.page = nil; view.Page != nil {
			m.page = &tournamentScreen{view: view}
		}
		m.resetScreens()
	}
	if p := m.page; p != nil {
		if p.view.Status != view.Status {
			p.chosen, p.scroll = "", 0
		}
		if p.view.Finished != view.Finished || p.view.Status != view.Status {
			p.log.moveOn(true)
		}
		p.view = view
		if view.Status != tournament.Registering || p.cameToPlay() {
			p.code = nil
		} else if p.code == nil {
			p.code = newQR(m.Transport.Invite(view.Code, false).Link)
		}
	}
	m.tournament = view
}

// cameToPlay reports whether the page is an entrant's, who has no need of the invite. An organiser's may be on a projector.
func (t *tournamentScreen) cameToPlay() bool { return t.view.Self().Plays() && !t.view.Organises }

// resetScreens closes all but the home screen, the page and the room.
func (m *Model) resetScreens() {
	m.screens, m.question = []screen{m.home}, nil
	if m.page != nil {
		m.screens = append(m.screens, m.page)
	}
	if m.room != nil {
		m.screens = append(m.screens, m.room)
	}
}

// panels returns those that the left and right keys go through. A wide window shows the rest beside or above them.
func (t *tournamentScreen) panels(e *env) (panels []panel) {
	add := func(wanted bool, p panel) {
		if wanted {
			panels = append(panels, p)
		}
	}
	v, narrow := t.view, sideWidth(e.space) == 0
	open := v.Status == tournament.Registering
	add(open && narrow, invitePanel)
	add(open, entrantsPanel)
	add(len(v.Podium) > 0 && !t.podiumFitsAbove(e.space), podiumPanel)
	add(len(v.Bracket) > 0, bracketPanel)
	add(!open, standingsPanel)
	add(narrow && v.Status == tournament.Running, gamesPanel)
	add(narrow, chatPanel)
	return panels
}

func (t *tournamentScreen) shown(e *env) panel {
	if panels := t.panels(e); !slices.Contains(panels, t.chosen) {
		return panels[0]
	}
	return t.chosen
}

// at returns the index of the selected game: the one chosen, or else the visitor's own, or else the first.
func (t *tournamentScreen) at() int {
	if at := slices.IndexFunc(t.view.Games, func(g tournament.Game) bool { return g.Room == t.selected }); at >= 0 {
		return at
	}
	return max(0, slices.IndexFunc(t.view.Games, t.owns))
}

func (t *tournamentScreen) owns(g tournament.Game) bool {
	return slices.Contains(g.Players[:], t.view.You)
}

// choosesGame reports whether the up and down keys move in a list of games, rather than scroll.
func (t *tournamentScreen) choosesGame(e *env) bool {
	return len(t.view.Games) > 0 && (sideWidth(e.space) > 0 || t.shown(e) == gamesPanel)
}

func (t *tournamentScreen) press(e env, k keyPress) action {
	v, visitor := t.view, e.Visitor
	switch across, down := k.step(keyAcross), k.step(keyUpDown); {
	case k.is(keyBack):
		return t.leave(visitor)
	case k.is(keyHelp):
		keys := []key.Help{keyUpDown.as("choose a game"), keyChoose.as("watch it"), keyAcross.as("another view"), keyScrollPage.explained()}
		return newHelp(wording.TournamentTerms(v.Page), wording.TournamentRules(v.Page), append(keys, explain(append(t.bindings(&e), keyChat, keyCopy, keyWayBack, keyBack)...)...))
	case across != 0:
		t.chosen, t.scroll = cycle(t.panels(&e), t.shown(&e), across), 0
	case down != 0 && t.choosesGame(&e):
		t.selected = v.Games[(t.at()+down+len(v.Games))%len(v.Games)].Room
	case down != 0 || k.is(keyScrollPage):
		t.scrollBy(&e, down, k.step(keyScrollPage))
	case k.is(keyChoose) && len(v.Games) > 0 && t.owns(v.Games[t.at()]):
		return resume(v.Games[t.at()].Room)
	case k.is(keyChoose) && len(v.Games) > 0:
		return &lobby.Request{Intent: lobby.Watch, Target: v.Games[t.at()].Room}
	case k.is(keyChat):
		return chatPrompt(visitor, &t.draft)
	case k.is(keyCopy):
		return copyText(e.Transport.Invite(v.Code, !v.TakesEntries()).Command)
	case k.is(keyQR):
		return showQR(e.Transport.Invite(v.Code, !v.TakesEntries()).Link)
	case k.is(keyWayBack):
		return say("To come back here:\n" + wording.WayBack(visitor.Login, e.Transport))
	case k.is(keyEnterTournament):
		return &lobby.Request{Intent: lobby.Join, Target: v.Code}
	case !slices.ContainsFunc(t.bindings(&e), k.is):
	case k.is(keyWithdraw) && v.Status == tournament.Running && v.Format != tournament.Arena:
		return ask("Withdraw for good, and forfeit your other games?", choice{keyWithdraw, do(visitor.Withdraw)})
	case k.is(keyWithdraw):
		return do(visitor.Withdraw)
	case k.is(keyStart):
		return ask("Start now, with "+wording.Count(len(v.Standings), "entrant")+"?", choice{keyStart, do(visitor.StartTournament)})
	case k.is(keyCallOff):
		return ask("Cancel the tournament for everyone?", choice{bind("y", "cancel it", ""), do(visitor.CancelTournament)})
	case k.is(keyRemove):
		return askName("Remove whom?", "remove", func(name string) action {
			return job(func() action {
				name, err := visitor.RemoveEntrant(name)
				return orError(say(wording.Removed(name)), err)
			})
		})
	}
	return nil
}

// do runs a call of the lobby that may have to wait for its tournament.
func do(call func() error) action { return job(func() action { return call() }) }

func (t *tournamentScreen) scrollBy(e *env, rows, pages int) {
	if l := t.layOut(e); t.shown(e) == chatPanel {
		t.log.scroll(e.theme, l.main, rows+pages)
	} else {
		t.scroll = min(max(0, t.scroll+rows+pages*max(1, l.main.Height-3)), t.hiddenRows(e, l.main))
	}
}

// bindings returns the keys that change the tournament, and are open to the visitor.
func (t *tournamentScreen) bindings(e *env) (all []*binding) {
	add := func(wanted bool, b *binding) {
		if wanted && t.view.Status != tournament.Over {
			all = append(all, b)
		}
	}
	v, state, organises := t.view, t.view.Self().State, t.view.Organises || e.Visitor.Admin
	add(organises && v.Status == tournament.Registering, keyStart)
	add(v.TakesEntries() && v.You == 0 || state == tournament.Paused, keyEnterTournament)
	add(state == tournament.Active && !v.Out(v.Self()), keyWithdraw)
	add(organises, keyRemove)
	add(organises, keyCallOff)
	return all
}

func (t *tournamentScreen) keys(e *env) (keys []key.Help) {
	add := func(wanted bool, help key.Help) {
		if wanted {
			keys = append(keys, help)
		}
	}
	v, open := t.view, t.bindings(e)
	add(slices.Contains(open, keyStart), keyStart.Help())
	add(slices.Contains(open, keyEnterTournament), keyEnterTournament.as(either(v.You == 0, "join", "play on")))
	add(len(v.Games) > 0, keyChoose.as(either(len(v.Games) > 0 && t.owns(v.Games[t.at()]), "play", "watch")))
	add(len(t.panels(e)) > 1, keyAcross.as("view"))
	add(true, keyHelp.Help())
	add(t.needsWayBack(e), keyWayBack.Help())
	add(true, keyChat.Help())
	add(t.choosesGame(e) && len(v.Games) > 1, keyUpDown.as("game"))
	add(slices.Contains(open, keyWithdraw), withdrawKey(v).Help())
	add(v.TakesEntries(), keyCopy.as("copy invite"))
	add(slices.Contains(open, keyRemove), keyRemove.Help())
	add(slices.Contains(open, keyCallOff), keyCallOff.Help())
	return append(keys, keyBack.Help())
}

// needsWayBack reports whether the visitor is a guest who still has a part in the tournament.
func (t *tournamentScreen) needsWayBack(e *env) bool {
	v := t.view
	return e.Visitor.Profile().Guest() && v.Status != tournament.Over && (v.Organises || v.Self().Plays() && !v.Out(v.Self()))
}

var keyPause = bind(keyWithdraw.name(), "pause", "")

func withdrawKey(v tournament.View) *binding {
	if v.Format == tournament.Arena && v.Status == tournament.Running {
		return keyPause
	}
	return keyWithdraw
}

type leavePage struct{}

func (t *tournamentScreen) leave(visitor *lobby.Visitor) action {
	text := "Leave this page? You are still taken to your games."
	if !t.view.Wanted() {
		return leavePage{}
	} else if t.view.Format == tournament.Arena {
		text = "Leave this page? The arena pairs you only while you are here."
	}
	return ask(text, choice{bind("l", "leave", ""), leavePage{}}, choice{withdrawKey(t.view), leaveAfter(visitor.Withdraw)})
}

// leaveAfter leaves the page once a call has succeeded.
func leaveAfter(call func() error) action {
	return job(func() action { return orError(leavePage{}, call()) })
}

// nextTick returns how long until the countdown or the board on the page may show something else.
func (t *tournamentScreen) nextTick(e *env, now time.Time) time.Duration {
	wait := untilStep(t.view.Due().Sub(now), time.Second)
	if t.view.Due().Sub(now) > 5*time.Hour { // ClockFace shows no seconds
		wait = untilStep(t.view.Due().Sub(now), time.Minute)
	}
	if len(t.view.Games) > 0 && t.layOut(e).board.Height > 0 {
		wait = min(wait, either(t.view.InDays(), time.Minute, time.Second))
	}
	return wait
}

// pairedGame reports whether the room is a game of the tournament that the visitor follows.
func (r *roomScreen) pairedGame(e *env) bool {
	return e.tournament.Page != nil && r.view.Fixture.Tournament == e.tournament.Code
}

// tieScore is how a knockout's tie stands, which a room of one game does not know.
type tieScore struct {
	stage  string // empty in any other room
	seats  [2]match.Seat
	points [2]float64 // in the order of seats, which is the bracket's
}

func (r *roomScreen) followTie(e *env) {
	if r.tie = (tieScore{}); !r.pairedGame(e) {
		return
	}
	for round, ties := range e.tournament.Bracket {
		for _, tie := range ties {
			if at := slices.IndexFunc(tie.Games, func(g tournament.Pairing) bool { return g.Number == r.view.Fixture.Number }); at >= 0 {
				upper := match.Seat(slices.Index(tie.Games[at].Players[:], tie.Players[0]))
				r.tie = tieScore{wording.TieStage(e.tournament.Page, round, at), [2]match.Seat{upper, upper.Other()}, tie.Points}
			}
		}
	}
}

// leavePairedGame is leave for a seat in a tournament, where even a game that has not begun can be lost.
func (r *roomScreen) leavePairedGame(e *env) action {
	choices := []choice{{bind("l", "leave, keep seat", ""), leaveRoom{}}}
	if r.view.Over() {
		choices[0].key = bind("l", "leave", "")
	} else {
		choices = slices.Insert(choices, 0, choice{bind("r", "resign", ""), match.Resign})
	}
	if key := withdrawKey(e.tournament); key == keyPause && e.tournament.Self().State == tournament.Active {
		choices = append(choices, choice{bind(key.name(), "pause after it", ""), do(e.Visitor.Withdraw)})
	} else if r.view.Over() {
		return leaveRoom{}
	}
	return ask("Leave this game of the tournament?", choices...)
}

func chatPrompt(visitor *lobby.Visitor, draft *string) action {
	chat := newPrompt("Say:", "send", *draft, func(text string) action {
		*draft = ""
		return visitor.Say(text)
	})
	chat.draft = draft
	return chat
}

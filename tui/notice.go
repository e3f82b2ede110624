package tui

import (
	"slices"
	"strconv"
	"time"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// readingTime is how long a challenge must have been shown before a key answers it. A key that comes sooner was meant for something else.
const readingTime = time.Second

// notice is what waits for the visitor outside their room, as the footer of every screen shows it. Its keys mean nothing else anywhere.
type notice struct {
	text      string
	brief     string      // for a narrow window
	challenge *room.Scene // that the text is about, if any
	since     time.Time   // when that one first showed
	game      string      // the code of the room that its key goes to, if any
	more      int         // things that wait besides
}

// alerts are the events that ring the bell, with their desktop notifications.
var alerts = map[room.Kind]string{
	room.Challenged: "You have a challenge.", room.Declined: "Your challenge was declined.", room.Joined: "Your game has started.",
	room.Started: "Your game has started.", room.Called: "Your tournament has started.", room.YourTurn: "It is your move.", room.GameOver: "A game of yours has ended.",
}

// elsewhere returns the games that want the visitor, starting after the room that they are in, so that one key goes round them all.
func (m *Model) elsewhere() []room.View {
	games := m.waiting.games
	if m.room != nil {
		at := slices.IndexFunc(games, func(game room.View) bool { return game.Code == m.room.view.Code })
		games = slices.Concat(games[at+1:], games[:max(0, at)])
	}
	games = slices.DeleteFunc(slices.Clone(games), func(game room.View) bool {
		return game.Solo || game.Self().Connected || !game.YourTurn() && game.Code != m.news.Room
	})
	// One whose clock is running comes first.
	if at := slices.IndexFunc(games, func(game room.View) bool { return game.YourTurn() && game.Brisk() }); at > 0 {
		games[0], games[at] = games[at], games[0]
	}
	return games
}

// refreshNotice asks the lobby what waits. Events only prompt this, so that nothing is missed or outlasts its cause.
func (m *Model) refreshNotice() {
	m.waiting = waiting{m.Visitor.Challenges(), m.Visitor.Games(), m.Visitor.Tournaments()}
	games, challenges, before := m.elsewhere(), m.waiting.challenges, m.notice
	m.notice = notice{more: max(0, len(games)+len(challenges)-1)}
	n := &m.notice
	if len(games) > 0 {
		event := room.Event{Kind: room.YourTurn, Name: games[0].Opponent().Label()}
		if games[0].Code == m.news.Room {
			event = m.news
		}
		n.game, n.text, n.brief = games[0].Code, wording.Event(event), wording.OwnGame(games[0])
		if games[0].YourTurn() && games[0].Brisk() {
			return
		}
	}
	if len(challenges) > 0 {
		n.challenge, n.since = challenges[0], time.Now()
		n.text, n.brief = wording.Event(lobby.ChallengeEvent(n.challenge)), n.challenge.Players[0].Label()+": "+wording.Format(n.challenge.Format())+"?"
		if before.challenge != nil && before.challenge.Code == n.challenge.Code {
			n.since = before.since
		}
	}
}

// title is for the window, and is "" if nothing waits.
func (n *notice) title() string {
	if n.challenge != nil {
		return "Challenge from " + n.challenge.Players[0].Label()
	}
	return n.brief
}

// answer returns what a key does to the notice, or nil.
func (n *notice) answer(visitor *lobby.Visitor, k keyPress, typing bool) action {
	switch {
	case k.is(keyGoThere) && n.game != "" && !typing:
		return resume(n.game)
	case n.challenge == nil || !k.is(keyAccept) && !k.is(keyDecline):
		return nil
	case time.Since(n.since) < readingTime:
		return say("That challenge is new. Press again.")
	case k.is(keyAccept):
		return accept(n.challenge)
	}
	return decline(visitor, n.challenge)
}

func (n *notice) keys(typing, short bool) (keys []key.Help) {
	switch {
	case n.challenge != nil && short:
		keys = append(keys, key.Help{Key: "^Y", Desc: "yes"}, key.Help{Key: "^N", Desc: "no"})
	case n.challenge != nil:
		keys = append(keys, keyAccept.Help(), keyDecline.Help())
	}
	switch {
	case n.game == "" || typing:
	case n.challenge != nil:
		keys = append(keys, keyGoThere.as("your game"))
	default:
		keys = append(keys, keyGoThere.Help())
	}
	return keys
}

// draw writes the notice in the footer's last rows, of which it may use one or both. It never covers the screen above,
// so that no stranger can hide a board. It reports whether it has left the last row free.
func (n *notice) draw(c *canvas.Canvas, rows int, typing bool) (leftFree bool) {
	whole, y := n.text, c.Height-rows
	if n.more > 0 {
		whole += " (+" + strconv.Itoa(n.more) + ")"
	}
	long, short := n.keys(typing, false), n.keys(typing, true)
	beside := func(keys []key.Help) int { return c.Width - keyGap - keysWidth(c, keys) }
	text, keys := whole, long
	switch {
	case c.WidthOf(whole) <= beside(long):
	case c.WidthOf(whole) <= beside(short):
		keys = short
	case n.challenge == nil || c.WidthOf(n.brief) <= beside(short):
		text, keys = n.brief, short
	case rows > 1:
		c.Centre(c.Area, y, urgentInk, n.brief)
		drawKeys(c, short)
		return false
	default:
		text, keys = n.brief, short[:2]
	}
	text = c.Fit(text, beside(keys))
	putKeys(c, c.Put(max(0, beside(keys)-c.WidthOf(text))/2, y, urgentInk, text)+keyGap, y, keys)
	return rows > 1
}

package tui

import (
	"cmp"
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
	title     string      // for the window
	challenge *room.Scene // that the text is about, if any
	since     time.Time   // when that one first showed
	game      string      // the code of the room that its key goes to, if any
	more      int         // things that wait besides
}

// alerts are the events that ring the bell, with their desktop notifications.
var alerts = map[room.Kind]string{
	room.Challenged: "You have a challenge.", room.Declined: "Your challenge was declined.", room.Joined: "Your game has started.",
	room.Started: "Your game has started.", room.YourTurn: "It is your move.", room.GameOver: "A game of yours has ended.",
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
	m.waiting = waiting{m.Visitor.Challenges(), m.Visitor.Games()}
	games, challenges, before := m.elsewhere(), m.waiting.challenges, m.notice
	m.notice = notice{more: max(0, len(games)+len(challenges)-1)}
	n := &m.notice
	if len(games) > 0 {
		event := room.Event{Kind: room.YourTurn, Name: games[0].Opponent().Label()}
		if games[0].Code == m.news.Room {
			event = m.news
		}
		n.game, n.text = games[0].Code, wording.Event(event)
		if n.title = n.text; games[0].YourTurn() && games[0].Brisk() {
			return
		}
	}
	if len(challenges) > 0 {
		n.challenge, n.since = challenges[0], time.Now()
		n.text, n.title = wording.Event(lobby.ChallengeEvent(n.challenge)), "Challenge from "+n.challenge.Players[0].Label()
		if before.challenge != nil && before.challenge.Code == n.challenge.Code {
			n.since = before.since
		}
	}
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
	text, keys, y := n.text, n.keys(typing, false), c.Height-rows
	if n.more > 0 {
		text += " (+" + strconv.Itoa(n.more) + ")"
	}
	fits := func() bool { return c.WidthOf(text)+keyGap+keysWidth(c, keys) <= c.Width }
	if !fits() {
		keys = n.keys(typing, true)
	}
	if !fits() && rows > 1 {
		c.Centre(c.Area, y, urgentInk, cmp.Or(n.shortText(c, c.Width), text))
		drawKeys(c, n.keys(typing, keysWidth(c, n.keys(typing, false)) > c.Width))
		return false
	}
	width := c.Width - keyGap - keysWidth(c, keys)
	text = c.Fit(cmp.Or(n.shortText(c, width), text), width)
	x := c.Put(max(0, width-c.WidthOf(text))/2, y, urgentInk, text)
	putKeys(c, x+keyGap, y, keys)
	return rows > 1
}

// shortText keeps a challenge's terms in sight where its sentence is too wide, and is otherwise "".
func (n *notice) shortText(c *canvas.Canvas, width int) string {
	if n.challenge == nil || c.WidthOf(n.text) <= width {
		return ""
	}
	terms := ": " + wording.Format(n.challenge.Format()) + "?"
	return c.Fit(n.challenge.Players[0].Label(), max(8, width-len(terms))) + terms
}

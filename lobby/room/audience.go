package room

import (
	"golang.org/x/time/rate"

	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
)

// The limits on chat.
const (
	MaxChatLength          = 200 // characters
	ChatBurst              = 10
	ChatEvery              = time.Second
	crowdBurst, crowdEvery = 30, 200 * time.Millisecond // all of a room's spectators together
	keptChat               = 10                         // lines for those who come later, and lines of the spectators' that are held back
)

// ChatLine checks a line of chat, and counts it against the viewer's pace. For a blank one it returns no text.
func (v *Viewer) ChatLine(typed string) (Event, error) {
	text := account.CleanText(typed)
	if text == "" {
		return Event{}, nil
	}
	if utf8.RuneCountInString(text) > MaxChatLength {
		return Event{}, refusal.TooLong.Refuse("A chat line can have at most %d characters.", MaxChatLength)
	}
	if err := v.Sanctioned(account.Mute); err != nil {
		return Event{}, err
	}
	if !v.chat.Allow() {
		return Event{}, refusal.Limit.Refuse("You are chatting too fast. Wait a second.")
	}
	return Event{Kind: Chat, Name: v.Profile().Name, Bot: v.Profile().Bot, Text: text, sender: v.Login}, nil
}

// Say sends a line of chat to the room. The players see a spectator's only once the game is over.
func (v *Viewer) Say(typed string) error {
	line, err := v.ChatLine(typed)
	if err != nil || line.Text == "" {
		return err
	}
	return v.inRoom(func(r *Room) error {
		view := r.Scene().SeenBy(v)
		if !view.Seated && !r.crowdChat.Allow() {
			return refusal.Limit.Refuse("Many spectators are chatting at once. Try again in a second.")
		}
		if line.Detail, line.Room = Watching, r.Code; view.Seated {
			line.Detail, line.Name = "", view.Self().Name
		}
		update := Update{Events: []Event{line}, Aside: true}
		if !view.Seated && view.Playing() {
			r.held = keep(r.held, line)
			r.tellSome(update, func(other *Viewer) bool { return other == v || !r.plays(other) })
			return nil
		}
		r.tellSpectators(update)
		r.recent = keep(r.recent, line)
		for player := range r.players {
			player.Tell(line)
		}
		return nil
	})
}

// keep returns a new slice, since viewers may still be reading the old one.
func keep(lines []Event, more ...Event) []Event {
	lines = slices.Concat(lines, more)
	return lines[max(0, len(lines)-keptChat):]
}

// plays reports whether a viewer owns a seat, even one who is only watching from another connection.
func (r *Room) plays(v *Viewer) bool { return len(r.seatsOf(v.Profile().ID)) > 0 }

// greet gives a newcomer the latest chat that they may see, and then more.
func (r *Room) greet(v *Viewer, more ...Event) {
	events := slices.Clone(r.recent)
	if !r.plays(v) {
		events = append(events, r.held...)
	}
	if events = append(events, more...); len(events) > 0 {
		v.Tell(events...)
	}
}

// revealChat shows the players what the spectators said during the game.
func (r *Room) revealChat() {
	if len(r.held) == 0 {
		return
	}
	for v := range r.players {
		v.Tell(r.held...)
	}
	r.recent, r.held = keep(r.recent, r.held...), nil
}

// MaxSpectators is the most that one room takes.
const MaxSpectators = 2000

// Spectators are woken a moment after the players, and at a pace.
const (
	spectatorPause = time.Millisecond
	spectatorPace  = 8 * time.Microsecond
)

// RecountAfter gathers spectators' comings and goings, so that a crowd does not repaint once for each of its members.
const RecountAfter = 500 * time.Millisecond

// Watch shows the room to a viewer, without a seat.
func (r *Room) Watch(v *Viewer) error { return r.locked(func() error { return r.watch(v) }) }

func (r *Room) watch(v *Viewer) error {
	if len(r.spectators) >= MaxSpectators {
		return refusal.Limit.Refuse("This game has %d spectators, which is the limit.", MaxSpectators)
	}
	if r.spectators == nil {
		r.spectators, r.crowdChat = map[*Viewer]struct{}{}, rate.NewLimiter(rate.Every(crowdEvery), crowdBurst)
	}
	r.spectators[v] = struct{}{}
	v.show(r, View{Scene: r.Scene()})
	r.greet(v, r.guestSeat(v)...)
	r.recountSoon()
	return nil
}

func (r *Room) tellSpectators(update Update) { r.tellSome(update, func(*Viewer) bool { return true }) }

func (r *Room) tellSome(update Update, may func(spectator *Viewer) bool) {
	for v := range r.spectators {
		if may(v) {
			v.post(update)
		}
	}
	if len(r.spectators) == 0 || r.waking {
		return
	}
	r.waking = true
	time.AfterFunc(spectatorPause, func() {
		r.mu.Lock()
		r.waking = false
		crowd := slices.Collect(maps.Keys(r.spectators))
		r.mu.Unlock()
		WakeCrowd(r.services.Running, crowd, spectatorPace)
	})
}

func (r *Room) recountSoon() {
	if r.recount != nil {
		return
	}
	r.recount = time.AfterFunc(RecountAfter, func() {
		r.background(func() {
			r.recount = nil
			if r.Scene().Spectators != len(r.spectators) {
				r.publish()
			}
		})
	})
}

package lobby

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
)

// The limits on a page's chat, of everyone together.
const (
	pageChatBurst, pageChatEvery = 20, 500 * time.Millisecond
	keptPageChat                 = 20
)

type chatLog struct {
	pace   *rate.Limiter
	lines  []room.Event
	said   int // in all
	waking bool
}

// Say sends a line of chat to the visitor's room, or if they are on a tournament's page to that.
func (v *Visitor) Say(typed string) error {
	d := v.page.Load()
	if d == nil || v.Room() != nil {
		return v.Viewer.Say(typed)
	}
	line, err := v.ChatLine(typed)
	if err != nil || line.Text == "" {
		return err
	}
	// Anyone with the code can watch, and nobody can remove them, so they leave half of the allowance to those who take part.
	view := d.latest.Load().seenBy(v)
	if spectator := !view.Organises && !view.Self().Plays(); spectator && d.chat.pace.Tokens() < pageChatBurst/2 || !d.chat.pace.Allow() {
		return refusal.Limit.Refuse("Many people are chatting at once. Try again in a second.")
	}
	if line.Room, line.Detail = d.code, room.OnPage; view.You != 0 {
		line.Name = view.People[view.You].Name
	}
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	c := &d.chat
	c.lines, c.said = append(c.lines[max(0, len(c.lines)+1-keptPageChat):], line), c.said+1
	if v.Wake(); !c.waking {
		c.waking = true
		time.AfterFunc(chatAfter, d.wakeListeners)
	}
	return nil
}

// wakeListeners needs no lock.
func (d *director) wakeListeners() {
	var crowd []*room.Viewer
	d.lobby.mu.Lock()
	d.chat.waking = false
	for v := range d.followers {
		if v.Room() == nil {
			crowd = append(crowd, v.Viewer)
		}
	}
	d.lobby.mu.Unlock()
	room.WakeCrowd(d.lobby.services.Running, crowd, followerPace)
}

// hearChat tells a visitor on a page the lines that they have missed. In a game they hear none, so nobody can prompt them.
func (v *Visitor) hearChat() {
	d := v.page.Load()
	if d == nil || v.Room() != nil {
		return
	}
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	if f, c := d.followers[v], &d.chat; f != nil && f.heard < c.said {
		v.Tell(slices.Clone(c.lines[max(0, len(c.lines)-(c.said-f.heard)):])...)
		f.heard = c.said
	}
}

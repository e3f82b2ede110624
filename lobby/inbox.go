package lobby

import "slices"

// Kind classifies an Entry.
type Kind int8

// The kinds of news.
const (
	Chat    Kind = iota
	Event        // something happened in the room
	Arrival      // an Event worth a bell: a game has started
	Notice       // meant for this visitor alone
)

// Entry is one piece of news. Its text is clean, and safe to show.
type Entry struct {
	Kind      Kind
	From      string // for Chat
	Spectator bool   // for Chat: the sender is watching
	Text      string
	Room      string // for a Notice that calls the visitor to another room of theirs
	sender    uint64
}

// Update is one change, as one visitor may see it.
type Update struct {
	View  View // with no Scene while the visitor is in no room
	News  []Entry
	Aside bool // only news: the view is not given, and stays as it was
}

// Updates returns what has changed since the last call, oldest first. A visitor who falls too far
// behind is refused from then on, and so never misses a change without knowing.
func (v *Visitor) Updates() ([]Update, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.awake = false
	if v.lagging {
		return nil, TooSlow.Refuse("Your connection fell too far behind the game. Connect again to catch up.")
	}
	updates := v.inbox
	v.inbox = nil
	return updates, nil
}

// show puts the visitor in a room, or with nil in none, and tells them how it looks.
func (v *Visitor) show(r *room, view View, news ...Entry) {
	v.mu.Lock()
	v.room = r
	v.queue(Update{View: view, News: news})
	v.mu.Unlock()
	v.nudge()
}

func (v *Visitor) tell(news ...Entry) {
	v.post(Update{News: news, Aside: true})
	v.nudge()
}

func notice(text string) Entry { return Entry{Kind: Notice, Text: text} }

// post leaves an update without waking the visitor.
func (v *Visitor) post(update Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.queue(update)
}

func (v *Visitor) queue(update Update) {
	if v.profile.Settings.MuteChat {
		update.News = slices.DeleteFunc(slices.Clone(update.News), func(e Entry) bool { return e.Kind == Chat && e.sender != v.id })
	}
	if v.lagging = v.lagging || len(v.inbox) >= maxBacklog; v.lagging {
		v.inbox = nil
	} else {
		v.inbox = append(v.inbox, update)
	}
}

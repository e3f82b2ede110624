package lobby

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// keptChat is how many lines a room keeps for those who come later, and how many of the spectators' it holds back.
const keptChat = 10

var excessMarks = regexp.MustCompile(`([\pM\x{200c}\x{200d}]{4})[\pM\x{200c}\x{200d}]+`)

// CleanText makes one safe line of whatever was typed: no escape sequences, controls or direction marks.
func CleanText(typed string) string {
	text := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r), r == '\u200c', r == '\u200d': // several scripts, and emoji, need the joiners
			return r
		}
		return -1
	}, ansi.Strip(strings.ToValidUTF8(typed, "")))
	return excessMarks.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
}

// Say sends a line of chat to the room. The players see a spectator's only once the game is over.
func (v *Visitor) Say(typed string) error {
	text := CleanText(typed)
	if text == "" {
		return nil
	}
	if utf8.RuneCountInString(text) > MaxChatLength {
		return TooLong.Refuse("A chat line can have at most %d characters.", MaxChatLength)
	}
	if err := v.lobby.sanctioned(Mute, v.caller); err != nil {
		return err
	}
	return v.inRoom(func(r *room) error {
		if !v.chat.Allow() {
			return Limit.Refuse("You are chatting too fast. Wait a second.")
		}
		view := r.scene.Load().seenBy(v)
		line := Entry{Kind: Chat, From: v.Profile().Name, Spectator: !view.Seated, Text: text, sender: v.id}
		if view.Seated {
			line.From = view.Players[view.You].Name
		}
		update := Update{News: []Entry{line}, Aside: true}
		if line.Spectator && view.Playing() {
			r.held = keep(r.held, line)
			r.tellSome(update, func(other *Visitor) bool { return other == v || !r.plays(other) })
			return nil
		}
		r.tellSpectators(update)
		r.recent = keep(r.recent, line)
		for player := range r.players {
			player.tell(line)
		}
		return nil
	})
}

// keep returns a new slice, since visitors may still be reading the old one.
func keep(lines []Entry, more ...Entry) []Entry {
	lines = slices.Concat(lines, more)
	return lines[max(0, len(lines)-keptChat):]
}

// plays reports whether a visitor owns a seat, even one who is only watching from another connection.
func (r *room) plays(v *Visitor) bool { return len(r.seatsOwnedBy(v)) > 0 }

// greet gives a newcomer the latest chat that they may see, and a note if there is one.
func (r *room) greet(v *Visitor, note string) {
	news := slices.Clone(r.recent)
	if !r.plays(v) {
		news = append(news, r.held...)
	}
	if note != "" {
		news = append(news, notice(note))
	}
	if len(news) > 0 {
		v.tell(news...)
	}
}

// revealChat shows the players what the spectators said during the game.
func (r *room) revealChat() {
	if len(r.held) == 0 {
		return
	}
	for v := range r.players {
		v.tell(r.held...)
	}
	r.recent, r.held = keep(r.recent, r.held...), nil
}

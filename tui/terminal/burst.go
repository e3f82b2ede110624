package terminal

import (
	"regexp"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Several keys can arrive at once because they were typed ahead over a slow link, or because they are
// text: piped, or pasted by a terminal that does not bracket it. Their timing is the same, so their
// shape decides, a line at a time. Nobody types LF, and nobody aims and plays with a word or a cell's name.
var (
	aiming = regexp.MustCompile(`^([hjkl]+ ?)*\r?$`)
	// Besides: one key, a few that cannot play, or fields with no Enter or Space.
	typed    = regexp.MustCompile(aiming.String() + `|^[^\n]$|^[^\s\d]{2,3}$|^[1-9][1-9a-z?]*$`)
	oneDigit = regexp.MustCompile(`^[1-9][\r\n]$`)
)

const (
	// textWait is the silence that ends text, since a long paste comes in several packets.
	textWait = 100 * time.Millisecond
	// commandWait is the longest that text waits for the model's commands.
	commandWait = 2 * time.Second
	// pageRows is more rows than a message changes.
	pageRows = 4
)

// MaybeTextMsg is a key that came with more, and so may be the first letter of some text. A model should
// let it open a prompt or a page, which then gets the rest, but do nothing that cannot be undone.
type MaybeTextMsg tea.KeyPressMsg

// inputMsg is an event of the client's. A key that types something also carries the rest of its line.
type inputMsg struct {
	event       tea.Msg
	end         int    // of its bytes, in what was written
	first, last bool   // of the line
	keys        string // the line from here on, as Latin keys, with its CR or LF
	text        string // the same as it was typed

	afterGap bool // keys before it were over the rate, and dropped
}

// markLines fills in the lines of events that came together in input.
func markLines(events []inputMsg, input []byte, interactive bool) {
	afterText := false
	for len(events) > 0 {
		var keys, text strings.Builder
		var starts [][2]int
		for _, msg := range events {
			press, _ := msg.event.(tea.KeyPressMsg)
			key, enter := strings.ToLower(Latin(press).Text), press.Code == tea.KeyEnter && press.Mod == 0
			switch {
			// A lone LF from a keyboard is its Enter. The blank line between two paragraphs is not.
			case enter && (input[msg.end-1] == '\n' && (len(input) > 1 || !interactive) || afterText && starts == nil):
				key = "\n"
			case enter:
				key = "\r"
			case press.Code == tea.KeyTab:
				key = "\t"
			}
			if key == "" {
				break
			}
			starts = append(starts, [2]int{keys.Len(), text.Len()})
			keys.WriteString(key)
			if text.WriteString(press.Text); enter {
				break
			}
		}
		for i, start := range starts {
			events[i].first, events[i].last = i == 0, i == len(starts)-1
			events[i].keys, events[i].text = keys.String()[start[0]:], text.String()[start[1]:]
		}
		events, afterText = events[max(1, len(starts)):], starts != nil && !typed.MatchString(keys.String())
	}
}

// sieve keeps text from acting as keys. A model shows the cursor while it takes text, and then gets everything.
type sieve struct {
	verdict   verdict // on the present line
	textUntil time.Time
}

type verdict int

const (
	asKeys  verdict = iota
	onTrial         // its first key was passed on, and what that opened decides
	asText
)

// pass gives what the model is to get for a key of a line, which may be nothing.
func (s *sieve) pass(msg inputMsg, shown *screen) tea.Msg {
	switch now := time.Now(); {
	case !msg.first && s.verdict == asText:
		return nil
	case shown.cursor:
		// More lines may follow the Enter that closes the prompt.
		if s.verdict = asKeys; msg.afterGap || msg.first && len(msg.keys) > 1 && strings.ContainsAny(msg.keys, "\r\n") {
			s.textUntil = now.Add(textWait)
		}
	case msg.afterGap:
		return s.paste(msg)
	case !msg.first && s.verdict == asKeys:
	case !msg.first && shown.changedRows >= pageRows && aiming.MatchString(msg.keys):
		s.verdict = asKeys
	case !msg.first || now.Before(s.textUntil):
		return s.paste(msg)
	case typed.MatchString(msg.keys):
		s.verdict = asKeys
	case oneDigit.MatchString(msg.keys):
		s.verdict, s.textUntil = asText, now.Add(textWait) // it means its key, and no Enter besides
	case strings.ContainsAny(msg.keys[:1], "0123456789 \n"):
		return s.paste(msg)
	default:
		if s.verdict = onTrial; len(strings.TrimSpace(msg.keys)) > 1 {
			return MaybeTextMsg(msg.event.(tea.KeyPressMsg))
		}
	}
	return msg.event
}

// paste turns the rest of a line into one paste.
func (s *sieve) paste(msg inputMsg) tea.Msg {
	s.verdict, s.textUntil = asText, time.Now().Add(textWait)
	return tea.PasteMsg{Content: strings.ToValidUTF8(msg.text[:min(len(msg.text), MaxPaste)], "")}
}

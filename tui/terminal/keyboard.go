package terminal

import (
	"bytes"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	maxSequence  = 32                    // bytes; anything longer is no key or click
	escapeWait   = 50 * time.Millisecond // until ESC counts as the Esc key
	sequenceWait = time.Second           // until an unfinished sequence or letter is given up
	pasteWait    = 5 * time.Second       // of silence, until an open paste counts as closed
)

// keyboard turns input into events. It takes a byte at a time, so the result does
// not depend on how the input was cut into packets.
//
// Terminals send Alt, Meta and Option as an ESC before the key. So ESC is the Esc
// key only if nothing follows within escapeWait.
type keyboard struct {
	held    []byte    // an unfinished sequence or letter
	since   time.Time // when held began, or the paste last grew
	escSent bool      // the ESC that begins held has been reported as Esc
	alt     bool      // an ESC came before held
	afterCR bool
	layout  layout
	paste   *paste
	events  []tea.Msg // valid until the next call
}

func (k *keyboard) feed(b byte) []tea.Msg {
	k.events = k.events[:0]
	if k.paste != nil && b != ansi.ETX {
		k.since = time.Now()
		if k.paste.add(b) {
			k.closePaste()
		}
		return k.events
	}
	if len(k.held) > 0 && !k.continuedBy(b) {
		chord := k.holdsEsc() && b != ansi.ETX
		k.drop()
		k.alt = chord
	}
	afterCR := k.afterCR
	k.afterCR = b == ansi.CR
	switch {
	case len(k.held) > 0:
		k.hold(b)
	case b == ansi.ESC || b >= utf8.RuneSelf && utf8.RuneStart(b):
		k.since = time.Now()
		k.hold(b)
	case b == ansi.LF && afterCR, b >= utf8.RuneSelf:
	case b == ansi.LF:
		k.decode(ansi.CR)
	case b == ansi.BS:
		k.decode(ansi.DEL)
	default:
		k.decode(b)
	}
	k.alt = k.alt && len(k.held) > 0
	return k.events
}

// holdsEsc reports whether all that is held is an ESC of which the model has not heard.
func (k *keyboard) holdsEsc() bool { return len(k.held) == 1 && k.held[0] == ansi.ESC && !k.escSent }

// continuedBy reports whether b can belong to what is held. Control keys never
// do, so nothing swallows Ctrl+C.
func (k *keyboard) continuedBy(b byte) bool {
	switch {
	case k.held[0] != ansi.ESC:
		return !utf8.RuneStart(b)
	case len(k.held) > 1:
		return b >= ' ' || b == ansi.BEL && ansi.HasOscPrefix(k.held)
	case k.escSent:
		return b == '['
	default:
		return strings.IndexByte(`[OP]X^_\`, b) >= 0
	}
}

func (k *keyboard) hold(b byte) {
	if b == ansi.ST && k.held[0] == ansi.ESC && !ansi.HasCsiPrefix(k.held) {
		return // part of a UTF-8 letter in a report, not the report's end
	}
	k.held = append(k.held, b)
	switch {
	case !finished(k.held):
		k.held = k.held[:min(len(k.held), maxSequence)]
		return
	case len(k.held) > maxSequence, ansi.HasStPrefix(k.held):
	case ansi.HasCsiPrefix(k.held) && b == '_':
		// A Windows key record, which the decoder would repeat up to 65,535 times.
	default:
		k.decode(k.held...)
	}
	k.drop()
}

func (k *keyboard) drop() { k.held, k.escSent, k.alt = k.held[:0], false, false }

func finished(held []byte) bool {
	switch {
	case held[0] != ansi.ESC:
		return utf8.FullRune(held)
	case bytes.HasPrefix(held, []byte("\x1bO")): // keypad and F1 to F4
		return len(held) > 2 && held[len(held)-1] > '9'
	case bytes.HasPrefix(held, []byte("\x1b[[")): // F1 to F5 on the Linux console
		return len(held) == 4
	case bytes.HasPrefix(held, []byte("\x1b[M")): // a click without SGR coordinates
		return len(held) == 6
	}
	_, _, _, state := ansi.DecodeSequence(held, ansi.NormalState, nil)
	return state == ansi.NormalState
}

// decode keeps keys, clicks, cursor reports and the start of a paste, and drops everything else.
func (k *keyboard) decode(sequence ...byte) {
	var decoder uv.EventDecoder
	switch _, event := decoder.Decode(sequence); event := event.(type) {
	case uv.KeyPressEvent:
		if base := k.layout.base(event.Code); base != 0 {
			event.BaseCode = base
		}
		if k.alt || event.Mod.Contains(uv.ModMeta) {
			event.Mod = event.Mod&^uv.ModMeta | uv.ModAlt // text inputs know only Alt
		}
		if event.Mod.Contains(uv.ModAlt) {
			event.Text = ""
		}
		if !strings.ContainsFunc(event.Text, unicode.IsControl) {
			k.events = append(k.events, tea.KeyPressMsg(event))
		}
	case uv.MouseClickEvent:
		k.events = append(k.events, tea.MouseClickMsg(event))
	case uv.MouseReleaseEvent:
		k.events = append(k.events, tea.MouseReleaseMsg(event))
	case uv.MouseWheelEvent:
		k.events = append(k.events, tea.MouseWheelMsg(event))
	case uv.CursorPositionEvent:
		k.events = append(k.events, tea.CursorPositionMsg(event))
	case uv.PasteStartEvent:
		k.paste = &paste{}
	}
}

func (k *keyboard) closePaste() {
	k.events = append(k.events, tea.PasteMsg{Content: k.paste.String()})
	k.paste = nil
}

// deadline gives the time at which to call expire, if anything is held back.
func (k *keyboard) deadline() (_ time.Time, waiting bool) {
	switch {
	case k.paste != nil:
		return k.since.Add(pasteWait), true
	case len(k.held) == 0:
		return time.Time{}, false
	case k.held[0] == ansi.ESC && len(k.held) <= 2 && !k.escSent && !ansi.HasCsiPrefix(k.held):
		return k.since.Add(escapeWait), true
	default:
		return k.since.Add(sequenceWait), true
	}
}

func (k *keyboard) expire() []tea.Msg {
	k.events = k.events[:0]
	switch {
	case k.paste != nil:
		k.closePaste()
	case k.holdsEsc():
		// The ESC stays held: if a slow link split an arrow key or the start of a
		// paste here, the rest must not act as keys.
		k.alt = false
		k.decode(ansi.ESC)
		k.escSent = true
	default:
		k.drop() // the stump of a sequence, or Alt with a key that begins one
	}
	return k.events
}

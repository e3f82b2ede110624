package terminal

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"pgregory.net/rapid"
)

// inputs are complete, so any of them may follow any other.
var inputs = []struct {
	name, bytes string
	want        []string
}{
	{"letters", "aZ é世🙂", []string{"a", "Z", "space", "é", "世", "🙂"}},
	{"each line ending is one Enter", "\ra\nb\r\n\r\n", []string{"enter", "a", "enter", "b", "enter", "enter"}},
	{"both Backspaces", "\b\x7f", []string{"backspace", "backspace"}},
	{"arrows", "\x1b[A\x1bOB\x1b[1;5C\x1b[3~", []string{"up", "down", "ctrl+right", "delete"}},
	{"Alt and a letter", "\x1bb\x1bF\x1b5\x1b \x1bé", []string{"alt+b", "alt+shift+f", "alt+5", "alt+space", "alt+é"}},
	{"Alt and a control key", "\x1b\x7f\x1b\b\x1b\r\n\x1b\x03", []string{"alt+backspace", "alt+backspace", "alt+enter", "ctrl+c"}},
	{"Alt, Option or Meta and an arrow", "\x1b\x1b[D\x1b\x1bOC\x1b[1;3D\x1b[1;9C\x1b\x1b[3~", []string{"alt+left", "alt+right", "alt+left", "alt+right", "alt+delete"}},
	{"Alt and an unknown sequence", "\x1b\x1b[99za\x1b\xffb", []string{"a", "b"}},
	{"clicks", "\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<65;1;1M", []string{"tea.MouseClickMsg:2,3", "tea.MouseReleaseMsg:2,3", "tea.MouseWheelMsg:0,0"}},
	{"a click of an old terminal is no key", "\x1b[M q!", []string{"tea.MouseClickMsg:80,0"}},
	{"a paste is never keys", "\x1b[200~q\r\x1b[A5\x1b\x1b[201~", []string{"paste:q\r5"}},
	{"a long paste is cut", "\x1b[200~" + strings.Repeat("世", MaxPaste) + "\x1b[201~", []string{"paste:" + strings.Repeat("世", MaxPaste/3)}},
	{"Ctrl+C inside a paste", "\x1b[200~a\x03q\x1b[201~", []string{"ctrl+c", "paste:aq"}},
	{"Ctrl+C inside sequences", "\x1b[1;\x03\x1b]0;a\x03\x1bPq\x03\xe4\x03", []string{"ctrl+c", "ctrl+c", "ctrl+c", "ctrl+c"}},
	{"reports", "\x1b[8;50;50t\x1b[1;2R\x1b[?62;4c\x1b[I\x1b]11;rgb:0/0/0\a\x1bP>|xterm\x1b\\\x1b_Gq\x1b\\", nil},
	{"a report with letters in it", "\x1b]l本 q\x1b\\", nil},
	{"unknown sequences", "\x1b[99z\x1b[[A\x1b[201~\x1b[65;30;97;1;0;65535_", nil},
	{"overlong sequences", "\x1b[" + strings.Repeat("0", 999) + "1A\x1b]52;" + strings.Repeat("q", 999) + "\a", nil},
	{"broken UTF-8 and C1 controls", "\xff\x9b\xc2\x9b\xe4\xb8a", []string{"a"}},
}

func feedAll(k *keyboard, input string) (events []tea.Msg) {
	for _, b := range []byte(input) {
		events = append(events, k.feed(b)...)
	}
	return events
}

func TestInputIsDecoded(t *testing.T) {
	for _, c := range inputs {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, event := range feedAll(&keyboard{}, c.bytes) {
				got = append(got, describe(event))
			}
			expect(t, got, c.want...)
		})
	}
}

// recorder is a model that only listens, as a prompt does.
type recorder []string

func (r recorder) Init() tea.Cmd                           { return nil }
func (r recorder) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return append(r, describe(msg)), nil }
func (r recorder) View() tea.View                          { return tea.View{Cursor: &tea.Cursor{}} }

func TestInputSplitAnywhereDecodesTheSame(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var input string
		want := []string{"Ascii", "120x40"}
		for _, c := range rapid.SliceOfN(rapid.SampledFrom(inputs), 1, 8).Draw(r, "inputs") {
			input, want = input+c.bytes, append(want, c.want...)
		}
		packets := rapid.SliceOfN(rapid.IntRange(1, 9), 1, 50).Draw(r, "packets")
		var got tea.Model
		synctest.Test(t, func(t *testing.T) {
			terminal := New(t.Context(), recorder{}, &strings.Builder{}, Options{Size: Size{120, 40}})
			go func() {
				for i := 0; input != ""; i++ {
					n, _ := terminal.Write([]byte(input[:min(len(input), packets[i%len(packets)])]))
					input = input[n:]
				}
				terminal.program.Send(tea.QuitMsg{})
			}()
			got, _ = terminal.Run()
		})
		if !slices.Equal(got.(recorder), want) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzInput(f *testing.F) {
	for _, c := range inputs {
		f.Add(c.bytes[:min(len(c.bytes), 100)], "")
	}
	f.Add("\x1b", "[27;1;155~\x1b[97;1;27u")
	f.Fuzz(func(t *testing.T, beforePause, afterPause string) {
		var k keyboard
		events := feedAll(&k, beforePause)
		if _, waiting := k.deadline(); waiting {
			events = append(events, k.expire()...)
		}
		events = append(events, feedAll(&k, afterPause)...)
		if len(k.held) > maxSequence || k.paste != nil && len(k.paste.text) > MaxPaste || len(events) > len(beforePause+afterPause) {
			t.Errorf("%d events, and %+v held", len(events), k)
		}
		for _, event := range events {
			switch event := event.(type) {
			case tea.KeyPressMsg:
				if !utf8.ValidString(event.Text) || strings.ContainsFunc(event.Text, unicode.IsControl) {
					t.Errorf("key with the text %q", event.Text)
				}
			case tea.PasteMsg:
				if !utf8.ValidString(event.Content) || strings.Contains(event.Content, "\x1b") || len(event.Content) > MaxPaste {
					t.Errorf("paste of %q", event.Content)
				}
			case tea.MouseMsg, tea.CursorPositionMsg:
			default:
				t.Errorf("event of type %T", event)
			}
		}
		if last := k.feed(3); len(last) == 0 || describe(last[len(last)-1]) != "ctrl+c" {
			t.Errorf("Ctrl+C gave %v", last)
		}
	})
}

// A panic in the decoder would be on the server's reader goroutine, and fuzzing
// seldom finds the parameters that it treats specially.
func TestEveryShortSequenceLeavesTheKeyboardUsable(t *testing.T) {
	params := []string{"", "1;", "27;", "97:", ";", "99999999999999999999;"}
	for _, start := range []string{"\x1b[", "\x1b[<", "\x1b[?", "\x1b[>", "\x1bO"} {
		for i := range len(params) * len(params) * len(params) {
			body := params[i%len(params)] + params[i/len(params)%len(params)] + params[i/len(params)/len(params)]
			for final := ' '; final <= 0x80; final++ {
				input := start + body + string(final) + "\x03"
				if events := feedAll(&keyboard{}, input); len(events) == 0 || describe(events[len(events)-1]) != "ctrl+c" {
					t.Fatalf("%q gave %v", input, events)
				}
			}
		}
	}
}

func TestNoChordIsEscOrText(t *testing.T) {
	keys := []string{"é", "и", "世", "\x1b[A", "\x1bOP", "\x1b[5~", "\x1b[99z"}
	for b := range 256 {
		if b != '\x1b' {
			keys = append(keys, string([]byte{byte(b)}))
		}
	}
	for _, key := range keys {
		var k keyboard
		events := feedAll(&k, "\x1b"+key)
		for _, event := range append(events, k.expire()...) {
			if press := event.(tea.KeyPressMsg); press.Text != "" || !press.Mod.Contains(tea.ModAlt) && press.String() != "ctrl+c" {
				t.Errorf("ESC and %q gave %v", key, press)
			}
		}
	}
}

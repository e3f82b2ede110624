package terminal

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

// desk is a model in which t opens a prompt, Enter closes it, x turns the page, and i starts a command
// during which keys wait. It notes what acted as a key.
type desk struct {
	prompt, turned, busy bool
	waiting              []tea.Msg
	keys, said           string
	views                int
}

func (d *desk) Init() tea.Cmd { return nil }

func (d *desk) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if first, ok := msg.(MaybeTextMsg); ok {
		msg = tea.KeyPressMsg(first)
	}
	switch press, ok := msg.(tea.KeyPressMsg); {
	case msg == "done":
		d.busy = false
		for _, key := range d.waiting {
			d.Update(key)
		}
	case !ok:
	case d.busy:
		d.waiting = append(d.waiting, msg)
	case !d.prompt && press.Text == "i":
		d.busy = true
		return d, tea.Batch(tea.Raw("\a"), tea.Tick(commandWait/2, func(time.Time) tea.Msg { return "done" }))
	case d.prompt:
		d.prompt, d.said = press.Code != tea.KeyEnter, d.said+press.Text
	default:
		key := Latin(press).String()
		d.keys, d.prompt, d.turned = d.keys+" "+key, key == "t", d.turned != (key == "x")
	}
	return d, nil
}

func (d *desk) View() tea.View {
	d.views++
	view := tea.NewView(d.keys)
	if d.turned {
		view.Content += strings.Repeat("\nanother page", 10)
	}
	if d.prompt {
		view.Cursor = &tea.Cursor{}
	}
	return view
}

// sendTo writes each packet to a new desk. An empty one is a pause.
func sendTo(t *testing.T, o Options, packets ...string) (d desk) {
	synctest.Test(t, func(t *testing.T) {
		terminal := New(t.Context(), &d, io.Discard, o)
		go func() {
			for _, packet := range packets {
				if _, _ = terminal.Write([]byte(packet)); packet == "" {
					time.Sleep(textWait)
				}
			}
			terminal.End()
		}()
		_, _ = terminal.Run()
	})
	d.keys = strings.TrimSpace(d.keys)
	return d
}

func TestKeysTypedAheadAreKeysAndTextIsNot(t *testing.T) {
	for name, c := range map[string]struct {
		packets    []string
		keys, said string
	}{
		"fields":                   {[]string{"14m?q253"}, "1 4 m ? q 2 5 3", ""},
		"aim and play":             {[]string{"jjl\rhh k "}, "j j l enter h h space k space", ""},
		"arrows":                   {[]string{"\x1b[B\r\r\x1b[C "}, "down enter enter right space", ""},
		"a question and answer":    {[]string{"qr"}, "q r", ""},
		"another page":             {[]string{"xjj\r"}, "x j j enter", ""},
		"chat, then a move":        {[]string{"tat 5, ok\r7"}, "t 7", "at 5, ok"},
		"two lines of chat":        {[]string{"ta 1\rtb 2\r"}, "t t", "a 1b 2"},
		"chat during a command":    {[]string{"i", "t", "at 5\r"}, "t", "at 5"},
		"a key at a time":          {[]string{"b", "2", "\r", "\n", "\n"}, "b 2 enter enter", ""},
		"a digit and Enter":        {[]string{"5\r"}, "5", ""},
		"piped cells":              {[]string{"b2\nc3\n5\n\n"}, "b", ""},
		"piped slowly":             {[]string{"h8\n", "", "jj\n", "", "2 3\n"}, "h j", ""},
		"a pasted cell":            {[]string{"h8\r"}, "h", ""},
		"a cell with no Enter":     {[]string{"c3"}, "c", ""},
		"a short word":             {[]string{"ok\r"}, "o", ""},
		"a word with keys in it":   {[]string{"sqrt"}, "s", ""},
		"numbers":                  {[]string{"1500", "", "2,2", "", "1\t2", "", " 5"}, "", ""},
		"full-width text":          {[]string{"ｂ２\r"}, "b", ""},
		"text cut into packets":    {[]string{"see you at", "5", "\r", "", "7"}, "s 7", ""},
		"paragraphs":               {[]string{"thanks\r\rbye 5"}, "t", "hanks"},
		"lines into a prompt":      {[]string{"t", "one 1\r2\rjj\r", "3", "", "4"}, "t 4", "one 1"},
		"Ctrl+C in the midst":      {[]string{"b2 \x03 5"}, "b ctrl+c", ""},
		"Russian keys, then words": {[]string{"оод\r", "епривет ５\r"}, "j j l enter t", "привет ５"},
	} {
		if d := sendTo(t, Options{Interactive: true}, c.packets...); d.keys != c.keys || d.said != c.said {
			t.Errorf("%s: keys %q and text %q, want %q and %q", name, d.keys, d.said, c.keys, c.said)
		}
	}
}

func TestEmptyLineOfAPipeIsNoEnter(t *testing.T) {
	if keys := sendTo(t, Options{}, "\n").keys; keys != "" {
		t.Errorf("got the keys %q", keys)
	}
}

func TestTextWhosePromptWasOverTheRateIsNoKeys(t *testing.T) {
	keys := sendTo(t, Options{KeysPerSecond: 10}, strings.Repeat("\x1b[A", 10*burstSeconds)+"tat ", "", "5").keys
	if keys = strings.ReplaceAll(keys, "up", ""); strings.TrimSpace(keys) != "" {
		t.Errorf("got the keys %q", keys)
	}
}

func TestTextThatComesAtOnceIsPaintedOnce(t *testing.T) {
	if d := sendTo(t, Options{}, "t", "hello"); d.said != "hello" || d.views != sendTo(t, Options{}, "t", "h").views {
		t.Errorf("%q took %d views", d.said, d.views)
	}
}

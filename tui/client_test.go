package tui

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/wording"
)

// inLobby runs a test against a real lobby, on a clock that moves only when the test sleeps.
func inLobby(t *testing.T, test func(*testing.T, *lobby.Lobby)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.TempDir())
		must(t, err)
		l, err := lobby.New(db, lobby.Limits{Rooms: 1000})
		must(t, err)
		t.Cleanup(func() {
			l.Close()
			must(t, db.Close())
		})
		test(t, l)
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// client drives one model as a program would, and lets everything settle after each step.
type client struct {
	t *testing.T
	*Model
	mu   sync.Mutex
	raw  []tea.Msg // what the model asked of its terminal
	left bool
}

func (*client) Answers(context.Context) bool { return true }
func (*client) Lag() time.Duration           { return 0 }
func (*client) HangUp(error)                 {}

// sit connects a key under a name, or as a first-time visitor if that is empty.
func sit(t *testing.T, l *lobby.Lobby, name string, request lobby.Request) *client {
	t.Helper()
	d := &client{t: t}
	ctx, cancel := context.WithCancel(t.Context())
	visitor, err := l.Arrive(ctx, account.Caller{Credentials: []account.Credential{account.Key("SHA256:" + name)}, Nickname: "tic"}, d)
	must(t, err)
	if request.Variant == (engine.Variant{}) {
		request.Options = lobby.DefaultOptions()
	}
	if name != "" {
		must(t, visitor.Keep(&name, nil))
		must(t, visitor.Enter(ctx, request))
	}
	d.Model = New(ctx, Config{Visitor: visitor, Transport: lines{}, Request: request, Term: "xterm-256color", Consoles: []Console{{"toss", "with a coin"}, {"coords", "from 0"}}})
	t.Cleanup(func() {
		cancel()
		synctest.Wait()
		visitor.Depart()
	})
	d.SendWith(d.send)
	d.start(d.Init())
	d.resize(80, 24)
	return d
}

// pair seats two players, of whom the first starts.
func pair(t *testing.T, l *lobby.Lobby, names [2]string, options lobby.Options) (first, second *client) {
	t.Helper()
	first = sit(t, l, names[0], lobby.Request{Intent: lobby.Open, Options: options})
	return first, sit(t, l, names[1], lobby.Request{Intent: lobby.Join, Target: first.room.view.Code})
}

func game(g engine.Game) lobby.Options {
	return lobby.Options{Variant: g.Variant(), First: room.Me, Level: bot.Medium}
}

func (d *client) start(cmd tea.Cmd) {
	if cmd != nil {
		go func() { d.send(cmd()) }()
	}
}

func (d *client) send(msg tea.Msg) {
	if d.t.Context().Err() != nil {
		return // a program takes no message once its session has ended
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch msg := msg.(type) {
	case nil:
	case tea.QuitMsg:
		d.left = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.start(cmd)
		}
	case tea.RawMsg:
		d.raw = append(d.raw, msg)
	default:
		_, cmd := d.Update(msg)
		d.start(cmd)
	}
}

func (d *client) step(msg tea.Msg) {
	d.send(msg)
	synctest.Wait()
}

func (d *client) resize(width, height int) { d.step(tea.WindowSizeMsg{Width: width, Height: height}) }

var namedKeys = map[rune]rune{
	'\r': tea.KeyEnter, '\x1b': tea.KeyEscape, '\t': tea.KeyTab, '\b': tea.KeyBackspace,
	'←': tea.KeyLeft, '→': tea.KeyRight, '↑': tea.KeyUp, '↓': tea.KeyDown, '⇞': tea.KeyPgUp, '⇟': tea.KeyPgDown,
}

func (d *client) keys(keys string) {
	for _, key := range keys {
		if code, named := namedKeys[key]; named {
			d.step(tea.KeyPressMsg{Code: code})
		} else {
			d.step(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
	}
}

// alternate plays cells in turn.
func alternate(first, second *client, cells string) {
	for i, cell := range strings.Fields(cells) {
		[2]*client{first, second}[i%2].keys(":" + cell + "\r")
	}
}

func (d *client) frame() tea.View {
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.View()
}

func (d *client) text() string { return ansi.Strip(d.frame().Content) }

func (d *client) shows(wanted ...string) {
	d.t.Helper()
	for _, text := range wanted {
		if !strings.Contains(d.text(), text) {
			d.t.Fatalf("the screen lacks %q:\n%s", text, d.text())
		}
	}
}

func (d *client) lacks(text string) {
	d.t.Helper()
	if strings.Contains(d.text(), text) {
		d.t.Fatalf("the screen shows %q:\n%s", text, d.text())
	}
}

// lines is the wording.Transport of an imagined server.
type lines struct{}

func (lines) Invite(code string, _ bool) wording.Invite {
	return wording.Invite{Command: "ssh -p 2222 join-" + code + "@example.org"}
}

func (lines) Resume(string) string { return "ssh -p 2222 example.org" }

func (lines) Page(string) string { return "" }

func (l lines) Again() string { return l.Resume("") }

func (lines) Command(words string, _ bool) string { return "ssh -p 2222 example.org " + words }

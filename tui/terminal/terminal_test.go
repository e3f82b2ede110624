package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// session is a running terminal, its model and its client. Its methods return
// once every goroutine of the synctest bubble is at rest.
type session struct {
	*Terminal
	cancel context.CancelCauseFunc
	ended  chan struct{}
	final  tea.Model
	err    error

	mu       sync.Mutex
	onKey    func() tea.Cmd // run by Update for "!"
	onView   func()
	writeErr error
	size     tea.WindowSizeMsg
	heard    []string
	writes   []string
	views    int
}

func (s *session) Init() tea.Cmd { return nil }

func (s *session) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard = append(s.heard, describe(msg))
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		s.size = size
	}
	switch describe(msg) {
	case "q":
		return s, tea.Quit
	case "!":
		return s, s.onKey()
	}
	return s, nil
}

func (s *session) View() tea.View {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.views++
	if s.onView != nil {
		s.onView()
	}
	return tea.View{Content: "\x1b[1msize\x1b[m " + describe(s.size), AltScreen: true, WindowTitle: "game", MouseMode: tea.MouseModeCellMotion}
}

type client struct{ *session }

func (c client) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writes = append(c.writes, string(p))
	return len(p), c.writeErr
}

func describe(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		return "paste:" + msg.Content
	case tea.MouseMsg:
		return fmt.Sprintf("%T:%d,%d", msg, msg.Mouse().X, msg.Mouse().Y)
	case tea.WindowSizeMsg:
		return fmt.Sprintf("%dx%d", msg.Width, msg.Height)
	case tea.ColorProfileMsg:
		return msg.String()
	default:
		return fmt.Sprint(msg)
	}
}

func prepare(t *testing.T, o Options) *session {
	s := &session{ended: make(chan struct{})}
	ctx, cancel := context.WithCancelCause(t.Context())
	s.Terminal, s.cancel = New(ctx, s, client{s}, o), cancel
	return s
}

func (s *session) run() *session {
	go func() {
		defer close(s.ended)
		s.final, s.err = s.Run()
	}()
	synctest.Wait()
	return s
}

func (s *session) press(input string) {
	_, _ = s.Write([]byte(input))
	synctest.Wait()
}

func (s *session) do(cmd tea.Cmd) {
	s.onKey = func() tea.Cmd { return cmd }
	s.press("!")
}

func (s *session) output() string { return strings.Join(s.writes, "") }

// with runs test on an xterm that has shown its first frame.
func with(t *testing.T, name string, test func(*testing.T, *session)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s := prepare(t, Options{Term: "xterm"}).run()
			s.heard = nil
			test(t, s)
		})
	})
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClaimedSizesAreClampedOnEveryRoute(t *testing.T) {
	for claimed, want := range map[Size]string{
		{0, 0}: "80x24", {-1, 30}: "80x30", {1, 1}: "1x1", {65535, 65535}: "400x150", {131072, 1}: "400x1",
	} {
		synctest.Test(t, func(t *testing.T) {
			s := prepare(t, Options{Size: claimed}).run()
			s.Resize(claimed)
			synctest.Wait()
			s.press("\x1b[8;9999;9999t\x1b[48;50;50;1;1t")
			expect(t, s.heard, "Ascii", want, want)
		})
	}
}

func TestFirstFrameHasTheNewestSizeAndEarlyInputWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := prepare(t, Options{Term: "xterm-256color"})
		for width := range 100 {
			s.Resize(Size{width + 1, 30})
		}
		go func() { _, _ = s.Write([]byte("a")) }()
		synctest.Wait()
		s.run()
		expect(t, s.heard, "ANSI256", "100x30", "a")
		if len(s.writes) != 1 || !strings.Contains(s.writes[0], "100x30") || s.views != 2 {
			t.Errorf("%d views wrote %q", s.views, s.writes)
		}
	})
}

func TestResizeStormCollapsesWhileTheModelIsBusy(t *testing.T) {
	with(t, "storm", func(t *testing.T, s *session) {
		busy := make(chan struct{})
		s.onKey = func() tea.Cmd { <-busy; return nil }
		s.press("!")
		for width := range 1000 {
			s.Resize(Size{1079 - width, 24})
		}
		close(busy)
		synctest.Wait()
		expect(t, s.heard, "!", "80x24")
		if len(s.writes) != 2 {
			t.Errorf("coming back to the same size wrote %q, want a repaint", s.writes[1:])
		}
	})
}

func TestProfileComesFromTheNameAlone(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("COLORTERM", "truecolor")
	for want, terms := range map[colorprofile.Profile][]string{
		colorprofile.ASCII:     {"", "dumb", "vt100", "VT220", "xterm-mono", "linux-m"},
		colorprofile.ANSI:      {"xterm", "screen", "linux", "putty", "ansi", "../../etc/passwd"},
		colorprofile.ANSI256:   {"xterm-256color", "screen.xterm-256color", "tmux", "rxvt-unicode-256color"},
		colorprofile.TrueColor: {"xterm-kitty", "xterm-ghostty", "alacritty", "foot", "xterm-direct"},
	} {
		for _, term := range terms {
			if got := Profile(term); got != want {
				t.Errorf("Profile(%q) = %v, want %v", term, got, want)
			}
		}
	}
}

func TestSimpleTerminalsGetNoQueryTitleOrClipboard(t *testing.T) {
	for _, term := range []string{"vt100", "linux", "screen.linux", "dumb", "unheard-of"} {
		synctest.Test(t, func(t *testing.T) {
			s := prepare(t, Options{Term: term}).run()
			s.do(tea.Batch(tea.SetClipboard("x"), tea.RequestBackgroundColor, tea.RequestCursorPosition, tea.RequestTerminalVersion))
			s.press("q")
			expect(t, s.writes,
				"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[m\x1b[H\x1b[J\x1b[1msize \x1b[m80x24\x1b[?1000h\x1b[?1006h",
				"\x1b[m\x1b[H\x1b[J\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?1049l\x1b[?25h")
		})
	}
}

func TestCommandsThatWrite(t *testing.T) {
	with(t, "bell and clipboard", func(t *testing.T, s *session) {
		s.do(tea.Sequence(tea.Raw("\a"), tea.SetClipboard("join")))
		expect(t, s.writes[1:], "\a", ansi.SetSystemClipboard("join"))
	})
	with(t, "clear screen", func(t *testing.T, s *session) {
		s.do(tea.ClearScreen)
		expect(t, s.writes[1:], "\x1b[m\x1b[H\x1b[J\x1b[1msize \x1b[m80x24")
	})
}

func TestModelCannotSuspendOrRunProgramsOnTheServer(t *testing.T) {
	with(t, "both", func(t *testing.T, s *session) {
		cmd := exec.Command("true")
		s.do(tea.Batch(tea.Suspend, tea.ExecProcess(cmd, nil)))
		s.press("a")
		expect(t, s.heard, "!", "a")
		if cmd.Process != nil {
			t.Error("the program ran")
		}
	})
}

func TestEveryEndingResetsTheTerminalAndGivesItsCause(t *testing.T) {
	cause := errors.New("the cause")
	boom := func() tea.Msg { panic(cause) }
	nothing := func() tea.Msg { return nil }
	for name, c := range map[string]struct {
		end    func(*session)
		want   error
		panics bool
	}{
		"quit":          {end: func(s *session) { s.press("q") }},
		"quit in batch": {end: func(s *session) { s.do(tea.Batch(nothing, tea.Quit)) }},
		"interrupt":     {end: func(s *session) { s.do(tea.Interrupt) }, want: tea.ErrInterrupted},
		"context":       {end: func(s *session) { s.press("\x1b[200~open"); s.cancel(cause) }, want: cause},
		"failed write":  {end: func(s *session) { s.writeErr = cause; s.do(tea.Raw("\a")) }, want: cause},
		"failed frame":  {end: func(s *session) { s.writeErr = cause; s.Resize(Size{50, 9}) }, want: cause},
		"update panics": {end: func(s *session) { s.onKey = func() tea.Cmd { panic(cause) }; s.press("!") }, panics: true},
		"view panics":   {end: func(s *session) { s.onView = func() { panic(cause) }; s.press("a") }, panics: true},
		"cmd panics":    {end: func(s *session) { s.do(boom) }, panics: true},
		"nested panics": {end: func(s *session) { s.do(tea.Batch(nothing, tea.Sequence(nothing, tea.Batch(nothing, boom)))) }, panics: true},
	} {
		with(t, name, func(t *testing.T, s *session) {
			c.end(s)
			<-s.ended
			if p, ok := errors.AsType[*PanicError](s.err); ok != c.panics || !ok && !errors.Is(s.err, c.want) {
				t.Errorf("Run returned %v", s.err)
			} else if ok && (!strings.Contains(p.Error(), "the cause") || !strings.Contains(p.Error(), "terminal_test.go")) {
				t.Errorf("no value or stack in %v", p)
			}
			if s.final != s {
				t.Errorf("Run returned the model %T", s.final)
			}
			if n, err := s.Write([]byte("a")); n != 0 || !errors.Is(err, ErrEnded) {
				t.Errorf("Write after the end = %d, %v", n, err)
			}
			e := vt.NewEmulator(80, 24)
			_, _ = e.WriteString("$ ssh" + s.output() + "!")
			if e.IsAltScreen() || e.CursorHidden() || strings.TrimSpace(e.Render()) != "$ ssh!" {
				t.Errorf("alternate screen %v, cursor hidden %v, shows %q", e.IsAltScreen(), e.CursorHidden(), e.Render())
			}
			for _, reset := range []string{"\x1b[?1000l", "\x1b[?1006l", "\x1b[?2004l", "\x1b]2;\a\x1b[23;2t"} {
				if !strings.Contains(s.writes[len(s.writes)-1], reset) {
					t.Errorf("the last write lacks %q", reset)
				}
			}
		})
	}
}

func TestInputAfterTheQuittingKeyIsLeftUnused(t *testing.T) {
	for range 200 {
		synctest.Test(t, func(t *testing.T) {
			s := prepare(t, Options{}).run()
			if n, err := s.Write([]byte("aq\x1b[Arest")); n != 2 || !errors.Is(err, ErrEnded) {
				t.Errorf("Write = %d, %v", n, err)
			}
		})
	}
}

func TestHangingUpBeforeRunFreesWaitingInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := prepare(t, Options{})
		s.Resize(Size{50, 20})
		time.AfterFunc(time.Second, func() { s.cancel(io.EOF) })
		if n, err := s.Write([]byte("a")); n != 0 || !errors.Is(err, ErrEnded) {
			t.Errorf("Write = %d, %v", n, err)
		}
		if <-s.run().ended; !errors.Is(s.err, io.EOF) || len(s.writes) > 0 {
			t.Errorf("Run wrote %q and returned %v", s.writes, s.err)
		}
	})
}

func TestIdleProgramHasNoTickerAndOneGoroutineOfItsOwn(t *testing.T) {
	with(t, "with a waiting command", func(t *testing.T, s *session) {
		s.do(tea.Batch(tea.Raw("\a"), func() tea.Msg { <-t.Context().Done(); return nil }))
		stacks := make([]byte, 1<<20)
		stacks = stacks[:runtime.Stack(stacks, true)]
		if got := string(stacks); strings.Count(got, "created by charm.land") != 1 || strings.Contains(got, "startRenderer") {
			t.Errorf("goroutines:\n%s", got)
		}
	})
}

func TestClicksOutsideTheWindowAreDropped(t *testing.T) {
	with(t, "80x24", func(t *testing.T, s *session) {
		s.press("\x1b[<0;0;0M\x1b[<0;81;1M\x1b[<0;80;24M\x1b[<0;1;99999999999999999999M")
		expect(t, s.heard, "tea.MouseClickMsg:79,23")
	})
}

func TestUnfinishedInputTimesOut(t *testing.T) {
	for name, c := range map[string]struct {
		first string
		pause time.Duration
		then  string
		want  []string
	}{
		"lone Esc":                    {"\x1b", escapeWait, "", []string{"esc"}},
		"Esc and later a letter":      {"\x1b", escapeWait, "Ok", []string{"esc", "O", "k"}},
		"Alt and a sequence's opener": {"\x1bX", escapeWait, "a", []string{"a"}},
		"Esc twice":                   {"\x1b\x1b", escapeWait, "a", []string{"esc", "a"}},
		"Esc and much later [":        {"\x1b", 2 * sequenceWait, "[a", []string{"esc", "[", "a"}},
		"arrow split by a slow link":  {"\x1b[", sequenceWait / 2, "A", []string{"up"}},
		"arrow split after its ESC":   {"\x1b", sequenceWait / 2, "[A", []string{"esc", "up"}},
		"paste split after its ESC":   {"\x1b", sequenceWait / 2, "[200~q\x1b[201~", []string{"esc", "paste:q"}},
		"letter split by a slow link": {"\xe4\xb8", sequenceWait / 2, "\x96", []string{"世"}},
		"sequence never finished":     {"\x1b]11;rgb", sequenceWait, "a", []string{"a"}},
		"paste that stalls":           {"\x1b[200~a", pasteWait / 2, "q\x1b[201~", []string{"paste:aq"}},
		"paste never closed":          {"\x1b[200~q", pasteWait, "a", []string{"paste:q", "a"}},
	} {
		with(t, name, func(t *testing.T, s *session) {
			s.press(c.first)
			time.Sleep(c.pause)
			synctest.Wait()
			s.press(c.then)
			expect(t, s.heard, c.want...)
		})
	}
}

func TestTypingDoesNotKeepAnUnfinishedSequenceOpen(t *testing.T) {
	with(t, "a key every 400 ms", func(t *testing.T, s *session) {
		for _, input := range []string{"\x1b]0;", "a", "b", "c"} {
			s.press(input)
			time.Sleep(sequenceWait * 2 / 5)
		}
		expect(t, s.heard, "c")
	})
}

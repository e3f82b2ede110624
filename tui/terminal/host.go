package terminal

import (
	"fmt"
	"reflect"
	"runtime/debug"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// PanicError is a panic of the model or of one of its commands.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack) }

// Lender is a model that can be shown without a new string for each frame. Those would be most of a server's garbage.
type Lender interface {
	// LendView calls a function with the view, whose content is overwritten once that returns.
	LendView(func(tea.View))
}

type resizeMsg struct{}

// Bubble Tea does not export these messages, and functions have no equality.
// host_test.go fails if an upgrade changes them.
var (
	clearType     = reflect.TypeOf(tea.ClearScreen())
	clipboardType = reflect.TypeOf(tea.SetClipboard("")())
	execType      = reflect.TypeOf(tea.Exec(nil, nil)())
	sequenceType  = reflect.TypeOf(tea.Sequence(tea.Quit, tea.Quit)())
	quitAddress   = reflect.ValueOf(tea.Quit).Pointer()
)

// host is the model that Bubble Tea runs. It paints the views of the real one,
// and keeps that one's panics and requests away from the server's process.
type host struct {
	*Terminal
	model   tea.Model
	profile colorprofile.Profile
	screen  screen
	show    func(tea.View) // on screen
	sieve   sieve
	midLine bool // a prompt got a key, and the next has come already, so that no frame is due
}

func (h *host) Init() tea.Cmd {
	defer h.catch()
	// Even without a renderer, a program starts a goroutine with a frame ticker
	// that every message wakes. This ends it.
	h.check(h.program.ReleaseTerminal())
	h.start(h.model.Init())
	h.start(h.update(tea.ColorProfileMsg{Profile: h.profile}))
	h.takeSize()
	h.start(h.update(tea.WindowSizeMsg(h.screen.size)))
	return nil
}

func (h *host) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	h.start(h.update(msg))
	return h, nil
}

func (h *host) View() tea.View {
	defer h.catch()
	switch lender, lends := h.model.(Lender); {
	case h.ctx.Err() != nil || h.midLine:
	case lends:
		lender.LendView(h.show)
	default:
		h.show(h.model.View())
	}
	return tea.View{}
}

func (h *host) update(msg tea.Msg) (cmd tea.Cmd) {
	defer h.catch()
	if h.ctx.Err() != nil {
		return nil
	}
	h.model, cmd = h.model.Update(msg)
	// Left to a goroutine, quitting would race with the keys typed after it.
	if reflect.ValueOf(cmd).Pointer() == quitAddress {
		h.stop(errQuit)
		return nil
	}
	return cmd
}

// filter sees each message first. Bubble Tea skips those turned into nil.
func (h *host) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	defer h.catch()
	h.midLine = false
	switch msg := msg.(type) {
	case inputMsg:
		h.unread.Add(-1)
		return h.filterInput(msg)
	case resizeMsg:
		if h.takeSize() {
			return tea.WindowSizeMsg(h.screen.size)
		}
	case tea.QuitMsg:
		h.stop(errQuit)
	case tea.RawMsg:
		h.check(h.screen.write(fmt.Append(nil, msg.Msg)))
	case tea.WindowSizeMsg, tea.ColorProfileMsg, tea.EnvMsg, tea.SuspendMsg:
		// These are about the server's own terminal and process.
	default:
		return h.filterUnexported(msg)
	}
	return nil
}

func (h *host) filterInput(msg inputMsg) tea.Msg {
	switch event := msg.event.(type) {
	case tea.MouseMsg:
		if !h.screen.size.holds(event.Mouse().X, event.Mouse().Y) {
			return nil
		}
	case tea.CursorPositionMsg:
		if h.screen.report(event.X) {
			return WideMsg{}
		}
		return nil
	case tea.KeyPressMsg:
		if msg.keys != "" {
			h.midLine = h.screen.cursor && !msg.last
			return h.sieve.pass(msg, &h.screen)
		}
	}
	return msg.event
}

func (h *host) filterUnexported(msg tea.Msg) tea.Msg {
	switch reflect.TypeOf(msg) {
	case execType:
		return nil
	case clearType:
		h.screen.resize(h.screen.size)
	case clipboardType:
		if h.screen.osc {
			h.check(h.screen.write([]byte(ansi.SetSystemClipboard(reflect.ValueOf(msg).String()))))
		}
		return nil
	}
	return msg
}

// takeSize reports whether the window was resized. Even a return to the old size
// counts, because the terminal has cropped or reflowed its cells on the way.
func (h *host) takeSize() bool {
	size := h.resized.Swap(nil)
	if size != nil {
		h.screen.resize(*size)
	}
	return size != nil
}

// start runs a command, which counts as running until the program has taken its message.
func (h *host) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	h.commands.Add(1)
	go func() {
		msg := h.guard(cmd)()
		if batch, ok := msg.(tea.BatchMsg); ok {
			// Bubble Tea would keep one more goroutine waiting for the slowest.
			for _, cmd := range batch {
				h.start(cmd)
			}
		} else {
			h.program.Send(msg)
		}
		h.commands.Add(-1)
		select {
		case h.finished <- struct{}{}:
		default:
		}
	}()
}

// guard makes a panic in cmd, or in any command that it yields, end this program.
func (h *host) guard(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() tea.Msg {
		defer h.catch()
		msg := cmd()
		if _, batch := msg.(tea.BatchMsg); !batch && reflect.TypeOf(msg) != sequenceType {
			return msg
		}
		var guarded []tea.Cmd
		for _, inner := range reflect.ValueOf(msg).Seq2() {
			guarded = append(guarded, h.guard(inner.Interface().(tea.Cmd)))
		}
		return reflect.ValueOf(guarded).Convert(reflect.TypeOf(msg)).Interface()
	}
}

func (h *host) catch() {
	if value := recover(); value != nil {
		h.stop(&PanicError{Value: value, Stack: debug.Stack()})
	}
}

func (h *host) check(err error) {
	if err != nil {
		h.stop(err)
	}
}

// Package terminal runs a Bubble Tea model on a remote terminal: bounded input
// in, changed cells out.
//
// The model always has the whole alternate screen. Its Init, Update and View and
// every write happen on the goroutine that calls Run, so a stalled write stalls
// the model and Write, and only a failure of that write frees them. A frame is
// written as soon as the model has handled a message. Input reaches the
// model in the order of its bytes; a resize is not ordered with it. A model shows
// the cursor while it takes text. At other times, text reaches it as a paste, even
// if it came with no brackets.
//
// Bubble Tea cannot cancel commands, so Run does not wait for them. One that
// blocks must watch a context that the caller ends after Run.
package terminal

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/time/rate"
)

// ErrEnded is what Write returns once the program has ended, for any reason.
var ErrEnded = errors.New("the terminal's program has ended")

// ErrFlood ends a program whose client goes on sending far more than Options.KeysPerSecond.
var ErrFlood = errors.New("too much input")

// Keys beyond the rate are dropped, after a burst of some seconds' worth, and too many of those are a flood.
const (
	burstSeconds = 4
	maxDropped   = 10_000
)

var errQuit = errors.New("the model quit")

// Options is what the client said about its terminal.
type Options struct {
	Term string // the client's TERM
	Size Size   // clamped before use
	// Interactive says that the input comes from the terminal that shows the output, and not from a pipe.
	// Only then is the terminal asked anything: behind a pipe, its answer would go to the player's shell.
	Interactive bool
	// KeysPerSecond bounds the frames that a client can ask for. A paste counts as one key. 0 is no bound.
	KeysPerSecond int
}

// Terminal joins one model to one client.
type Terminal struct {
	options Options
	ctx     context.Context
	stop    context.CancelCauseFunc
	program *tea.Program
	host    host
	resized atomic.Pointer[Size] // the newest size that the model has yet to see
	unread  atomic.Int32         // input events offered that the model has not got

	commands atomic.Int32  // that are running
	finished chan struct{} // signalled when one of them ends

	mu       sync.Mutex // orders Write and the timer
	keyboard keyboard
	pace     *rate.Limiter
	dropped  int
	gap      bool        // the last event was dropped
	timer    *time.Timer // runs only while the keyboard holds something back
}

// New prepares model to be shown on out, which must not translate newlines.
func New(ctx context.Context, model tea.Model, out io.Writer, o Options) *Terminal {
	t := &Terminal{options: o, finished: make(chan struct{}, 1), pace: rate.NewLimiter(rate.Inf, 0)}
	if o.KeysPerSecond > 0 {
		t.pace = rate.NewLimiter(rate.Limit(o.KeysPerSecond), burstSeconds*o.KeysPerSecond)
	}
	t.ctx, t.stop = context.WithCancelCause(ctx)
	t.host = host{Terminal: t, model: model, profile: Profile(o.Term), screen: screen{out: out, osc: takesOSC(o.Term)}}
	t.host.show = func(view tea.View) { t.host.check(t.host.screen.show(&view)) }
	t.host.screen.ask = o.Interactive && GlyphsOf(o.Term) == HalfBlocks
	t.host.screen.resize(Clamp(o.Size.Width, o.Size.Height))
	t.program = tea.NewProgram(&t.host,
		tea.WithContext(t.ctx),
		tea.WithFilter(t.host.filter),
		tea.WithColorProfile(t.host.profile),
		tea.WithEnvironment([]string{}),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithoutSignalHandler(),
		tea.WithoutCatchPanics(), // it would print them; host catches them instead
	)
	return t
}

// Run runs the model until it quits (a nil error), the context ends (its cause),
// a write fails, or the model or a command panics (a *PanicError). It then resets
// the terminal and returns the last model. Call it once.
func (t *Terminal) Run() (tea.Model, error) {
	_, err := t.program.Run()
	t.stop(err)

	t.mu.Lock()
	t.keyboard = keyboard{}
	t.setTimer()
	t.mu.Unlock()

	resetErr := t.host.screen.close()
	if err = context.Cause(t.ctx); errors.Is(err, errQuit) {
		err = resetErr
	}
	return t.host.model, err
}

// Resize reports a new window size, which is clamped. It never blocks, and the
// model skips sizes that are already out of date.
func (t *Terminal) Resize(s Size) {
	s = Clamp(s.Width, s.Height)
	if t.resized.Swap(&s) == nil {
		go t.program.Send(resizeMsg{})
	}
}

// Write takes the client's input and blocks until the program has taken the
// events in it. Once the program has ended, it returns ErrEnded and the number of
// bytes used, so that the rest can go to whatever runs next.
func (t *Terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return 0, ErrEnded
	}
	var events []inputMsg
	for i, b := range p {
		for _, event := range t.keyboard.feed(b) {
			events = t.appendPaced(events, inputMsg{event: event, end: i + 1})
		}
	}
	markLines(events, p, t.options.Interactive)
	used, deadline := 0, time.Now().Add(commandWait)
	for _, msg := range events {
		if msg.first && !typed.MatchString(msg.keys) {
			t.awaitCommands(deadline)
		}
		if !t.send(msg) {
			return used, ErrEnded
		}
		used = msg.end
	}
	t.setTimer()
	return len(p), nil
}

// Send gives the model a message from outside. It blocks until the program has taken it or has ended.
func (t *Terminal) Send(msg tea.Msg) { t.program.Send(msg) }

// End says that the input is over, which quits once the model has had all of it.
func (t *Terminal) End() { t.program.Send(tea.QuitMsg{}) }

// awaitCommands lets the model catch up before a line that may be text. While a command
// runs, a model may hold keys back, and among them the one that opens the line's prompt.
func (t *Terminal) awaitCommands(deadline time.Time) {
	for t.program.Send(nil); t.commands.Load() > 0; t.program.Send(nil) { // taken once the message before is handled
		select {
		case <-t.finished:
		case <-time.After(time.Until(deadline)):
			return
		case <-t.ctx.Done():
			return
		}
	}
}

// appendPaced appends an event unless it is over the rate.
func (t *Terminal) appendPaced(events []inputMsg, msg inputMsg) []inputMsg {
	if key, _ := msg.event.(tea.KeyPressMsg); t.pace.Allow() || key.String() == "ctrl+c" {
		msg.afterGap, t.gap = t.gap, false
		return append(events, msg)
	}
	t.gap = true
	if t.dropped++; t.dropped > maxDropped {
		t.stop(ErrFlood)
	}
	return events
}

// send reports whether the program took the event.
func (t *Terminal) send(msg inputMsg) bool {
	t.unread.Add(1)
	t.program.Send(msg)
	return t.ctx.Err() == nil || t.unread.Load() == 0
}

func (t *Terminal) setTimer() {
	if t.timer != nil {
		t.timer.Stop()
		t.timer = nil
	}
	if deadline, waiting := t.keyboard.deadline(); waiting {
		t.timer = time.AfterFunc(time.Until(deadline), t.timeOut)
	}
}

func (t *Terminal) timeOut() {
	t.mu.Lock()
	defer t.mu.Unlock()
	// More input may have come while this waited for the lock.
	if deadline, waiting := t.keyboard.deadline(); waiting && !time.Now().Before(deadline) {
		var events []inputMsg
		for _, event := range t.keyboard.expire() {
			events = t.appendPaced(events, inputMsg{event: event})
		}
		for _, msg := range events {
			t.send(msg)
		}
	}
	t.setTimer()
}

package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
)

// board is a 120x40 game with big marks in the first few of its nine cells.
func board(moves int) tea.View {
	marks := [2][5]string{
		{"██      ██", "  ██  ██  ", "    ██    ", "  ██  ██  ", "██      ██"},
		{"  ██████  ", "██      ██", "██      ██", "██      ██", "  ██████  "},
	}
	grid := func(s string) string { return "\x1b[38;5;240m" + s + "\x1b[m" }
	rows := make([]string, 8, 40)
	for y := range 21 {
		row := strings.Repeat(" ", 20)
		for x := range 3 {
			if n := y/7*3 + x; n < moves && y%7 > 0 && y%7 < 6 {
				row += fmt.Sprintf("   \x1b[1;38;5;%dm%s\x1b[m   ", 203-n%2*128, marks[n%2][y%7-1])
			} else {
				row += strings.Repeat(" ", 16)
			}
			row += grid("│")
		}
		rows = append(rows, row+grid("   │ ")+fmt.Sprintf("%-40s", fmt.Sprint("\x1b[1mada\x1b[m: chat line ", y))+grid("│"))
		if y%7 == 6 {
			rows = append(rows, strings.Repeat(" ", 20)+grid(strings.Repeat("─", 51)))
		}
	}
	status := [2]string{"Your move", "Waiting for ada"}[moves%2]
	return tea.View{Content: strings.Join(append(rows, "", "\x1b[1m"+status+"\x1b[m"), "\n"), WindowTitle: status + " - tictacssh"}
}

func TestAMoveCostsAboutAsManyBytesAsWithTheStockRenderer(t *testing.T) {
	var out bytes.Buffer
	stock := uv.NewTerminalRenderer(&out, []string{"TERM=xterm-256color"})
	stock.SetColorProfile(colorprofile.ANSI256)
	stock.SetFullscreen(true)
	cells := uv.NewScreenBuffer(120, 40)
	ours, theirs := 0, 0
	for moves := range 10 {
		out.Reset()
		cells.Clear()
		uv.NewStyledString(board(moves).Content).Draw(cells, cells.Bounds())
		stock.Render(cells.RenderBuffer)
		if err := stock.Flush(); err != nil {
			t.Fatal(err)
		}
		if moves > 0 {
			ours += len(change(t, tea.NewView(board(moves-1).Content), tea.NewView(board(moves).Content)))
			theirs += out.Len()
		}
	}
	t.Logf("bytes a move, without the title: %d, stock %d", ours/9, theirs/9)
	if ours > theirs*5/4 {
		t.Errorf("nine moves took %d bytes, and %d with the stock renderer", ours, theirs)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name          string
		before, after tea.View
	}{{"same", board(4), board(4)}, {"move", board(4), board(5)}, {"full", tea.View{}, board(5)}} {
		b.Run(c.name, func(b *testing.B) {
			s := screen{out: io.Discard, osc: true, size: Size{120, 40}}
			before := new(packer).pack(c.before.Content)
			b.ReportAllocs()
			for b.Loop() {
				s.shown.set(before)
				s.title = c.before.WindowTitle
				s.size.Height ^= 1 // or the painter would only repeat its last answer
				_ = s.show(&c.after)
			}
			b.ReportMetric(float64(len(change(b, c.before, c.after))), "bytes/frame")
		})
	}
}

// flipper shows the other of its two views after each message.
type flipper struct{ shown, hidden *tea.View }

func (f *flipper) Init() tea.Cmd  { return nil }
func (f *flipper) View() tea.View { return *f.shown }
func (f *flipper) Update(tea.Msg) (tea.Model, tea.Cmd) {
	f.shown, f.hidden = f.hidden, f.shown
	return f, nil
}

// signal is a client that tells of each write.
type signal chan struct{}

func (s signal) Write(p []byte) (int, error) {
	s <- struct{}{}
	return len(p), nil
}

// connect starts n terminals, which end with the benchmark. The function that it
// returns presses a key on each and waits for the frames.
func connect(b *testing.B, n int) (press func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	b.Cleanup(func() { cancel(); running.Wait() })
	before, after, wrote := board(4), board(5), make(signal, n)
	terminals := make([]*Terminal, n)
	for i := range terminals {
		terminals[i] = New(ctx, &flipper{&before, &after}, wrote, Options{Term: "xterm", Size: Size{120, 40}})
		running.Go(func() { _, _ = terminals[i].Run() })
		<-wrote
	}
	return func() {
		for _, t := range terminals {
			_, _ = t.Write([]byte("5"))
			<-wrote
		}
	}
}

func BenchmarkKeyToFrame(b *testing.B) {
	press := connect(b, 1)
	b.ReportAllocs()
	for b.Loop() {
		press()
	}
}

// BenchmarkRetainedMemory leaves out the frame, which its terminals share.
func BenchmarkRetainedMemory(b *testing.B) {
	const n = 1000
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	press := connect(b, n)
	for b.Loop() {
		press()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/n, "heap-B/conn")
	b.ReportMetric((float64(after.StackInuse)-float64(before.StackInuse))/n, "stack-B/conn")
}

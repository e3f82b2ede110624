// Package tui is the full-screen interface: one Bubble Tea model with a stack of screens.
//
// It holds no game state and decides no rule: it shows the lobby's newest view. Moves, offers and
// chat are made within Update, which keeps typed-ahead keys in order and costs one short commit.
// Whatever can take longer runs as a command.
//
// A screen changes only itself. It reads what all screens share, and answers a key with an action,
// which the model applies. Drawing changes nothing.
package tui

import (
	"context"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
	"tictacssh/tui/terminal"
)

// Config is what a model starts from.
type Config struct {
	Visitor   *lobby.Visitor
	Transport wording.Transport
	// Request holds the options that the menu starts with. A visitor with no name yet is taken to its room after the welcome.
	Request        lobby.Request
	Term           string       // the client's TERM
	ASCII, NoColor bool         // on top of the visitor's settings
	Analysis       *engine.Tree // if set, the first screen is a board with it
	MOTD           string
	Consoles       []Console
}

// Console is a classic console that the menu offers.
type Console struct{ Name, Summary string }

// Exit is why the model quit. The zero value is a plain goodbye.
type Exit struct {
	Console  string // run this classic console
	LineMode bool   // go on in line mode
	Farewell string
	Err      error
}

// env is what every screen may read, and only the model changes. A screen that takes input gets a copy,
// which its prompts and jobs may keep. Drawing gets a pointer, to keep the stack small.
type env struct {
	Config
	ctx   context.Context
	space canvas.Area // the window above the footer
	theme canvas.Theme
	ruler terminal.Ruler

	waiting    waiting
	tournament tournament.View     // that the visitor follows, if any
	beaten     map[engine.Game]int // levels of the computer; nil until the home screen needs them
	daily      dailyNote
}

// screen is one page of the interface.
type screen interface {
	press(e env, k keyPress) action
	draw(e *env, c *canvas.Canvas) footer
}

// clickable is a screen that takes the mouse.
type clickable interface {
	click(e env, x, y int) action
}

// Model is the state of one connection's interface.
type Model struct {
	env
	width, height int
	mouse         bool
	screens       []screen
	home          *homeScreen       // the first of screens
	room          *roomScreen       // also in screens, while the visitor is in a room
	page          *tournamentScreen // likewise, under the room, while they follow a tournament
	workers       []worker          // the screens that may have work under way
	prompt        *prompt
	question      *question
	strayUntil    time.Time // until when typing is the rest of a sentence whose prompt was cancelled
	message       message
	busy          bool // a job is running, and keys wait in typed
	typed         []tea.Msg
	jobMessage    message // that the job started with; any later one is news
	notice        notice
	news          room.Event // that a game has started or ended in another room
	browsing      bool       // the top screen shows who is online, or the public games
	wake          func()
	tick          *time.Timer // nil until something counts down
	exit          Exit
}

// New returns the model for a visitor. Its commands end with ctx.
func New(ctx context.Context, config Config) *Model {
	m := &Model{env: env{Config: config, ctx: ctx}, home: newHome()}
	m.apply(m.home)
	m.applySettings()
	if m.Visitor.Profile().Name == "" {
		m.apply(&welcomeScreen{name: newTextField(m.Visitor.SuggestName(), 3*account.MaxNameWidth), suggested: true})
	}
	return m
}

// Exit says why the model quit.
func (m *Model) Exit() Exit { return m.exit }

func (m *Model) applySettings() {
	settings := m.Visitor.Profile().Settings
	colours, glyphs := terminal.Profile(m.Term), terminal.GlyphsOf(m.Term)
	if m.NoColor || settings.NoColor {
		colours = colorprofile.Ascii
	}
	if m.ASCII || settings.ASCII {
		glyphs = terminal.ASCII
	}
	m.theme = canvas.NewTheme(colours, glyphs, m.ruler)
}

// woken tells the model to look at the lobby and the clocks again.
type woken struct{}

// SendWith gives the model its program's Send, before the program runs. The lobby and the clocks wake
// the model with it, which spares each connection a goroutine that waits for them.
func (m *Model) SendWith(send func(tea.Msg)) {
	m.wake = func() { go send(woken{}) }
	m.Visitor.OnWake(m.wake)
}

// Close stops the model's timer, which would keep its connection in memory for up to an hour. Call it after the program has ended.
func (m *Model) Close() { m.stopTick() }

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	if m.Analysis != nil {
		return tea.Batch(m.catchUp(), m.apply(openAnalysis(m.env, m.Analysis)))
	}
	return m.catchUp()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.Visitor.Attend()
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.space = canvas.Rect(0, 0, m.width, max(0, m.height-footerHeight))
	case terminal.WideMsg:
		m.ruler.Wide = true
		m.applySettings()
	case jobDone:
		cmd = m.finishJob(msg.result)
	case arrived:
		cmd = m.apply(msg())
	case tea.KeyPressMsg, terminal.MaybeTextMsg, tea.PasteMsg, tea.MouseClickMsg:
		cmd = m.input(msg)
	}
	cmd = tea.Batch(cmd, m.catchUp())
	m.stopClosed()
	return m, cmd
}

func (m *Model) top() screen { return m.screens[len(m.screens)-1] }

// View implements tea.Model.
func (m *Model) View() (view tea.View) {
	m.LendView(func(lent tea.View) {
		view = lent
		view.Content = strings.Clone(lent.Content)
	})
	return view
}

// LendView implements terminal.Lender.
func (m *Model) LendView(use func(tea.View)) {
	c := canvas.New(m.width, m.height, m.theme)
	defer c.Release()
	m.drawFooter(c, m.top().draw(&m.env, c))
	view := tea.View{Content: c.Render(), AltScreen: true, WindowTitle: "tictacssh", Cursor: c.Cursor}
	switch {
	case m.room != nil && m.room.view.YourTurn():
		view.WindowTitle = "Your turn"
	case m.notice.text != "":
		view.WindowTitle = m.notice.title()
	case m.room != nil && m.room.view.Over():
		view.WindowTitle = "Game over"
	}
	if m.mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	use(view)
}

// Package tui is the full-screen interface: one Bubble Tea model with a stack of screens.
//
// It holds no game state and decides no rule: it shows the lobby's newest view. Moves, offers and
// chat are made within Update, which keeps typed-ahead keys in order and costs one short commit.
// Whatever can take longer runs as a command.
package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"tictacssh/lobby"
)

// Config is what a model starts from.
type Config struct {
	Visitor *lobby.Visitor
	// Request holds the options that the menu starts with. A visitor with no name yet is taken to its room after the welcome.
	Request        lobby.Request
	Colors         colorprofile.Profile
	ASCII, NoColor bool // on top of the visitor's settings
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

// screen is one page of the interface.
type screen interface {
	press(m *Model, key string) tea.Cmd
	// draw fills the space above the footer.
	draw(m *Model, c *canvas, space area) footer
}

// clickable is a screen that takes the mouse.
type clickable interface {
	click(m *Model, x, y int) tea.Cmd
}

// Model is the state of one connection's interface.
type Model struct {
	Config
	ctx           context.Context
	width, height int
	theme         theme
	mouse         bool
	screens       []screen
	menu          *listScreen // the first of screens
	room          *roomScreen // also in screens, while the visitor is in a room
	prompt        *prompt
	question      *question
	message       message
	busy          bool // a command is running, and keys wait in typed
	typed         []tea.Msg
	call          lobby.Entry // to a game that has started in another room
	browsing      bool
	wake          func()
	tick          *time.Timer // nil until something counts down
	exit          Exit
}

// New returns the model for a visitor. Its commands end with ctx.
func New(ctx context.Context, config Config) *Model {
	m := &Model{Config: config, ctx: ctx, menu: newMenu()}
	m.push(m.menu)
	m.applySettings()
	if m.Visitor.Profile().Name == "" {
		m.push(newWelcome(m.Visitor.SuggestName()))
	}
	return m
}

// Exit says why the model quit.
func (m *Model) Exit() Exit { return m.exit }

func (m *Model) applySettings() {
	settings := m.Visitor.Profile().Settings
	m.theme = newTheme(m.Colors, m.NoColor || settings.NoColor, m.ASCII || settings.ASCII)
}

type (
	woken struct{}
	// done is what to do on the model's goroutine when a command has finished.
	done func() tea.Cmd
)

// SendWith gives the model its program's Send, before the program runs. The lobby and the clocks wake
// the model with it, which spares each connection a goroutine that waits for them.
func (m *Model) SendWith(send func(tea.Msg)) {
	m.wake = func() { go send(woken{}) }
	m.Visitor.OnWake(m.wake)
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd { return m.catchUp() }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.Visitor.Attend()
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case done:
		cmd = msg()
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg:
		cmd = m.input(msg)
	}
	return m, tea.Batch(cmd, m.catchUp())
}

func (m *Model) top() screen { return m.screens[len(m.screens)-1] }

func (m *Model) push(s screen) tea.Cmd {
	m.screens = append(m.screens, s)
	return nil
}

func (m *Model) pop() tea.Cmd {
	m.screens[len(m.screens)-1] = nil
	m.screens = m.screens[:len(m.screens)-1]
	return nil
}

// View implements tea.Model.
func (m *Model) View() tea.View {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.reset(m.width, m.height, m.theme.ascii)
	m.drawFooter(c, m.top().draw(m, c, m.space()))
	view := tea.View{Content: c.render(m.theme.palette), AltScreen: true, WindowTitle: "tictacssh", Cursor: c.cursor}
	if m.room != nil {
		view.WindowTitle = m.room.title()
	}
	if m.mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

// space is the window above the footer.
func (m *Model) space() area { return area{0, 0, m.width, max(0, m.height-footerHeight)} }

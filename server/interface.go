package server

import (
	"context"
	"io"
	"strings"

	"charm.land/wish/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/wording"
	"tictacssh/tui"
	"tictacssh/tui/classic"
	"tictacssh/tui/plain"
	"tictacssh/tui/terminal"
)

// interact runs the interface that suits the client.
func (se *session) interact() error {
	d, v := se.display, se.Visitor
	chosen := d.JSON || d.Plain || v.Profile().Settings.Plain
	if !chosen && !se.pty {
		wish.Println(se.ssh, "This is line mode. For the full screen, run ssh with -t.")
	}
	if chosen || !se.pty || strings.EqualFold(se.term, "dumb") {
		return se.lineMode()
	}
	for {
		exit, err := se.fullScreen()
		switch {
		case err != nil:
			return err
		case exit.LineMode:
			return se.lineMode()
		case exit.Farewell != "":
			return se.print(command.Notice(exit.Farewell))
		case exit.Console == "":
			return exit.Err
		}
		if err := se.classic(command.Console(exit.Console)); err != nil {
			return err
		}
		if err := se.console.Pause("Press Enter for the menu."); err != nil {
			return err
		}
		se.console = nil
	}
}

func (se *session) fullScreen() (tui.Exit, error) {
	se.server.metrics.sessions.WithLabelValues(fullScreenLabel).Inc()
	if se.Visitor.Profile().Guest() {
		wish.Println(se.ssh, wording.GuestNote(se.Visitor.Login, se.Transport))
	}
	ctx, cancel := context.WithCancel(se.ctx)
	defer cancel()
	config := tui.Config{
		Visitor: se.Visitor, Transport: se.Transport, Request: se.Request, MOTD: se.server.config.MOTD,
		Term: se.term, NoColor: se.display.NoColor || se.noColor, ASCII: se.display.ASCII,
	}
	for _, style := range classic.Styles() {
		config.Consoles = append(config.Consoles, tui.Console{Name: string(style), Summary: style.Summary()})
	}
	config.Analysis, se.Analysis = se.Analysis, nil
	model := tui.New(ctx, config)
	defer model.Close()
	pty, _, _ := se.ssh.Pty()
	interactive := pty.Window.Width > 0 // behind a pipe, ssh gives a size of 0x0
	screen := se.window.open(func(size terminal.Size) *terminal.Terminal {
		return terminal.New(ctx, model, se.channel, terminal.Options{Term: se.term, Size: size, Interactive: interactive, KeysPerSecond: keysPerSecond})
	})
	defer se.window.close()
	model.SendWith(screen.Send)
	se.attach(sink{feed: screen.Write, end: screen.End})
	_, err := screen.Run()
	return model.Exit(), err
}

// lines returns the session's console, which takes the input from then on.
func (se *session) lines() *plain.Console {
	if se.console == nil {
		se.console = plain.NewConsole(se.ctx, se.channel, se.pty, se.echo && !se.display.JSON, se.editKeys)
		se.attach(sink{feed: se.console.Feed, end: se.console.End})
	}
	return se.console
}

func (se *session) lineMode() error {
	label := lineModeLabel
	if se.display.JSON {
		label = jsonLabel
	}
	se.server.metrics.sessions.WithLabelValues(label).Inc()
	return plain.Run(se.ctx, se.lineConfig())
}

func (se *session) lineConfig() plain.Config {
	return plain.Config{Session: &se.Session, Console: se.lines(), JSON: se.display.JSON, OfferBrief: se.plainLogin, MOTD: se.server.config.MOTD, Classic: se.classic}
}

func (se *session) print(report command.Report) error {
	se.lineConfig().Voice().Report(report)
	return se.console.Close()
}

var errNoJSONConsole = engine.BadOption.Refuse("The classic consoles have no JSON form.")

func (se *session) classic(name command.Console) error {
	style, err := classic.ParseStyle(string(name))
	if err != nil {
		return err
	}
	if se.display.JSON {
		return errNoJSONConsole
	}
	se.server.metrics.sessions.WithLabelValues(classicLabel).Inc()
	console := se.lines()
	return classic.Play(style, classic.Console{In: console, Out: console, CleanName: account.CleanName})
}

// analyse opens a board, unless one answer is all that is wanted or the input has ended.
func (se *session) analyse(call *command.Call, analysis command.Analysis) error {
	if !se.display.JSON && !se.inputRead {
		se.Analysis, se.Request.Intent, se.Interactive = analysis.Tree, lobby.Stay, true
		return nil
	}
	report, err := call.Analyse(analysis.Tree)
	if err != nil {
		return err
	}
	return se.print(report)
}

// openInput gives a command the client's bytes as they are, without a console's limits on lines.
func (se *session) openInput() io.ReadCloser {
	r, w := io.Pipe()
	se.inputRead = true
	context.AfterFunc(se.ctx, func() { w.CloseWithError(context.Cause(se.ctx)) })
	se.attach(sink{end: func() { _ = w.Close() }, feed: func(data []byte) (int, error) {
		_, _ = w.Write(data) // what follows the record is dropped
		return len(data), nil
	}})
	return r
}

package server

import (
	"context"
	"strings"

	"charm.land/wish/v2"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/tui"
	"tictacssh/tui/classic"
	"tictacssh/tui/plain"
	"tictacssh/tui/terminal"
)

// play takes the visitor to a room or the menu, for openInterface to show.
func (se *session) play(request lobby.Request) error {
	d, v := se.display, se.visitor
	if d.Name != "" || d.Mark != "" || d.JSON {
		if err := v.Use(d.Name, d.Mark); err != nil {
			return err
		}
	}
	// Entering comes before any interface, so that a refusal is one line on stderr. A first-time
	// visitor's interface enters after asking for a name.
	var err error
	switch {
	case v.Profile().Name == "":
		err = v.Knock(se.ctx, request)
	case request.Way != menuOnly:
		err = v.Enter(se.ctx, request)
	}
	if request.Way == menuOnly {
		request.Way = lobby.Return
	}
	if err != nil || se.interactive { // the second: typed at line mode's menu, which goes on
		return err
	}
	se.interactive, se.landing = true, request
	return nil
}

// interact runs the interface that suits the client.
func (se *session) interact(request lobby.Request) error {
	d, v := se.display, se.visitor
	chosen := d.JSON || d.Plain || v.Profile().Settings.Plain
	if !chosen && !se.pty {
		wish.Println(se.ssh, "This is line mode. For the full screen, run ssh with -t.")
	}
	if chosen || !se.pty || strings.EqualFold(se.term, "dumb") {
		return se.lineMode(request)
	}
	for {
		exit, err := se.fullScreen(request)
		switch {
		case err != nil:
			return err
		case exit.LineMode:
			return se.lineMode(request)
		case exit.Farewell != "":
			return se.report().Say("%s", exit.Farewell)
		case exit.Console == "":
			return exit.Err
		}
		if err := se.classic(exit.Console); err != nil {
			return err
		}
		if err := se.console.Pause("Press Enter for the menu."); err != nil {
			return err
		}
		se.console = nil
	}
}

// menuOnly is the way of the menu command, which does not return to a dropped seat by itself.
const menuOnly lobby.Way = -1

func (se *session) fullScreen(request lobby.Request) (tui.Exit, error) {
	se.server.metrics.sessions.WithLabelValues(fullScreenLabel).Inc()
	if se.visitor.Profile().Guest() {
		wish.Println(se.ssh, se.visitor.GuestNote())
	}
	ctx, cancel := context.WithCancel(se.ctx)
	defer cancel()
	config := tui.Config{
		Visitor: se.visitor, Request: request, MOTD: se.server.config.MOTD, Colors: terminal.Profile(se.term),
		NoColor: se.display.NoColor || se.noColor,
		ASCII:   se.display.ASCII || strings.HasPrefix(se.term, "vt") && !strings.HasPrefix(se.term, "vte"), // DEC's terminals predate UTF-8
	}
	for _, style := range classic.Styles() {
		config.Consoles = append(config.Consoles, tui.Console{Name: string(style), Summary: style.Summary()})
	}
	model := tui.New(ctx, config)
	screen := se.window.open(func(size terminal.Size) *terminal.Terminal {
		return terminal.New(ctx, model, se.channel, terminal.Options{Term: se.term, Size: size, KeysPerSecond: keysPerSecond})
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

func (se *session) lineMode(request lobby.Request) error {
	label := lineModeLabel
	if se.display.JSON {
		label = jsonLabel
	}
	se.server.metrics.sessions.WithLabelValues(label).Inc()
	// The menu's commands start afresh: the login name has had its say.
	se.landing = lobby.Request{}
	return plain.Run(se.ctx, plain.Config{
		Visitor: se.visitor, Console: se.lines(), JSON: se.display.JSON, MOTD: se.server.config.MOTD, Request: request,
		Command: func(line string) error {
			command, err := parseCommand(line)
			if err != nil {
				return err
			}
			outer := se.display
			defer func() { se.display = outer }()
			se.display = command.display
			se.display.JSON = se.display.JSON || outer.JSON
			return command.run(se)
		},
	})
}

func (se *session) report() plain.Report {
	return plain.Report{Visitor: se.visitor, Out: se.lines(), JSON: se.display.JSON}
}

func (se *session) classic(name string) error {
	style, err := classic.ParseStyle(name)
	if err != nil {
		return err
	}
	if se.display.JSON {
		return engine.BadOption.Refuse("The classic consoles have no JSON form.")
	}
	se.server.metrics.sessions.WithLabelValues(classicLabel).Inc()
	console := se.lines()
	return classic.Play(style, classic.Console{In: console, Out: console, CleanName: lobby.CleanName})
}

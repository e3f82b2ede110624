// Package command is the one table of what a player can ask for, with its options. Help, the menus and
// suggestions all derive from it. A handler acts on the lobby and returns a Result, which its interface shows.
//
// Each row of the table stands beside its handler. Handlers run on the caller's goroutine, and may block as the lobby does.
package command

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

// Scope is where a command can be given.
type Scope int8

// The scopes.
const (
	Outside     Scope = iota // on connecting, or at the menu
	InRoom                   // after a slash
	Admin                    // after the word admin
	Tournaments              // after the word tournament
	OnPage                   // after a slash, on a tournament's page
	InExercise               // after a slash, in a puzzle or a lesson
	OnBoard                  // after a slash, on an analysis board
)

// Command is one row of the table.
type Command struct {
	Name     string
	Aliases  []string
	Args     string // as help shows them, such as "CODE" or "[LEVEL]"; the last takes all further words if it ends in "..."
	Help     string
	Options  []*Option // besides those that every command takes
	Entry    Entry
	Anywhere bool         // though of the scope Outside, it can be given in a room too
	Action   match.Action // that it takes in a room, if any
	Intent   lobby.Intent // with which it enters a room, if it does

	scope Scope
	leads Scope // to the commands of that scope, if it has no handler
	run   func(*Call) (Result, error)
}

// Entry is a command's place in the menus, or its key in a room. The zero value is none.
type Entry struct {
	Order    int
	Key      string // on the full screen
	Label    string
	Numbered bool // in line mode's menu
}

var table []*Command

// The table is built here because the help command reads it.
func init() {
	for scope, rows := range [][]Command{
		Outside: slices.Concat(playCommands, puzzleCommands, peopleCommands, reportCommands, analysisCommands, accountCommands, generalCommands),
		InRoom:  roomCommands, Admin: adminCommands, Tournaments: tournamentCommands, OnPage: pageCommands,
		InExercise: exerciseCommands, OnBoard: boardCommands,
	} {
		for _, row := range rows {
			row.scope = Scope(scope)
			table = append(table, &row)
		}
	}
}

// All returns the commands of a scope, in the order of the help.
func All(scope Scope) []*Command {
	return slices.DeleteFunc(slices.Clone(table), func(c *Command) bool { return c.scope != scope })
}

// Find returns the command with a name in any case, or nil.
func Find(scope Scope, name string) *Command {
	name = strings.ToLower(engine.Retype(name))
	for _, c := range table {
		if c.scope == scope && (c.Name == name || slices.Contains(c.Aliases, name)) {
			return c
		}
	}
	return nil
}

// Menu returns the commands that have an entry in the menus, in their order there.
func Menu() []*Command {
	entries := slices.DeleteFunc(All(Outside), func(c *Command) bool { return c.Entry.Label == "" })
	slices.SortStableFunc(entries, func(a, b *Command) int { return a.Entry.Order - b.Entry.Order })
	return entries
}

// NumberedMenu returns the entries of line mode's menu.
func NumberedMenu() []*Command {
	return slices.DeleteFunc(Menu(), func(c *Command) bool { return !c.Entry.Numbered })
}

// Entering reports whether the command leads to a room.
func (c *Command) Entering() bool { return c.Intent != lobby.Return }

func (c *Command) path() string {
	return [...]string{InRoom: "/", Admin: "admin ", Tournaments: "tournament ", OnPage: "/", InExercise: "/", OnBoard: "/"}[c.scope] + c.Name
}

func (c *Command) usage() string {
	return strings.TrimSpace(c.path() + " " + strings.ReplaceAll(c.Args, "...", ""))
}

// Session is what one visitor's commands act on and share.
type Session struct {
	Visitor   *lobby.Visitor
	Transport wording.Transport
	// Request holds the options of the next game, and where the way in asked to be taken.
	Request lobby.Request
	// Interactive is set once a menu or a room has opened.
	Interactive bool
	View        room.View            // the last that the visitor was shown
	Tournament  tournament.View      // likewise
	Meanwhile   func(Report)         // shows a report at once, while a command is still running; may be nil
	Input       func() io.ReadCloser // for a command that reads a record; nil if there is none to read
	Analysis    *engine.Tree         // the open analysis board, if any
	IsAdmin     func() bool
	Stats       func() [][]string // the server's figures, each a name and a value
}

// Call is a parsed command line.
type Call struct {
	*Session
	Command *Command
	Display Display
	ctx     context.Context
	args    []string
	values  map[*Option]string
}

// Run carries the command out. A nil result needs no showing: what it changed arrives as an update.
func (c *Call) Run(ctx context.Context, session *Session) (Result, error) {
	c.ctx, c.Session = ctx, session
	if c.Command.scope == Admin {
		return c.runAsAdmin()
	}
	return c.Command.run(c)
}

// arg returns an argument, or "" for one that was left out.
func (c *Call) arg(index int) string { return append(slices.Clip(c.args), "", "")[index] }

// Result is what a command leaves for its interface: a Report, a Step, a Console or an Analysis.
type Result interface{ isResult() }

// Report is something to print.
type Report interface {
	Result
	Text() string
	// Objects returns the report as JSON, one value for each line.
	Objects() []any
}

// Step is what an interface should do next.
type Step int8

// The steps.
const (
	Play Step = iota // show the room or the menu; a visitor with no name gives one first, and then enters by Session.Request
	ShowMenu
	ShowBoard
	Quit
)

// Console asks for the classic console of a style.
type Console string

// Notice is a report of a few sentences.
type Notice string

func notice(format string, args ...any) (Result, error) {
	return Notice(fmt.Sprintf(format, args...)), nil
}

// Text implements Report.
func (n Notice) Text() string { return string(n) }

// Objects implements Report.
func (n Notice) Objects() []any { return []any{noticeObject{"notice", string(n)}} }

type noticeObject struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// report is a Report whose text is made only if it is asked for.
type report struct {
	text    func() string
	objects []any
}

func (r report) Text() string   { return r.text() }
func (r report) Objects() []any { return r.objects }

func (Step) isResult()    {}
func (Console) isResult() {}
func (Notice) isResult()  {}
func (report) isResult()  {}

package terminal

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// These tests fail when an upgrade of Bubble Tea changes what host.go assumes of its unexported parts.

func TestUnexportedMessagesAreWhatTheHostTakesThemFor(t *testing.T) {
	for name, c := range map[string]struct {
		known reflect.Type
		cmd   tea.Cmd
	}{
		"tea.clearScreenMsg":  {clearType, tea.ClearScreen},
		"tea.setClipboardMsg": {clipboardType, tea.SetClipboard("text")},
		"tea.execMsg":         {execType, tea.ExecProcess(exec.Command("true"), nil)},
		"tea.sequenceMsg":     {sequenceType, tea.Sequence(tea.ClearScreen, tea.Suspend, tea.Quit)},
	} {
		if got := reflect.TypeOf(c.cmd()); got != c.known || got.String() != name {
			t.Errorf("the command gives a %v and the host looks for a %v, want %s", got, c.known, name)
		}
	}
	if got := reflect.ValueOf(tea.SetClipboard("text")()).String(); got != "text" {
		t.Errorf("the clipboard's message reads as %q", got)
	}
	if !reflect.TypeFor[[]tea.Cmd]().ConvertibleTo(sequenceType) {
		t.Errorf("%v is no longer a slice of commands", sequenceType)
	}
}

func TestQuitIsKnownByItsAddress(t *testing.T) {
	isQuit := func(cmd tea.Cmd) bool { return reflect.ValueOf(cmd).Pointer() == quitAddress }
	if !isQuit(tea.Batch(nil, tea.Quit)) || !isQuit(tea.Sequence(tea.Quit, nil)) {
		t.Error("tea.Quit is wrapped when it is the only command of a batch or a sequence")
	}
	if slices.ContainsFunc([]tea.Cmd{nil, tea.Suspend, tea.Interrupt, tea.ClearScreen}, isQuit) {
		t.Error("another command has the address of tea.Quit")
	}
}

// A new message could reach the server's own terminal or process, as execMsg does.
// Decide what host.filter does with it, and then add it here.
func TestEventLoopActsOnNoMessageThatTheHostHasNotConsidered(t *testing.T) {
	pkg, err := build.Import("charm.land/bubbletea/v2", ".", build.FindOnly)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, "tea.go"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var handled []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return node.Name.Name == "eventLoop"
		case *ast.TypeSwitchStmt:
			for _, clause := range node.Body.List {
				for _, message := range clause.(*ast.CaseClause).List {
					handled = append(handled, types.ExprString(message))
				}
			}
			return false
		}
		return true
	})
	slices.Sort(handled)
	expect(t, handled,
		"BatchMsg", "CapabilityMsg", "ColorProfileMsg", "InterruptMsg", "ModeReportMsg", "MouseMsg", "QuitMsg", "RawMsg",
		"SuspendMsg", "WindowSizeMsg", "backgroundColorMsg", "clearScreenMsg", "cursorColorMsg", "execMsg",
		"foregroundColorMsg", "printLineMessage", "programStatusSupportMsg", "readClipboardMsg", "readPrimaryClipboardMsg",
		"requestCapabilityMsg", "requestCursorPosMsg", "sequenceMsg", "setClipboardMsg", "setPrimaryClipboardMsg",
		"terminalVersion", "windowSizeMsg")
}

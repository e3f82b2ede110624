package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestBriefSaysOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	s, tic := rig.Serve(t), rig.Keyed("tic")
	printedBy(t, s.Address, tic, "name Tic", "")
	commandPrints(t, s.Address, tic, "set brief on", "brief is now on")
	commandPrints(t, s.Address, tic, "whoami --json", `"brief":true`)
	output := printedBy(t, s.Address, tic, "local --game ultimate --first me", "d5\nb5\nf5\nh5\ne5\n/cells\n/undo\n")
	mustPrint(t, output, `Friend plays h5\.
The next move is on the centre board, d4 to f6\.
Your turn, Tic, as X\.
Tic plays e5\.
Tic takes the centre board\.
The next move is on any open board\.
Your turn, Friend, as O\.
The middle left board: O has b5\.
The centre board: X has d5, e5, f5\.
The middle right board: O has h5\.
X's boards: centre\.
`, `Taken back: e5\.
The next move is on the centre board`)
	const grid = `a b c`
	wantNoMatch(t, output, grid)
	returned := printedBy(t, s.Address, tic, "resume", "/board\n")
	mustPrint(t, returned, "The centre board: X has d5, f5", "Your turn", grid)
	printedBy(t, s.Address, tic, "set brief off", "")
	mustPrint(t, printedBy(t, s.Address, tic, "resume", "e5\n"), grid, "Tic takes the centre board", grid)
}

func TestBriefIsOfferedOnceToAPlainLogin(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	printedBy(t, s.Address, rig.Keyed("old"), "name Old", "")
	for _, visit := range []struct {
		key, login, command string
		offers              int
	}{
		{"old", "old", "", 0}, {"old", "plain", "--json", 0}, {"old", "plain", "", 1}, {"old", "plain", "", 0},
		{"new", "plain", "local", 1}, {"new", "plain", "local", 0},
	} {
		output := printedBy(t, s.Address, rig.Keyed(visit.key).As(visit.login), visit.command, "\n")
		if offers := strings.Count(output, "set brief on"); offers != visit.offers {
			t.Errorf("%+v:\n%s", visit, output)
		}
	}
}

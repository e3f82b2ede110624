package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestTheReviewFindsTheMissedWinInEveryInterface(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	played := printedBy(t, s.Address, rig.Keyed("Ann"), "local --game gomoku --name Ann --first me --json", strings.ReplaceAll("h8 a1 i8 a3 j8 a5 k8 g8 o15 l8 /resign ", " ", "\n"))
	id := jsonLines[jsonLine](t, played)[0].ID
	// Only the first review takes time, and with each report of its progress the wait starts afresh.
	first := rig.Open(t, s.Address, rig.Keyed("Ann"), "replay "+id+" --json --progress")
	for kind := ""; kind != "game"; {
		kind = first.Expect(`\{"type":"(progress","done":\d+,"total|game)"`)[1]
	}
	run := func(command, input string) string { return printedBy(t, s.Address, rig.Keyed("Ann"), command, input) }
	mustPrint(t, run("replay "+id+" --json", ""), `^\{"type":"game".*"review":\{"exact":false,"mistake":8,"better":"l8"`, `"chances":\[([\d.]+,){6}1,1,1,[\d.]+,[\d.]+\]`,
		`\{"move":8,"kind":"missed_win","better":"l8","line":\["l8"\],"text":"X missed a win in one, at l8\."\}\]\}\}\n$`)
	mustPrint(t, run("replay "+id, ""), `Move 9: Ann plays o15\. A missed win: better was l8\.`, `move 9, o15 by Ann, turned a win into a`)

	record := run("replay "+id+" --sgf", "")
	mustPrint(t, record, `^\(;FF\[4\]GM\[4\]CA\[UTF-8\]SZ\[15\]PB\[Ann\]PW\[Friend\]RE\[W\+R\];B\[hh\];W\[aa\].*;W\[lh\]\)\n$`)
	const winInOne = `"lines":\[\{"move":"l8","chances":1,"proved":"win","line":\["l8"\]`
	commented := strings.Replace(record, ";B[hh]", ";B[hh]C["+strings.Repeat("long ", 30_000)+"]", 1)
	mustPrint(t, run("analyse --sgf --move 8 --json", commented), winInOne)
	mustPrint(t, run("analyze --replay "+id+" --move 8 --json", ""), winInOne)

	screen := rig.Open(t, s.Address, rig.Keyed("Ann").Screen(), "menu")
	screen.See("Play a friend")
	screen.Type("y")
	screen.See("Your games")
	screen.Type("\r")
	screen.See("the mistake")
	screen.Type("v")
	screen.See(`9\. o15: missed win`)
	screen.Type("w")
	screen.See("X has won")
}

func TestAnalysisInLineMode(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "analyse a1 b1", "b2\n/back\na1\nc1\n/variation\n/sgf\n(;SZ[3]\n;B[bb];W[ba]\n;B[aa])\n/bot hard\n/resign\n"),
		`after move 2, b1\.\n(?s:.*)X to move\.\n1\. \w\d: win in 3\.(?s:.*)7\. \w\d: draw`, `Move 3: a1 is already taken`, `after move 3, b2\. Variations of move 3: b2 c1\.`,
		`;W\[ba\]\(;B\[bb\]\)\(;B\[ca\]\)\)`, `after move 3, a1`, `Computer \(hard\) is X(?s:.*)Your turn, \w+, as O`)
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "analyse", "(;B[aa]\n/menu\n/menu\nwhoami\n"), "not finished", "Menu", "You are a guest")
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "analyse", "/puzzle\n/menu\nwhoami\n"), "Analysis of", "Menu", "You are a guest")
}

func TestAnalysisInJSON(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "menu --json", "analyse --game misere\nanalyse --sgf\n(;SZ[3];B[aa]\n;W[aa]\n)\nanalyse 5 1 9\nbot --from b2 a1 c3\n"),
		`^\{"type":"analysis","game":"misere".*"lines":\[\{"move":"b2","chances":0.5,"proved":"draw".*\n`+
			`\{"type":"error","code":"occupied","message":"Move 2: a1 is already taken."\}\n\{"type":"analysis".*"moves":\["b2","a1","c3"\].*"turn":"O".*\n`+
			`\{"type":"state".*"you":1,"turn":1.*"moves":\["b2","a1","c3"\]`)
	for command, want := range map[string]string{
		"analyse h8": "--game gomoku", "analyse --game gomoku h8 i9 h8": "Move 3: h8", "analyse --sgf": "no SGF", "analyse b2 --move 2": "from 0 to 1",
	} {
		if _, stderr, status := rig.Run(t, s.Address, rig.Login{}, command, ""); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q", command, status, stderr)
		}
	}
}

func TestAnalysisOnTheFullScreenTakesPastes(t *testing.T) {
	t.Parallel()
	screen := rig.Open(t, rig.Serve(t).Address, rig.Login{}.Screen(), "analyse --game gomoku")
	screen.See("Move 0 of 0")
	screen.Type("h8 i9 j10\r") // as a terminal sends it that does not mark pastes
	screen.See("Move 3 of 3")
	screen.Type("\x1b[200~1. h8 h9\r2. h8\x1b[201~")
	screen.See("Move 3: h8 is already taken")
	screen.Type("\x1b[200~(;SZ[3]\r;B[aa];W[ba])\x1b[201~")
	screen.See("win in 3")
	screen.Type("b")
	screen.See("Your turn")
}

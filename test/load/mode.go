package load

import (
	"strconv"

	"tictacssh/engine"
	"tictacssh/test/rig"
)

// Mode is one way to talk to a server: what to type, and the bytes that show the answer.
type Mode struct {
	Name, Flag             string
	Width, Height          int    // 0 for no PTY
	Menu, Waiting, Playing string // markers of being there
	Say                    string // the format of a line of chat
	page                   string // its URL, for a mode that comes by a WebSocket
	mine, theirs           []string
	rematch                string
	keys                   func(engine.Variant, engine.Move) string
	// shown returns the markers of a move. They come with no other frame: not a tick, a chat or an earlier move.
	shown func(cell string, over bool) (mover, opponent string)
}

// The window's title changes with the turn alone, and in the same write as the board. Unlike text, it is always sent whole.
const (
	myTurnTitle = "\x1b]2;Your turn"
	overTitle   = "\x1b]2;Game over"
	plainTitle  = "\x1b]2;tictacssh"
)

// The three interfaces, and the benchmark's relay.
var (
	Screen = Mode{
		Name: "full screen", Width: 120, Height: 40, Menu: "Leaderboard", Waiting: "computer", Playing: "turn", Say: "t%s\r",
		mine: []string{myTurnTitle}, theirs: []string{plainTitle}, rematch: "r",
		keys: func(v engine.Variant, move engine.Move) string {
			if v.HasFields() {
				return strconv.Itoa(int(move) + 1)
			}
			return ":" + v.CellName(move) + "\r"
		},
		shown: func(_ string, over bool) (string, string) {
			if over {
				return overTitle, overTitle
			}
			return plainTitle, myTurnTitle
		},
	}
	Lines = Mode{
		Name: "line mode", Flag: "--plain", Waiting: "an opponent", Playing: "To move, type", Say: "/say %s\n",
		mine: []string{"Your turn"}, theirs: []string{"Waiting for "}, rematch: "/rematch\n",
		keys: cellLine, shown: around(" plays ", "."),
	}
	JSON = Mode{
		Name: "JSON", Flag: "--json", Waiting: `"status":"waiting"`, Playing: `"status":"playing"`, Say: "/say %s\n",
		mine: []string{`"you":0,"turn":0`, `"you":1,"turn":1`}, theirs: []string{`"you":0,"turn":1`, `"you":1,"turn":0`}, rematch: "/rematch\n",
		keys: cellLine, shown: around(`"`, `"],"legal"`),
	}
	// Relay shows a move to the opponent alone, as one byte, and needs no rematch.
	Relay = Mode{
		Name: "relay", Width: 120, Height: 40, Menu: "W", Waiting: "W", mine: []string{"1"}, theirs: []string{"2"},
		keys:  func(v engine.Variant, move engine.Move) string { return v.CellName(move)[:1] },
		shown: func(cell string, _ bool) (string, string) { return "", cell[:1] },
	}
	Interfaces = []Mode{Screen, Lines, JSON}
)

func cellLine(v engine.Variant, move engine.Move) string { return v.CellName(move) + "\n" }

func around(before, after string) func(string, bool) (string, string) {
	return func(cell string, _ bool) (string, string) { return before + cell + after, before + cell + after }
}

// Sized returns the mode with another terminal.
func (m Mode) Sized(width, height int) Mode {
	m.Width, m.Height = width, height
	return m
}

// Login returns a login with the name's own key, from an address of its own.
func (m Mode) Login(name string) rig.Login {
	login := rig.Login{Key: rig.Key(name), From: NextAddress(), Width: m.Width, Height: m.Height}
	if m.Width > 0 {
		login.Term = "xterm-256color"
	}
	return login
}

package test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// medium is one of the ways to play.
type medium string

const (
	onScreen     medium = "screen"
	onLines      medium = "lines"
	onTypedLines medium = "lines on a PTY"
	onJSON       medium = "json"
)

// sight is one fact, as a pattern for each interface.
type sight struct{ screen, lines, json string }

func inWords(words, json string) sight { return sight{words, words, json} }

func refusalSight(words, code string) sight {
	return inWords(words, `"type":"error","code":"`+code+`"`)
}

func winSight(name string, side int, words, reason string) sight {
	return inWords(name+" wins"+words, fmt.Sprintf(`"status":"over".*"winner":%d,"reason":"%s"`, side, reason))
}

func drawSight(words, reason string) sight {
	return inWords("Draw"+words, `"status":"over".*"winner":null,"reason":"`+reason+`"`)
}

// contestant plays through any interface.
type contestant struct {
	*rig.Session
	name   string
	medium medium
}

// contest connects with the key of a name.
func contest(t *testing.T, address, name string, m medium, command string) *contestant {
	t.Helper()
	login := rig.Keyed(name)
	switch command += " --name " + name; m {
	case onScreen:
		login = login.Screen()
	case onTypedLines:
		login, command = login.Screen(), command+" --plain"
	case onJSON:
		command += " --json"
	}
	c := &contestant{rig.Open(t, address, login, command), name, m}
	t.Cleanup(func() {
		if m != onScreen && strings.Contains(c.Stdout(), "\x1b") {
			t.Errorf("%s was sent an escape: %q", name, c.Stdout())
		}
		if output := c.Stdout(); m == onJSON {
			jsonLines[struct{}](t, output[:strings.LastIndex(output, "\n")+1])
		}
	})
	return c
}

func (c *contestant) sees(s sight) []string {
	switch c.medium {
	case onScreen:
		return c.See(s.screen)
	case onJSON:
		return c.Expect(s.json)
	}
	return c.Expect(s.lines)
}

func (c *contestant) enters(keys, line string) {
	switch c.medium {
	case onScreen:
		c.Type(keys)
	case onTypedLines:
		c.Type(line + "\r")
	default:
		c.Type(line + "\n")
	}
}

var commandKeys = map[string]string{
	"resign": "qr", "offer draw": "dd", "draw": "d", "undo": "u", "decline": "n", "rematch": "r", "hint": "i",
}

func (c *contestant) does(action string) {
	c.enters(commandKeys[action], "/"+strings.TrimPrefix(action, "offer "))
}

func (c *contestant) says(text string) { c.enters("t"+text+"\r", "/say "+text) }

// moves sends a cell, or a field's digit.
func (c *contestant) moves(move string) {
	if len(move) == 1 {
		c.enters(move, move)
	} else {
		c.enters(":"+move+"\r", move)
	}
}

func (c *contestant) roomCode() string {
	return c.sees(inWords(`join-(\w+)@`, `"room":"(\w+)"`))[1]
}

// onMove waits until a game is under way, and reports whether it is this player's turn.
func (c *contestant) onMove() bool {
	seen := c.sees(sight{`(Your) turn|'s turn`, `(Your) turn|Waiting for [A-Z]`, `"status":"playing","you":(\d),"turn":(\d)`})
	return seen[1] == "Your" || c.medium == onJSON && seen[1] == seen[2]
}

// awaitsTurn waits until the turn is, or is not, this player's.
func (c *contestant) awaitsTurn(theirs bool) {
	if theirs {
		c.sees(inWords("Your turn", `"you":0,"turn":0|"you":1,"turn":1`))
	} else {
		c.sees(sight{`'s turn`, `Waiting for [A-Z]`, `"you":0,"turn":1|"you":1,"turn":0`})
	}
}

// alternate plays moves that do not end the game, the first by mover.
func alternate(mover, other *contestant, moves string) {
	for move := range strings.FieldsSeq(moves) {
		mover.moves(move)
		mover.awaitsTurn(false)
		other.awaitsTurn(true)
		mover, other = other, mover
	}
}

// finish plays moves of which the last ends the game as both must see.
func finish(mover, other *contestant, moves string, ending sight) {
	list := strings.Fields(moves)
	alternate(mover, other, strings.Join(list[:len(list)-1], " "))
	[2]*contestant{other, mover}[len(list)%2].moves(list[len(list)-1])
	mover.sees(ending)
	other.sees(ending)
}

func chatSight(from, text string) sight {
	text = regexp.QuoteMeta(text)
	return sight{from + `[^\n]*: ` + text, from + `(, watching,)? says: ` + text, `"type":"chat","from":"` + from + `","text":"` + text + `"`}
}

// duel starts a game in which Ann moves first against Bob, and returns its room's code too.
func duel(t *testing.T, address string, media [2]medium, options string) (ann, bob *contestant, code string) {
	t.Helper()
	ann = contest(t, address, "Ann", media[0], "new --first me "+options)
	code = ann.roomCode()
	bob = contest(t, address, "Bob", media[1], "join "+code)
	ann.awaitsTurn(true)
	bob.awaitsTurn(false)
	return ann, bob, code
}

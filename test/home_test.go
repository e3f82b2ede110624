package test

import (
	"os"
	"strings"
	"testing"
	"time"

	"tictacssh/test/rig"
)

const ctrlY, ctrlN = "\x19", "\x0e"

// answers presses a key for the challenge on show, and again for as long as that is too new to be answered.
func (c *contestant) answers(key, outcome string) {
	for c.Type(key); c.See(outcome + `|(is new)`)[1] != ""; c.Type(key) {
		c.Type("\x1b[3~") // any key clears the message
		c.SeeNo("is new")
		time.Sleep(300 * time.Millisecond)
	}
}

func TestChallengeReachesTheScreenOfSomeoneTypingAndStartsAMatch(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	bob := contest(t, s.Address, "Bob", onScreen, "local")
	bob.See("Your turn")
	bob.Type("thalf a")
	bob.See("half a")
	ann := contest(t, s.Address, "Ann", onJSON, "challenge bob --first me --best-of 3")
	bob.See(`Ann challenges you to Classic, best of 3\.  ctrl\+y accept`)
	bob.Type(" yes no")
	bob.See("half a yes no")
	bob.answers(ctrlY, "Ann's turn")
	finish(ann, bob, "1 4 2 5 3", annsLine)
	bob.See(`(?s)Ann 1 - 0 Bob.*game 2 of 3`)
	finish(bob, ann, "1 4 2 5 9 6", annsSecondLine)
	bob.See(`(?s)Ann 2 - 0 Bob.*The match goes to Ann`)

	bob.Type("o")
	bob.See("Propose it")
	bob.Type("\x1b[B\x1b[C\x1b[A\r")
	ann.Expect("Bob offers a rematch at Misere, best of 3")
	ann.Type("/accept\n")
	bob.See(`(?s)Misere, best of 3.*Ann 0 - 0 Bob`)
}

var annsSecondLine = winSight("Ann", 1, "", "line")

func TestChallengesFromTheHomeScreenOutlastAKill(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	process := serveBinaryFrom(t, data)
	printedBy(t, process.Address, rig.Keyed("Bob"), "name Bob", "")
	ann := contest(t, process.Address, "Ann", onScreen, "menu --clock 3d --first me")
	ann.See("3 days a move")
	ann.Type("cBob\r")
	ann.See("Waiting for Bob to accept")
	contest(t, process.Address, "Cat", onLines, "challenge Bob --game gomoku").Expect("Bob")
	_ = process.Stop(os.Kill)

	process = serveBinaryFrom(t, data)
	bob := contest(t, process.Address, "Bob", onScreen, "menu")
	bob.See(`Challenge: Ann, Classic, 3d +(24h|23h 5\dm) left`)
	bob.See("Challenge: Cat, Gomoku")
	if strings.Contains(bob.Shown(), "Cat challenges") { // both were reopened at one moment
		bob.answers(ctrlN, "declined Cat")
		bob.answers(ctrlY, "Ann's turn")
	} else {
		bob.answers(ctrlY, "Ann's turn")
		bob.answers(ctrlN, "declined Cat")
	}
	_ = process.Stop(os.Kill)

	address := serveBinaryFrom(t, data).Address
	login := rig.Keyed("Bob").Screen()
	login.Term = "foot"
	elsewhere := rig.Open(t, address, login, "bot --first me")
	elsewhere.See("Computer")
	mustPrint(t, printedBy(t, address, rig.Keyed("Ann"), "resume", "b2\n"), "Ann plays b2")
	elsewhere.See(`It is your move against Ann\.  tab go there`)
	elsewhere.Expect("\a\x1b]777;notify;tictacssh;It is your move.\x1b")
	elsewhere.Type("\t")
	elsewhere.See(`(?s)Your turn.*Bob +(3d|2d 23h)`)
}

func TestSomeoneOnlineIsChallengedFromTheListAndThenBlocked(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann := contest(t, s.Address, "Ann", onScreen, "menu")
	ann.See("1 online")
	bob := contest(t, s.Address, "Bob", onLines, "menu")
	ann.See("2 online")
	ann.Type("e")
	ann.See(`(?s)Bob +free.*Ann \(you\)`) // the home screen may show the first of these too
	ann.Type("c")
	ann.See("Challenge Bob")
	ann.Type("\r")
	bob.Type("decline " + bob.Expect(`Ann challenges you to Classic. Type /join (\w+)`)[1] + "\n")
	ann.See("Bob has declined your challenge")

	bob.Type("challenge Ann\n")
	ann.See("Challenge: Bob")
	ann.Type("\x1b[A\r")
	ann.See("b block")
	ann.Type("b")
	ann.See("Bob is blocked")
	bob.Expect("Ann has declined")
	commandRefused(t, s.Address, rig.Keyed("Bob"), "challenge Ann", "not taking challenges")
}

func TestQuickShowsWhatOthersWaitFor(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann := contest(t, s.Address, "Ann", onScreen, "quick")
	ann.See("Looking for an opponent")
	bob := contest(t, s.Address, "Bob", onJSON, "quick --game vanish")
	ann.See(`1  Vanish, 1\+2 v Bob`)
	ann.Type("1")
	bob.Expect(`"status":"playing"`)
	ann.See(`(?s)Vanish.*turn`)
}

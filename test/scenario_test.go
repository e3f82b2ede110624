package test

import (
	"fmt"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// stage is a server, and the interfaces of the two who play on it.
type stage struct {
	*testing.T
	address string
	media   [2]medium
}

func (s stage) duel(options string) (ann, bob *contestant) {
	ann, bob, _ = duel(s.T, s.address, s.media, options)
	return ann, bob
}

// wholeGame is a scenario of nothing but moves.
func wholeGame(options, moves string, ending sight) func(stage) {
	return func(s stage) {
		ann, bob := s.duel(options)
		finish(ann, bob, moves, ending)
	}
}

// meeting is a scenario in which both give the same command, and a coin says who starts.
func meeting(command string) func(stage) {
	return func(s stage) {
		first := contest(s.T, s.address, "Ann", s.media[0], command)
		first.sees(inWords("Waiting for|Looking for", `"status":"waiting"`))
		second := contest(s.T, s.address, "Bob", s.media[1], command)
		switch annStarts, bobStarts := first.onMove(), second.onMove(); {
		case annStarts == bobStarts:
			s.Fatalf("both were told the same of the turn:\n%s\n%s", first.Stdout(), second.Stdout())
		case bobStarts:
			first, second = second, first
		}
		finish(first, second, "1 4 2 5 3", winSight(first.name, 0, " with a line", "line"))
	}
}

func offerSight(words, kind string, by int) sight {
	return inWords(words, fmt.Sprintf(`"offer":\{"kind":"%s","by":%d,"text":"[^"]+"\}`, kind, by))
}

var (
	annsLine = winSight("Ann", 0, " with a line", "line")
	bobsLine = winSight("Bob", 1, " with a line", "line")
	noOffer  = `"actions":\[[^\]]*\]\}`
)

var scenarios = map[string]func(stage){
	"first wins":      wholeGame("", "1 4 2 5 3", annsLine),
	"second wins":     wholeGame("", "a1 b1 a2 b2 c3 b3", bobsLine),
	"ninth move wins": wholeGame("", "1 2 3 4 5 7 6 8 9", annsLine),
	"full board":      wholeGame("", "1 2 3 5 4 6 8 7 9", drawSight(": no move", "full")),
	"misere":          wholeGame("--game misere", "1 4 2 5 3", winSight("Bob", 1, ": the opponent made a line", "line")),
	// Field 1 is free again for the eighth move only because Ann's oldest mark has gone.
	"vanish":   wholeGame("--game vanish", "1 8 2 5 4 9 6 1", bobsLine),
	"gomoku":   wholeGame("--game gomoku", "h8 a1 i9 a2 j10 a3 k11 a4 l12", annsLine),
	"custom":   wholeGame("--size 5x4 --line 4", "b4 a1 c4 b1 d4 c1 e4", annsLine),
	"room":     meeting("room our place"),
	"quick":    meeting("quick"),
	"ultimate": wholeGame("--game ultimate", "f4 g2 b4 e2 e4 f2 h4 d2 c4 h2 d4 c2 g4 b2 i4 i2 a4", annsLine),

	"refused moves": func(s stage) {
		ann, bob := s.duel("")
		alternate(ann, bob, "5")
		bob.moves("5")
		bob.sees(refusalSight("b2 is already taken", "occupied"))
		ann.moves("1")
		if ann.medium != onLines {
			ann.sees(refusalSight("opponent's turn", "not_your_turn"))
			finish(bob, ann, "1 2 4 8", annsLine)
			return
		}
		ann.Expect("a1 is held")
		bob.moves("2")
		ann.Expect("Ann plays a1")
		bob.sees(sight{`Your turn`, `Ann plays a1`, `"moves":\["b2","b1","a1"\]`})
	},
	"wrong board": func(s stage) {
		ann, bob := s.duel("--game ultimate")
		alternate(ann, bob, "e5")
		bob.moves("a1")
		bob.sees(refusalSight("centre", "wrong_board"))
	},
	"resignation": func(s stage) {
		ann, bob := s.duel("")
		alternate(ann, bob, "5 1")
		ann.does("resign")
		for _, c := range []*contestant{ann, bob} {
			c.sees(winSight("Bob", 1, " by resignation", "resignation"))
		}
	},
	"draw offers": func(s stage) {
		ann, bob := s.duel("")
		alternate(ann, bob, "5 1")
		ann.does("offer draw")
		bob.sees(offerSight("Ann offers a draw", "draw", 0))
		ann.sees(offerSight("Ann offers a draw", "draw", 0))
		bob.does("decline")
		ann.sees(inWords("Bob declines the draw", noOffer))
		bob.sees(inWords("Bob declines the draw", noOffer))
		bob.does("offer draw")
		ann.sees(offerSight("Bob offers a draw", "draw", 1))
		ann.does("draw")
		ann.sees(drawSight(" by agreement", "agreement"))
		bob.sees(drawSight(" by agreement", "agreement"))
	},
	"takeback": func(s stage) {
		ann, bob := s.duel("")
		alternate(ann, bob, "1 4 9")
		ann.does("undo")
		bob.sees(offerSight("Ann asks to take back", "undo", 0))
		ann.sees(offerSight("Ann asks to take back", "undo", 0))
		bob.does("undo")
		ann.awaitsTurn(true)
		bob.awaitsTurn(false)
		finish(ann, bob, "2 9 3", annsLine)
	},
	"rematch": func(s stage) {
		ann, bob := s.duel("")
		finish(ann, bob, "1 4 2 5 3", annsLine)
		ann.does("rematch")
		bob.sees(offerSight("Ann offers a rematch", "rematch", 0))
		bob.does("rematch")
		bob.awaitsTurn(true)
		ann.awaitsTurn(false)
		finish(bob, ann, "1 4 2 5 9 6", sight{`Ann 2 - 0 Bob`, `Ann wins[^/]*Score: Ann 2, Bob 0,`,
			`"players":\[\{"name":"Bob","mark":"X","connected":true\},\{"name":"Ann","mark":"O","connected":true,"wins":2\}`})
	},
	"chat and a spectator": func(s stage) {
		ann, bob, code := duel(s.T, s.address, s.media, "")
		cat := contest(s.T, s.address, "Cat", s.media[1], "watch "+code)
		cat.sees(sight{"Ann's turn", "Waiting for Ann", `"you":null,"turn":0`})
		cat.moves("5")
		cat.sees(refusalSight("You are watching, so", "not_seated"))
		cat.says("psst")
		cat.sees(chatSight("Cat", "psst"))
		ann.says("<hi> é")
		for _, c := range []*contestant{ann, bob, cat} {
			c.sees(chatSight("Ann", "<hi> é"))
		}
		alternate(ann, bob, "1 4 2 5")
		if strings.Contains(ann.Stdout()+bob.Stdout(), "psst") {
			s.Error("a player saw a spectator's chat during the game")
		}
		finish(ann, bob, "3", annsLine)
		cat.sees(annsLine)
		ann.sees(chatSight("Cat", "psst"))
		bob.sees(chatSight("Cat", "psst"))
	},
	"local": func(s stage) {
		both := contest(s.T, s.address, "Ann", s.media[0], "local --first me")
		for i, field := range strings.Fields("1 4 2 5 3") {
			both.sees(inWords("Your turn, "+[2]string{"Ann", "Friend"}[i%2], fmt.Sprintf(`"you":%d,"turn":%[1]d`, i%2)))
			both.moves(field)
		}
		both.sees(annsLine)
	},
	"a hint against the computer": func(s stage) {
		ann := contest(s.T, s.address, "Ann", s.media[0], "bot hard --first them --game misere")
		ann.awaitsTurn(true)
		ann.does("hint")
		cell := ann.sees(inWords(`Hint: (\w\d)`, `"type":"hint","move":"(\w\d)"`))[1]
		if ann.moves(cell); ann.medium == onScreen {
			ann.SeeNo("Hint:")
		}
		// The centre is the one opening that does not lose. A screen need not show the computer's short turn.
		ann.sees(sight{`Your turn`, `Ann plays ` + cell + `[^Y]*Computer \(hard\) plays`, `"moves":\["b2","` + cell + `","\w\d"\]`})
		ann.does("resign")
		ann.sees(winSight(`Computer \(hard\)`, 0, " by resignation", "resignation"))
	},
}

func TestAFlagFallsInEveryInterface(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, code := duel(t, s.Address, [2]medium{onLines, onJSON}, "--clock 0.02+0")
	cat := contest(t, s.Address, "Cat", onScreen, "watch "+code)
	cat.See("Ann's turn")
	alternate(ann, bob, "5 1")
	for _, c := range []*contestant{ann, bob, cat} {
		c.sees(winSight("Bob", 1, " on time", "time"))
	}
}

func TestScenariosInEveryInterface(t *testing.T) {
	t.Parallel()
	for _, media := range [][2]medium{
		{onScreen, onScreen}, {onLines, onLines}, {onTypedLines, onTypedLines}, {onJSON, onJSON},
		{onScreen, onJSON}, {onLines, onScreen}, {onJSON, onTypedLines},
	} {
		t.Run(fmt.Sprintf("%s v %s", media[0], media[1]), func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			for name, scenario := range scenarios {
				t.Run(name, func(t *testing.T) { scenario(stage{t, s.Address, media}) })
			}
		})
	}
}

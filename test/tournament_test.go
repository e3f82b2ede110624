package test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tictacssh/server"
	"tictacssh/test/rig"
)

// tournamentLine is what a bot reads of a tournament.
type tournamentLine struct {
	Code, Format, Status string
	Entrants, Finished   int
	Standings, Podium    []struct {
		Rank, Wins, Draws, Losses int
		Name, State               string
		Points                    float64
	}
}

// pairedGame is a line of the report of a tournament's games.
type pairedGame struct {
	ID, Outcome, Reason string
	Moves               []string
	Players             [2]struct {
		Name   string
		Points float64
	}
}

func nextTournament(t testing.TB, s *rig.Session, pattern string) tournamentLine {
	t.Helper()
	return jsonLines[tournamentLine](t, s.Expect(`(?m)^\{"type":"tournament".*(?:` + pattern + `).*\n`)[0])[0]
}

func TestExampleBotPlaysAWholeTournament(t *testing.T) {
	t.Parallel()
	for format, games := range map[string]string{"league": "{8}", "knockout": "{2,12}"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			teacher := rig.Open(t, s.Address, rig.Keyed("teacher"), "tournament new --no-play --json --format "+format)
			code := nextTournament(t, teacher, `"status":"open"`).Code
			for i := range 5 {
				defer startExampleBot(t, s.Address, fmt.Sprintf("join %s --name Bot%d", code, i), "^("+exampleBotsGame+")"+games+`Podium: Bot.*\n$`)()
			}
			nextTournament(t, teacher, `"entrants":5`)
			teacher.Type("/start\n")
			over := nextTournament(t, teacher, `"status":"over"`)
			points := map[string]float64{}
			for _, game := range jsonLines[pairedGame](t, printedBy(t, s.Address, rig.Login{}, "tournament games --json "+code, "")) {
				if game.Outcome != "seed" && (game.Outcome != "played" || game.ID == "" || len(game.Moves) < 5) {
					t.Errorf("not a whole game: %+v", game)
				}
				for _, player := range game.Players {
					points[player.Name] += player.Points
				}
			}
			for _, line := range over.Standings {
				if line.Points != points[line.Name] || len(over.Standings) != 5 {
					t.Errorf("the standings have %+v, but the games add up to %v", line, points)
				}
			}
		})
	}
}

func TestLeagueInLineMode(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann := rig.Open(t, s.Address, rig.Keyed("ann"), "tournament new --format league --title Friday cup --name Ann")
	code := ann.Expect(`Friday cup, code (\w+)\. League, Classic, 1\+2\. Open for entries\.\nSend this line.*\nssh .*join-`)[1]
	ann.Type("/start\n")
	ann.Expect(`at least two entrants, and this one has 1`)
	bob := rig.Open(t, s.Address, rig.Login{}.As("join-"+code), "--name Bob")
	bob.Expect(`resume-\w+@(?s:.*)You have entered`)
	ann.Expect(`Bob has entered\.`)
	bob.Type("/start\n/say good luck\nb2\n")
	bob.Expect(`Only the organiser, Ann, can(?s:.*)not in a game just now`)
	ann.Expect(`Bob says: good luck`)
	ann.Type("/start\n")
	ann.Expect(`The tournament has started, with 2 entrants\.(?s:.*)Your turn, Ann`)
	commandRefused(t, s.Address, rig.Keyed("cy"), "join "+code+" --name Cy", `too late to enter`)
	bob.Expect(`Waiting for Ann`)
	ann.Type("a1\nb1\nc1\n")
	bob.Type("/undo\na2\nb2\n")
	bob.Expect(`no takebacks(?s:.*)Ann wins with a line(?s:.*)Your turn, Bob`)
	bob.Type("/withdraw\n")
	ann.Expect(`(?s)Ann wins: the opponent left.*The tournament is over\. 1st Ann, with 2 points\. 2nd Bob, with 0 points\.\nYou came 1st of 2`)
	ann.Type("/menu\n")
	ann.Expect(`Menu\.`)

	commandPrints(t, s.Address, rig.Keyed("ann"), "history", `(?s)Bob +won.*Latest tournaments:.*`+code+` .* Friday cup \(league, Classic\) +1st of 2`)
	commandPrints(t, s.Address, rig.Keyed("ann"), "history --json", `"tournament":"`+code+`"`)
	commandPrints(t, s.Address, rig.Keyed("ann"), "tournament history --json", `"type":"placing","code":"`+code+`".*"rank":1,"entrants":2,"points":2`)
	commandPrints(t, s.Address, rig.Keyed("cy"), "profile Ann", `private .* A tournament \(league, Classic\) +1st of 2`)
	commandPrints(t, s.Address, rig.Keyed("cy"), "tournament show "+code, `Over, after 2 games(?s:.*)2 +Bob +0 +0 won, 0 drawn, 2 lost +withdrawn`)
	commandPrints(t, s.Address, rig.Keyed("cy"), "tournament games "+code, `1 +Ann v Bob +1-0 +\w+\n2 +Bob v Ann +0-1`)
}

func TestBadTournamentOptionsGetTheirCause(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for options, cause := range map[string]string{
		"":                                `Name one of these commands: new, list, show, games, history`,
		"new --format swiss":              `not a format`,
		"new --minutes 5":                 `Only an arena lasts a set time`,
		"new --format arena --minutes 0":  `from 1 to 720 minutes`,
		"new --format arena --minutes -3": `from 1 to 720 minutes`,
		"new --format arena --minutes 9007199254740993": `from 1 to 720 minutes`,
		"new --format arena --clock 2d":                 `too short for a clock in days`,
		"new --starts-in soon":                          `not a length of time`,
		"new --starts-in 8d":                            `within the next 7 days`,
		"new --best-of 3":                               `does not apply to tournament new`,
		fmt.Sprintf("new --title %041d", 0):             `at most 40 characters`,
		"show NOSUCH":                                   `No tournament has the code`,
	} {
		commandRefused(t, s.Address, rig.Keyed("new"), "tournament "+options, cause)
	}
	commandPrints(t, s.Address, rig.Keyed("new"), "whoami", `nothing is stored`)
}

func TestEntrantWithoutASeatGetsIntoAFullServer(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.MaxSessions = 16 })
	ann := rig.Open(t, s.Address, rig.Keyed("ann"), "tournament new --json")
	code := nextTournament(t, ann, `"status":"open"`).Code
	printedBy(t, s.Address, rig.Keyed("bob"), "join --json "+code, "")
	ann.Type("/start\n")
	nextTournament(t, ann, `"status":"running"`)
	crowd(t, s, func(i int) rig.Login { return rig.Keyed(fmt.Sprint("idler", i)) })
	nextJSON(t, rig.Open(t, s.Address, rig.Keyed("bob"), "--json"), `"type":"state"|"moves":\[\]`)
}

func TestProjectorIsNotIdleWhileATournamentRuns(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Idle, c.Timeouts.Keepalive = 3*time.Second, time.Second })
	projector := rig.Open(t, s.Address, rig.Keyed("ann"), "tournament new --format arena --starts-in 1ms --no-play --json")
	nextTournament(t, projector, `"status":"running"`)
	for range 2 {
		endedWith(t, rig.Open(t, s.Address, rig.Keyed("bob"), "menu --json"), "without a key press")
	}
	projector.Type("/cancel\n")
	nextTournament(t, projector, `"cancelled":true`)
}

func TestAGameTakesNoLineMeantForTheBoardThatItReplaced(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		medium             medium
		lines, shown, late string
	}{
		"puzzle":             {onLines, "/puzzle --game classic\n", `to win in`, "b2"},
		"analysis":           {onLines, "/analyse\n", `Analysis of Classic`, "b2"},
		"record":             {onLines, "/analyse\n(;GM[4]\n", `Analysis of Classic`, "b2"},
		"computer":           {onLines, "/bot --first me\n", `Your turn`, "b2"},
		"resignation":        {onLines, "/bot --first me\n", `Your turn`, "/resign"},
		"chat, then a move":  {onLines, "/local\n", `Your turn`, "/say hm\nb2"},
		"puzzle in JSON":     {onJSON, "/puzzle --game classic\n", `"win_in"`, "b2"},
		"computer in JSON":   {onJSON, "/bot --first me\n", `"status":"playing"`, "b2"},
		"off-board, in JSON": {onJSON, "/bot --game gomoku --first me\n", `"status":"playing"`, "h8"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := rig.Serve(t).Address
			ann := rig.Open(t, address, rig.Keyed("ann"), "tournament new --starts-in 1h --name Ann")
			bob := contest(t, address, "Bob", c.medium, "join "+ann.Expect(`code (\w+)\.`)[1])
			bob.Expect(`You have entered`)
			bob.Type(c.lines)
			bob.Expect(c.shown)
			ann.Type("/start\n")
			ann.Expect(`Your turn, Ann`)
			ann.Type("a1\n")
			bob.sees(inWords(`(?s)Ann is X.*Your turn, Bob`, `"moves":\["a1"\]`))
			bob.Type(c.late + "\nc3\n")
			bob.sees(refusalSight(`Enter your move again`, "stale"))
			ann.Expect(`Bob plays c3`)
		})
	}
}

func TestProgramWhoseMoveWasTakenForAnOldOneIsAskedAgain(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	printedBy(t, address, rig.Keyed("Bob"), "name Bob", "")
	ann := contest(t, address, "Ann", onJSON, "challenge Bob --first me")
	code := ann.roomCode()
	ann.Type("/puzzle --game classic\n")
	ann.Expect(`"win_in"`)
	bob := contest(t, address, "Bob", onJSON, "puzzle")
	bob.Type("/join " + code + "\n") // which he has asked for
	ann.Expect(`"kind":"started"`)
	ann.Type("b2\n")
	ann.Expect(`"code":"stale".*\n.*"type":"state".*"moves":\[\]`)
	finish(ann, bob, "1 4 2 5 3", annsLine)
}

func TestTournamentsPageShowsAQRCodeUntilItsFirstGame(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	ann := contest(t, s.Address, "Ann", onScreen, "tournament new")
	code := ann.See(`(?s)p for a QR code.*#join-(\w+)`)[1]
	ann.Type("p")
	const corners = `(?s) ▄▄▄▄▄ [ ▄]+ ▄▄▄▄▄\s.* ▄▄▄▄▄▄▄ .*` // the rest of a code is in its cells' backgrounds
	ann.See(corners + "#join-" + code)
	contest(t, s.Address, "Bob", onJSON, "join "+code).Expect(`"entrants":2`)
	printedBy(t, s.Address, rig.Keyed("Ann"), "watch "+code, "/start\n")
	ann.See("Your turn")
	projector := contest(t, s.Address, "Fay", onScreen, "watch "+code)
	projector.See("Standings")
	projector.Type("p")
	projector.See(corners + "#watch-" + code)
}

func TestDroppedGuestEntrantReturnsByWhatTheirScreenShows(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	ann := rig.Open(t, address, rig.Keyed("ann"), "tournament new --format arena --starts-in 1ms --no-play --json")
	invite := rig.Login{}.As("join-" + nextTournament(t, ann, `"status":"running"`).Code)
	gus := rig.Open(t, address, invite.Screen(), "--name Gus")
	wayBack := gus.See(`Your way back: .* (resume-\w+)@`)[1]
	gus.Drop()
	commandRefused(t, address, invite, "--name Gus", "If that is you, use the resume command")
	rig.Open(t, address, rig.Login{}.As(wayBack), "--json").Expect(`"entrants":1,.*"you":\{"rank":1,"name":"Gus"`)
}

func TestPrivateTournamentsCodeReachesOnlyThoseWhoHaveIt(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t).Address
	ann := contest(t, address, "Ann", onJSON, "tournament new")
	code := nextTournament(t, ann.Session, `"status":"open"`).Code
	bob := contest(t, address, "Bob", onJSON, "join "+code)
	nextTournament(t, ann.Session, `"entrants":2`)
	ann.Type("/start\n")
	game := ann.Expect(`"room":"(\w+)","id":"(\w+)".*"tournament":"` + code)
	follower := contest(t, address, "Fay", onJSON, "watch "+code)
	follower.Type("/watch " + game[1] + "\n")
	follower.Expect(`"type":"state".*"tournament":"` + code)
	var spectators []*contestant
	for i, m := range []medium{onScreen, onLines, onJSON} {
		spectator := contest(t, address, fmt.Sprint("Fan", i), m, "watch "+game[1])
		spectator.sees(inWords("Ann", "Ann"))
		spectator.enters("c", "/invite")
		spectator.sees(inWords("watch-"+game[1], "watch-"+game[1]))
		spectators = append(spectators, spectator)
	}
	ann.Type("b2\n")
	bob.Expect(`"moves":\["b2"\]`)
	bob.Type("a1\n/withdraw\n")
	nextTournament(t, ann.Session, `"status":"over"`)

	shown := map[string]string{}
	for _, spectator := range spectators {
		spectator.sees(winSight("Ann", 0, "", "abandoned"))
		shown[string(spectator.medium)] = spectator.Stdout()
	}
	for _, report := range []string{"replay " + game[2], "replay --positions " + game[2], "profile Ann", "who", "rooms", "tournament list"} {
		shown[report] = printedBy(t, address, rig.Keyed("Fan0"), report, "") + printedBy(t, address, rig.Keyed("Fan0"), report+" --json", "")
	}
	for where, text := range shown {
		if strings.Contains(text, code) {
			t.Errorf("%s shows the code: %s", where, text)
		}
	}
}

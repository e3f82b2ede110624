package test

import (
	"database/sql"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

// ratedWin plays a rated game in which the second player errs at once, and returns the names and its id.
func ratedWin(t *testing.T, address string) (winner, loser, id string) {
	t.Helper()
	first := contest(t, address, "Ann", onLines, "new")
	second := contest(t, address, "Bob", onLines, "join "+first.roomCode())
	if second.onMove() {
		first, second = second, first
	}
	finish(first, second, "b2 b1 a1 c3 a2 c2 a3", winSight(first.name, 0, "", "line"))
	id = first.Expect(`Game id (\w+)`)[1]
	mustPrint(t, first.Stdout(), first.name+` is now provisionally rated \d+, up \d+`, second.name+` is now provisionally rated \d+, down \d+`)
	return first.name, second.name, id
}

func TestARatedGameReachesEveryReport(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	winner, loser, id := ratedWin(t, s.Address)
	for _, report := range []struct {
		login   rig.Login
		command string
		want    []string
	}{
		{rig.Login{}, "leaderboard", []string{`1 +` + winner + ` +1662 +1 +provisional`, `2 +` + loser + ` +1338 +1 +provisional`}},
		{rig.Login{}, "leaderboard --json", []string{`^\{"type":"rating","rank":1,"name":"` + winner + `","game":"classic","rating":1662,"provisional":true,"games":1\}\n.*1338.*\n$`}},
		{rig.Login{}, "leaderboard --game gomoku --json", []string{`^$`}},
		{rig.Login{}, "leaderboard --page 2", []string{`no page 2`}},
		{rig.Keyed(loser), "history", []string{id + `.*Classic +` + winner + ` +lost -162 +0 won, 0 drawn, 1 lost`}},
		{rig.Keyed(winner), "history --json", []string{`^\{"type":"game","id":"` + id + `".*"rating_change":162.*"you":0,"head_to_head":\{"wins":1,"draws":0,"losses":0\}\}\n$`}},
		{rig.Keyed("Cat"), "history --json", []string{`^$`}},
		{rig.Keyed(winner), "whoami", []string{`You are ` + winner, `rated 1662, after 1 game\.`}},
		{rig.Login{}, "replay " + strings.ToLower(id), []string{
			`Move 2: ` + loser + ` plays b1\. A blunder: better was [ac][13]\. This let X .*force a win in 3`, `3 X \. O`, winner + ` wins`, `Review \(exact\): move 2, b1 by ` + loser + `, turned a draw into a loss`,
		}},
		{rig.Login{}, "replay " + id + " --json", []string{
			`"moves":\["b2","b1","a1","c3","a2","c2","a3"\],"winner":0,"reason":"line"`, `"review":\{"exact":true,"mistake":1,"better":"[ac][13]"`,
		}},
	} {
		mustPrint(t, printedBy(t, s.Address, report.login, report.command, ""), report.want...)
	}
}

func TestARunningGameHasNoReplayHintOrReview(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, _, _ := duel(t, s.Address, [2]medium{onJSON, onJSON}, "")
	ann.Type("/hint\n/review\n/board\n")
	ann.Expect(`"code":"not_now".*\n.*"code":"not_now".*\n`)
	_, stderr, _ := rig.Run(t, s.Address, rig.Keyed("Ann"), "replay "+nextJSON(t, ann.Session, "state").ID, "")
	mustPrint(t, stderr, "No finished game")
}

func TestALongReplayIsPaged(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	var moves string
	for _, column := range "abcdefghijk" {
		moves += string(column) + "1\n" + string(column) + "9\n"
	}
	played := printedBy(t, s.Address, rig.Login{}, "local --size 12x12 --line 11 --json", moves)
	id := jsonLines[jsonLine](t, played)[0].ID
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "replay "+id+" --page 2", ""), `^.*\nMove 21: .* plays k1`, "wins with a line", `Review \(an estimate\)`)
}

func TestNameLinkAndForget(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	_, _, id := ratedWin(t, s.Address)
	ann, laptop := rig.Keyed("Ann"), rig.Keyed("laptop")
	refused := func(login rig.Login, command, why string) {
		t.Helper()
		_, stderr, status := rig.Run(t, s.Address, login, command, "")
		if status == 0 || !strings.Contains(stderr, why) {
			t.Errorf("%s: status %d, %q", command, status, stderr)
		}
	}
	refused(ann, "name bob", "belongs to another")
	printedBy(t, s.Address, ann, "name Ann O'Brien", "")
	mustPrint(t, printedBy(t, s.Address, ann, "local --name Once --first me", "/resign\n"), "Once is X")

	link := regexp.MustCompile(`link \w+\n`).FindString(printedBy(t, s.Address, ann, "link", ""))
	refused(rig.Login{}, link, "without an SSH key")
	printedBy(t, s.Address, laptop, link, "")
	refused(rig.Keyed("third"), link, "used or expired")
	mustPrint(t, printedBy(t, s.Address, laptop, "whoami", ""), `You are Ann O'Brien\.`, "after 1 game")

	printedBy(t, s.Address, laptop, "forget", "")
	mustPrint(t, printedBy(t, s.Address, ann, "whoami --json", ""), `"name":null`)
	for _, command := range []string{"leaderboard", "history", "replay " + id} {
		if output := printedBy(t, s.Address, rig.Keyed("Bob"), command, ""); strings.Contains(output, "Ann") || !strings.Contains(output, "Bob") && command != "history" {
			t.Errorf("%s, after Ann was erased:\n%s", command, output)
		}
	}
}

func TestMerelyConnectingStoresNothing(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	db, err := sql.Open("sqlite", filepath.Join(s.Data, store.File))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	code := contest(t, s.Address, "Ann", onJSON, "new").roomCode()
	stored := func() (rows int) {
		if err := db.QueryRow(`SELECT (SELECT count(*) FROM players) + (SELECT count(*) FROM player_keys) + (SELECT count(*) FROM rooms)`).Scan(&rows); err != nil {
			t.Fatal(err)
		}
		return rows
	}
	before := stored()
	for _, command := range []string{"", "--json", "--name Tic", "whoami", "rooms", "history", "leaderboard", "help", "watch " + code, "join AAAAAAAA", "classic toss"} {
		rig.Run(t, s.Address, rig.Keyed("new"), command, "")
	}
	screen := rig.Open(t, s.Address, rig.Keyed("new").Screen(), "")
	screen.See("Name")
	screen.Type("\x03")
	screen.Wait()
	if after := stored(); after != before {
		t.Errorf("%d rows became %d", before, after)
	}
	if printedBy(t, s.Address, rig.Keyed("new"), "name Tic", ""); stored() == before {
		t.Error("choosing a name stored nothing")
	}
}

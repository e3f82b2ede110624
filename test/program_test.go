package test

import (
	"testing"

	"tictacssh/test/rig"
)

func TestAProgramIsLabelledAndRankedApartForGood(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	winner, loser, id := ratedWin(t, s.Address)
	program, person := rig.Keyed(winner), rig.Keyed(loser)
	commandRefused(t, s.Address, rig.Login{}, "set bot on", "guest")
	commandRefused(t, s.Address, program, "set bot maybe", "on, off")
	commandPrints(t, s.Address, program, "set bot off", "not marked")
	commandPrints(t, s.Address, program, "set bot on", "for good")
	commandRefused(t, s.Address, program, "set bot off", "for good")
	commandRefused(t, s.Address, person, "name Cat (B0T)", "keeps names")
	commandPrints(t, s.Address, program, "set ascii on", "now on")
	contest(t, s.Address, winner, onJSON, "new --public --game gomoku").roomCode()
	s.Stop()
	s = rig.ServeFrom(t, s.Data)

	label, field := winner+` \(bot\)`, `"name":"`+winner+`"[^{}]*"bot":true`
	for _, command := range []string{"leaderboard --bots", "history", "replay " + id, "rooms"} {
		commandPrints(t, s.Address, person, command, label)
		commandPrints(t, s.Address, person, command+" --json", field)
	}
	commandPrints(t, s.Address, program, "whoami", "You are "+label)
	commandPrints(t, s.Address, program, "whoami --json", field)
	commandPrints(t, s.Address, person, "leaderboard", `^Leaderboard: Classic\nRank.*\n1 +`+loser+` .*\n$`)
	commandPrints(t, s.Address, person, "leaderboard --bots", `^Leaderboard of programs: Classic\nRank.*\n1 +`+label+` .*\n$`)
	wantNoMatch(t, printedBy(t, s.Address, person, "whoami --json", ""), `"bot"`)
}

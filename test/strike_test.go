package test

import (
	"testing"

	"tictacssh/test/rig"
)

func TestAnAdministratorStrikesRatings(t *testing.T) {
	t.Parallel()
	address := rig.Serve(t, withAdministrator(t)).Address
	winner, loser, id := ratedWin(t, address)
	commandRefused(t, address, rig.Keyed(loser), "admin strike "+winner, "admin-keys")
	commandRefused(t, address, administrator, "admin strike Nobody", `No player is named "Nobody"`)
	commandPrints(t, address, rig.Login{}, "leaderboard", `1 +`+winner)

	commandPrints(t, address, administrator, "admin strike "+winner, "Struck 1 rating of "+winner)
	commandPrints(t, address, rig.Login{}, "leaderboard --json", `^.*"rank":1,"name":"`+loser+`".*"rating":1338.*\n$`)
	commandPrints(t, address, rig.Keyed(winner), "whoami --json", `"ratings":\[\]`)
	commandPrints(t, address, rig.Keyed(winner), "history", id)
}

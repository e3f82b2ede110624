package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestAProfileHasRatingsResultsAndYourScore(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	winner, loser, _ := ratedWin(t, s.Address)
	viewer := rig.Keyed(loser)
	printedBy(t, s.Address, rig.Keyed(winner), "local", "a1\na2\nb1\nb2\nc1\n")
	printedBy(t, s.Address, rig.Keyed(winner), "bot easy --size 5x5 --line 4 --first me", "a1\n")
	printedBy(t, s.Address, rig.Keyed(winner), "", "/resign\n")

	words := `^Profile of ` + winner + `\.\nClassic: 1 won, 0 drawn, 0 lost\.\n` +
		`  Now provisionally rated 1662\. From 1500 to 1662 in the last 1 rated game; lowest 1500, highest 1662\.\n`
	rest := `Custom boards: 0 won, 0 drawn, 1 lost\.\n`
	yours := `Your score against ` + winner + `: 0 won, 0 drawn, 1 lost\.\n$`
	commandPrints(t, s.Address, viewer, "profile "+strings.ToUpper(winner), words+`  ▁█\n`+rest+yours)
	commandPrints(t, s.Address, viewer, "profile --ascii "+winner, words+`  _\^\n`+rest+yours)
	commandPrints(t, s.Address, viewer.As("plain"), "profile "+winner, words+rest+yours)
	commandPrints(t, s.Address, rig.Login{}, "profile --plain "+winner, words+rest+`$`)
	commandPrints(t, s.Address, rig.Keyed(winner), "profile --plain", words+rest+`$`)
	mustPrint(t, printedBy(t, s.Address, rig.Keyed(winner), "menu --name Other", "profile\n"), `Profile of `+winner, `1662\.\nCustom`)
	commandPrints(t, s.Address, viewer, "profile --json "+winner, `^\{"type":"profile","name":"`+winner+`",`+
		`"ratings":\[\{[^}]*"game":"classic","rating":1662,"provisional":true,"games":1,"course":\[1500,1662\]\}\],`+
		`"results":\[\{"game":"classic","wins":1,"draws":0,"losses":0\},\{"game":"custom","wins":0,"draws":0,"losses":1\}\],`+
		`"head_to_head":\{"wins":0,"draws":0,"losses":1\}\}\n$`)

	commandPrints(t, s.Address, rig.Keyed("Cat"), "name Cat", "Cat")
	commandPrints(t, s.Address, rig.Keyed("Cat"), "set bot on", "for good")
	commandPrints(t, s.Address, viewer, "profile cat", `Profile of Cat \(bot\)\.\nNo finished game`)
	commandPrints(t, s.Address, viewer, "profile cat --json", `"bot":true,"ratings":\[\],"results":\[\]`)
	archive := s.Lobby.Archive
	first, _ := archive.Player(winner)
	for name, want := range map[string]bool{loser: true, "Cat": false, winner: false} {
		other, _ := archive.Player(name)
		if got, err := archive.HavePlayed(first.ID, other.ID); got != want || err != nil {
			t.Errorf("has played %s: %t, %v", name, got, err)
		}
	}

	commandPrints(t, s.Address, rig.Keyed(winner), "forget", "erased")
	commandRefused(t, s.Address, viewer, "profile "+winner, `No player is named "`+winner)
	commandRefused(t, s.Address, rig.Login{}, "profile", "You have no profile")
}

func TestStoredLookalikesHaveTheirOwnProfiles(t *testing.T) {
	t.Parallel()
	address := serveFormat1(t).Address
	for typed, name := range map[string]string{"Bill": "Bill", "BILL": "Bill", "BiII": "BiII", "biii": "BiII", "oliver": "Oliver", "0LIVER": "0liver"} {
		commandPrints(t, address, rig.Login{}, "profile "+typed, "Profile of "+name)
	}
}

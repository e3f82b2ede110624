package test

import (
	"os"
	"testing"

	"tictacssh/test/rig"
)

func TestChallengeReachesAPlayerInAnotherGame(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	bob := contest(t, s.Address, "Bob", onLines, "local --first me")
	bob.Expect("Your turn")
	ann := contest(t, s.Address, "Ann", onJSON, "challenge bOB --game vanish --first me")
	code := ann.Expect(`"room":"(\w+)".*"for":"Bob"`)[1]
	bob.Expect(`Ann challenges you to Vanish. Type /join ` + code)
	commandRefused(t, s.Address, rig.Keyed("Cat"), "join "+code+" --name Cat", "That challenge is for Bob")

	bob.Type("/join NOSUCH\nb2\n/join " + code + "\n")
	bob.Expect(`(?s)No room has the code.*Bob plays b2.*Ann starts`)
	ann.Expect(`"kind":"joined"`)
	finish(ann, bob, "1 4 2 5 3", annsLine)
}

func TestChallengeOutlastsAKillAndIsDeclined(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	process := serveBinaryFrom(t, data)
	printedBy(t, process.Address, rig.Keyed("Bob"), "name Bob", "")
	code := contest(t, process.Address, "Ann", onJSON, "challenge Bob --clock 3d --best-of 3").roomCode()
	_ = process.Stop(os.Kill)

	address := serveBinaryFrom(t, data).Address
	mustPrint(t, printedBy(t, address, rig.Keyed("Bob"), "games --json", ""),
		`^\{"type":"challenge","room":"`+code+`","game":"classic","opponent":"Ann","incoming":true,"deadline":"[-\d]+T[:\d]+Z","best_of":3,.*"clock":"3d"`)
	mustPrint(t, printedBy(t, address, rig.Keyed("Bob"), "", ""), `Challenge: Ann, Classic, 3d, best of 3, 1 day left. Type: join `+code)
	ann := rig.Open(t, address, rig.Keyed("Ann"), "menu --json")
	ann.Type("games\n")
	ann.Expect(`"incoming":false`)
	bob := rig.Open(t, address, rig.Keyed("Bob"), "--json")
	bob.Expect(`\{"type":"event","kind":"challenge","room":"` + code + `","text":"Ann challenges you to Classic, 3d, best of 3."`)
	bob.Type("decline " + code + "\n")
	ann.Expect(`"kind":"declined","room":"` + code)
	commandRefused(t, address, rig.Keyed("Bob"), "join "+code, "No room has the code")
}

func TestRefusedChallengesNameTheirCauseAndChangeNothing(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		printedBy(t, s.Address, rig.Keyed(name), "name "+name, "")
	}
	gus := rig.Open(t, s.Address, rig.Login{}, "menu --name Gus")
	gus.Expect("Menu")
	printedBy(t, s.Address, rig.Keyed("Ann"), "challenge gus", "")
	gus.Expect("Ann challenges you")
	gus.Type("quit\n")
	gus.Wait()
	printedBy(t, s.Address, rig.Keyed("Ann"), "challenge Bob", "")
	commandRefused(t, s.Address, rig.Keyed("Ann"), "challenge Bob", "already challenged Bob")
	printedBy(t, s.Address, rig.Keyed("Bob"), "block ann", "")
	printedBy(t, s.Address, rig.Keyed("Cat"), "set known-only on", "")
	for name, cause := range map[string]string{
		"Nobody": `No player is named "Nobody"`, "ANN": "Ann is you", "Gus": "no guest of that name is here now",
		"Bob": "^Bob is not taking challenges just now", "Cat": "^Cat is not taking challenges just now",
	} {
		commandRefused(t, s.Address, rig.Keyed("Ann"), "challenge "+name, cause)
	}
	if rooms := s.Lobby.Stats().Rooms; rooms != 0 {
		t.Errorf("%d rooms are open", rooms)
	}
	commandPrints(t, s.Address, rig.Keyed("Bob"), "block", "You have blocked Ann")
	commandPrints(t, s.Address, rig.Keyed("Bob"), "unblock ANN", "no longer blocked")
	commandPrints(t, s.Address, rig.Keyed("Ann"), "challenge Bob", "You have challenged Bob")
}

func TestAMoveElsewhereIsToldAndOneLineGoesThere(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, code := duel(t, s.Address, [2]medium{onLines, onJSON}, "--clock 3d")
	bob.Type("/menu\nlocal\n")
	ann.Expect("Bob is away")
	ann.moves("5")
	ann.Expect("This move is due in 3 days")
	bob.Expect(`\{"type":"event","kind":"your_turn","room":"` + code + `","text":"It is your move against Ann."`)
	bob.Drop()
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "games --json", ""), `"room":"`+code+`","game":"classic","opponent":"Ann","your_turn":true,"deadline":`)
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "bot --first me", "/resume "+code+"\na1\n"), "Computer", "It is your move against Ann. To go there, type: /resume "+code, "Bob plays a1")
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("Bob"), "resume "+code+" --json", ""), `"board":\["O\.\.","\.X\.","\.\.\."\]`)
}

func TestAMatchIsPlayedToItsWinnerAndAnotherGameIsProposed(t *testing.T) {
	t.Parallel()
	ann, bob, _ := duel(t, rig.Serve(t).Address, [2]medium{onLines, onJSON}, "--best-of 3")
	finish(ann, bob, "1 4 2 5 3", annsLine)
	ann.Expect(`You win\.\nScore: Ann 1, Bob 0, drawn 0.*\nThe next game`)
	bob.Expect(`"kind":"started"`)
	ann.awaitsTurn(false)
	alternate(bob, ann, "9 1 8 2 4")
	ann.moves("3")
	ann.Expect(`Score: Ann 2, Bob 0, drawn 0.*\nThe match goes to Ann`)
	bob.Expect(`"match":\{"best_of":3,"over":true,"winner":1\}`)

	bob.Type("/rematch --game gomoku\n")
	ann.Expect("Bob offers a rematch at Gomoku, best of 3")
	ann.Type("/rematch --game ultimate --clock 3+2 --best-of 1\n")
	bob.Expect(`"offer":\{"kind":"rematch","by":1,"text":"[^"]+","game":"ultimate",.*"clock":"3\+2"\}`)
	bob.Type("/accept\n")
	ann.Expect(`Ultimate, 3\+2\. Ann is X`)
}

func TestSeekersSeeEachOtherAndProgramsWaitApart(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	printedBy(t, s.Address, rig.Keyed("Dice"), "name Dice", "")
	printedBy(t, s.Address, rig.Keyed("Dice"), "set bot on", "")
	dice := contest(t, s.Address, "Dice", onJSON, "quick")
	code := dice.roomCode()
	ann := contest(t, s.Address, "Ann", onLines, "quick")
	ann.Expect(`Dice \(bot\) is waiting for Classic, 1\+2. To take it, type: /join ` + code)
	bob := contest(t, s.Address, "Bob", onJSON, "quick --game gomoku")
	bobs := bob.roomCode()
	ann.Expect(`Bob is waiting for Gomoku`)
	rig.Open(t, s.Address, rig.Keyed("Cat"), "menu --name Cat").Expect("Menu")
	commandPrints(t, s.Address, rig.Login{}, "who", `Cat +free\nBob +waiting for Gomoku.*\nAnn +waiting.*\nDice \(bot\) +waiting`)

	dice.Type("join " + bobs + "\n")
	dice.Expect(`"code":"forbidden"`)
	ann.Type("/join " + code + "\n")
	ann.Expect(`Dice \(bot\) is [XO]`)
}

func TestAPersonsMenuRemembersTheirLastGame(t *testing.T) {
	t.Parallel()
	address, person := rig.Serve(t).Address, rig.Keyed("Ann").Screen().As("plain")
	printedBy(t, address, person, "bot 4 --game vanish --clock 5+3 --name Ann", "/resign\r/quit\r")
	mustPrint(t, printedBy(t, address, person, "menu", "2\r/resign\r/quit\r"), `Vanish, 5\+3.*Computer \(level 4\)`)
	mustPrint(t, printedBy(t, address, rig.Keyed("Ann"), "menu", "2\n"), `Classic\..*Computer \(medium\)`)
}

func TestSwap2IsPlayedFromItsLegalMoves(t *testing.T) {
	t.Parallel()
	ann, bob, _ := duel(t, rig.Serve(t).Address, [2]medium{onJSON, onJSON}, "--game swap2")
	ann.Type("e8\na1\nf8\n")
	bob.Expect(`"turn":1,.*"moves":\["e8","a1","f8"\],"legal":\[.*"swap","add"\]`)
	bob.Type("swap\n")
	ann.Expect(`"turn":0,"players":\[\{"name":"Ann","mark":"O".*"mark":"X".*"swap"\]`)
	for i, cell := range []string{"a3", "g8", "a5", "i8", "a7", "j8", "a9", "h8", "a11"} {
		[]*contestant{ann, bob}[i%2].Type(cell + "\n")
		[]*contestant{bob, ann}[i%2].Expect(`"status":"playing".*"` + cell + `"\],"legal"`)
	}
}

package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"tictacssh/test/rig"
)

func TestTournamentIsEnteredPlayedAndFollowed(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "tournament new --json --name Tic --clock 5+0 --title '<i>Friday</i> cup'")
	invite := host.Expect(`"link":"(\S+?#join-(\w+))"`)
	b, projector := newTab(t, invite[1]), newTab(t, s.Page+"#watch-"+invite[2])
	b.see(`(?s)<i>Friday</i> cup.*1 player`)
	b.inspect("tournament-open")
	b.fill("name", "Tac")
	b.tap("Enter")
	b.see("You have entered")
	b.see("Others enter with this link")
	projector.see(`2 players\s+T[ia]c\s+T[ia]c`) // with no ranks or points yet
	b.fill("text", "ready\r")
	projector.see("Tac: ready")

	host.Type("/start\n")
	for round := range 2 {
		game := nextState(t, host, after(0))
		if round == 0 {
			b.see("turn")
			b.do(chromedp.Reload())
			projector.tap("T") // Tic v Tac, or the other way round
			projector.see("'s turn")
			projector.tap("Back to the standings")
		}
		for played, move := range []string{"a1", "b1"} {
			if played == game.You {
				host.Type(move + "\n")
			} else {
				b.tap(move)
			}
			nextState(t, host, after(played+1))
		}
		host.Type("/resign\n")
	}
	b.see(`(?s)You came 1st of 2.*Tac\s+2-0-0\s+2`)
	projector.see(`(?s)Over, after 2 games.*Tac\s+2-0-0\s+2.*Tic`)
	projector.await(`document.querySelector(".podium").innerText`, `^Tac\s+1st\s+Tic\s+2nd\s+3rd$`)
	projector.await(`[...document.querySelectorAll(".podium li")].sort((a, b) => a.offsetLeft - b.offsetLeft).map(step => step.lastChild.textContent)`, "^2nd,1st,3rd$")
	projector.inspect("tournament-over")
}

func TestKnockoutGameShowsHowItsTieStands(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "tournament new --json --name Tic --format knockout --clock 5+0")
	b := newTab(t, host.Expect(`"link":"(\S+?#join-\w+)"`)[1])
	b.fill("name", "Tac\r")
	b.see("Tic will start it")
	host.Type("/start\n")
	for round, wanted := range []string{`Final, game 1 of 2.*Score 0 - 0`, `Final, game 2 of 2.*Score (1 - 0|0 - 1)`} {
		game := nextState(t, host, after(0))
		b.see("(?s)" + wanted)
		b.inspect(fmt.Sprint("knockout-game-", round+1))
		for played, move := range []string{"a1", "b1"} {
			if played == game.You {
				host.Type(move + "\n")
			} else {
				b.tap(move)
			}
			nextState(t, host, after(played+1))
		}
		host.Type("/resign\n")
	}
	b.see(`(?s)You came 1st of 2\..*Final\n`)
	b.await(`document.querySelector("[role=log]").textContent`, "^$") // of who joined each game
}

func TestStandingsAndBracketFitAProjector(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	for format, entrants := range map[string]int{"league": 24, "knockout": 7} {
		host := rig.Open(t, s.Address, rig.Keyed(format), "tournament new --json --name Miss --no-play --title Class 4B --format "+format)
		code := host.Expect(`"code":"(\w+)"`)[1]
		for i := range entrants {
			rig.Open(t, s.Address, rig.Login{}, fmt.Sprintf("join %s --json --name Pupil%d", code, i)).Expect(`"you":\{`)
		}
		host.Type("/start\n")
		projector := newTab(t, s.Page+"#watch-"+code)
		projector.see("Watch a game")
		projector.inspect("tournament-" + format)
		projector.resize(desktop, "dark")
		projector.await(`document.querySelector(".bracket, .standings").getBoundingClientRect().bottom <= innerHeight`, "true")
		host.Type("/cancel\n/menu\nforget\n")
		host.Wait()
	}
}

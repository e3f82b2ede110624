package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tictacssh/test/rig"
)

func TestReviewStepsThroughAFinishedGame(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	players := rig.Open(t, s.Address, rig.Keyed("Tic"), "local --json --name Tic --first me")
	players.Type("a1\nb1\nb2\nc1\nc3\n")
	b := newTab(t, s.Page+"#replay-"+nextState(t, players, `"over"`).ID)
	b.see("Tic wins with a line")
	b.seeCells("winning", "a1 b2 c3")
	b.await(`[...document.querySelectorAll(".ruler")].map(ruler => ruler.textContent)`, "^abc,123$")
	b.tap("The mistake")
	b.see(`(?s)Move 2: b1.*The line: b1 `)
	b.await(`scrollTo(0, 0), document.querySelector(".verdict").getBoundingClientRect().bottom <= innerHeight`, "true")
	b.tap("Start")
	b.seeBoard("...", "...", "...")
	b.tap("Next move")
	b.seeBoard("X..", "...", "...")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.seeBoard("XO.", "...", "...")
	b.see(`(?s)Move 2: b1.*[Bb]etter.*b1\?\?`)
	b.seeCells("suggested", "b2")
	b.await(`document.querySelector(".graph").ariaLabel`, "Chances for Tic: 100%")
	b.inspect("review")
}

package tui

import (
	"fmt"
	"slices"

	"tictacssh/engine"
)

// choiceKeys make the choices of swap2's opening.
var choiceKeys = map[engine.Move]*binding{engine.Swap: keySwap, engine.Add: keyAdd}

// longestOpening is five stones, with a choice before and after the last two.
const longestOpening = 7

func (r *roomScreen) hasOpening() bool {
	_, has := r.view.Position.(engine.Opening)
	return has
}

func (r *roomScreen) inOpening() bool {
	return r.hasOpening() && r.view.Playing() && len(r.view.Moves) <= longestOpening
}

// offers reports whether the viewer can make a choice now.
func (r *roomScreen) offers(choice engine.Move) bool {
	return r.inOpening() && r.view.YourTurn() && slices.Contains(r.view.Position.Legal(), choice)
}

// guide explains the present step of the opening, if there is one: in a row of a narrow window, and at length.
func (r *roomScreen) guide() (brief, full string) {
	if !r.inOpening() {
		return "", ""
	}
	view, marks, made := &r.view, r.view.Marks(), len(r.view.Moves)
	first, second, next := marks[engine.First], marks[engine.Second], marks[view.Position.Turn()]
	actor, added := view.Players[view.ToAct()].Name, slices.Contains(view.Moves, engine.Add)
	switch {
	case made > 0 && view.Moves[made-1] == engine.Swap:
		brief = view.Players[view.ToAct().Other()].Name + " swaps, and plays " + first + "."
		return brief, brief + " " + actor + " plays " + second + ", and moves next."
	case r.offers(engine.Swap):
		full = fmt.Sprintf("Choose a side. Play a stone to keep %s, or press %s to take the %s stones.", second, keySwap.name(), first)
		if r.offers(engine.Add) {
			return "Choose: play as " + second + ", swap, or add two.", full + " Or press " + keyAdd.name() + " to add two, and let your opponent choose."
		}
		return "Choose: play as " + second + ", or swap to " + first + ".", full
	case slices.Contains(view.Position.Legal(), engine.Swap):
		return actor + " chooses a side.", actor + " now chooses which side to play."
	case made >= 3 && !added || made > 5:
		return "", ""
	}
	stone, stones, task := made+1, 3, "three stones"
	if added {
		stone, stones, task = made, 5, "two more stones"
	}
	if !view.YourTurn() {
		return fmt.Sprintf("%s places stone %d of %d.", actor, stone, stones), actor + " places " + task + ". The other player then chooses a side."
	}
	return fmt.Sprintf("Place stone %d of %d: %s.", stone, stones, next),
		"You place " + task + ", for both sides. Your opponent then chooses a side, so keep it even."
}

package bot

import (
	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

// Feat is what a move does that a player can see on the board. The values are stored, and "" is nothing to speak of.
type Feat string

// The feats. Fours and threes are for five in a row; with any other line, a four is a Threat and two are a Fork.
const (
	Finish     Feat = "finish"
	OpenFour   Feat = "open_four"
	TwoFours   Feat = "two_fours"
	FourThree  Feat = "four_three"
	TwoThrees  Feat = "two_threes"
	Four       Feat = "four"
	OpenThree  Feat = "open_three"
	Fork       Feat = "fork"
	Threat     Feat = "threat"
	TakeBoard  Feat = "take_board"
	FreeMove   Feat = "free_move"
	BetterSide Feat = "better_side"
)

func featOf(p engine.Position, move engine.Move) Feat {
	next, v := search.After(p, move), p.Variant()
	switch ultimate, isUltimate := next.(*engine.UltimatePosition); {
	case next.Outcome().Status == p.Turn().Win():
		return Finish
	case isUltimate:
		if board, _ := engine.UltimatePlace(move); ultimate.Board(board) == p.Turn().Win() {
			return TakeBoard
		}
		return ""
	case move.IsChoice(), v.Game == engine.Misere, v.Game == engine.Vanish:
		return ""
	}
	switch made, five := line.ShapesAt(p, move), v.Line == 5; {
	case !five && 2*made.OpenFours+made.Fours > 1:
		return Fork
	case !five && made.Fours > 0:
		return Threat
	case !five:
	case made.OpenFours > 0:
		return OpenFour
	case made.Fours > 1:
		return TwoFours
	case made.Fours > 0 && made.OpenThrees > 0:
		return FourThree
	case made.Fours > 0:
		return Four
	case made.OpenThrees > 1:
		return TwoThrees
	case made.OpenThrees > 0:
		return OpenThree
	}
	return ""
}

// featOfReply is featOf, or else the freedom that the move before has given.
func featOfReply(p engine.Position, reply engine.Move) Feat {
	feat := featOf(p, reply)
	if stageOf(p) == choosing {
		return BetterSide
	}
	if ultimate, ok := p.(*engine.UltimatePosition); ok && feat == "" {
		if _, sent := ultimate.Target(); !sent {
			return FreeMove
		}
	}
	return feat
}

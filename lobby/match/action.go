package match

import (
	"time"

	"tictacssh/engine"
)

// Action is something that a seated player can do. The values appear in JSON.
type Action string

// The actions within a game.
const (
	Move    Action = "move"
	Resign  Action = "resign"
	Draw    Action = "draw" // offer or accept
	Undo    Action = "undo" // ask for or allow a takeback
	Decline Action = "decline"
	Claim   Action = "claim"
)

// The refusals that a match gives, besides the engine's.
const (
	NotYourTurn engine.Code = "not_your_turn"
	NotNow      engine.Code = "not_now"
)

// Made once, since every frame asks which actions are open.
var (
	errOver        = engine.GameOver.Refuse("The game is over.")
	errNotYourTurn = NotYourTurn.Refuse("It is your opponent's turn.")
	errOffered     = NotNow.Refuse("You have already asked on this move.")
	errAnswerFirst = NotNow.Refuse("Accept or decline your opponent's offer first.")
	errEarlyDraw   = NotNow.Refuse("A draw can be agreed once both have moved.")
	errNoMove      = NotNow.Refuse("You have no move to take back.")
	errNoOffer     = NotNow.Refuse("There is no offer to decline.")
	errNoClaim     = NotNow.Refuse("You can claim only a timed or quick game that your opponent has left.")
	errEarlyClaim  = NotNow.Refuse("Your opponent has %d seconds from leaving to come back.", int(ClaimAfter.Seconds()))
)

// Check returns why a side cannot take an action now, or nil.
func (m *Match) Check(side engine.Side, action Action, now time.Time) error {
	switch {
	case m.Over():
		return errOver
	case action == Move && side != m.Turn():
		return errNotYourTurn
	case action == Draw || action == Undo:
		return m.checkOffer(side, action)
	case action == Decline && !m.Awaits(side):
		return errNoOffer
	case action == Claim:
		if at, open := m.ClaimAt(side); !open {
			return errNoClaim
		} else if now.Before(at) {
			return errEarlyClaim
		}
	}
	return nil
}

// Awaits reports whether an offer awaits this side's answer.
func (m *Match) Awaits(side engine.Side) bool { return m.Offer != "" && m.OfferBy != side }

func (m *Match) checkOffer(side engine.Side, offer Action) error {
	switch {
	case m.Awaits(side) && m.Offer == offer:
		return nil
	case m.Awaits(side):
		return errAnswerFirst
	case offer == Draw && !m.Begun():
		return errEarlyDraw
	case offer == Undo && len(m.Moves) <= int(side):
		return errNoMove
	case m.Offer == offer, offer == Draw && m.offered[side].draw, offer == Undo && m.offered[side].undo:
		return errOffered
	}
	return nil
}

// Do takes any action but Move.
func (m Match) Do(side engine.Side, action Action, now time.Time) (Match, error) {
	if err := m.Check(side, action, now); err != nil {
		return m, err
	}
	accepting := m.Awaits(side)
	switch {
	case action == Resign:
		return m.forfeited(side, Resigned, now), nil
	case action == Claim:
		return m.forfeited(side.Other(), Abandoned, now), nil
	case action == Decline:
		m.Offer = ""
	case action == Draw && (accepting || m.Solo):
		return m.ended(engine.Tie, Agreed, now), nil
	case action == Undo && accepting:
		return m.takenBack(side.Other(), now)
	case action == Undo && m.Solo:
		return m.takenBack(side, now)
	case action == Draw:
		m.Offer, m.OfferBy, m.offered[side].draw = Draw, side, true
	case action == Undo:
		m.Offer, m.OfferBy, m.offered[side].undo = Undo, side, true
	default:
		return m, engine.BadOption.Refuse("%.20q is not something to do in a game.", action)
	}
	return m, nil
}

// takenBack returns to before a side's last move. Time spent stays spent.
func (m Match) takenBack(side engine.Side, now time.Time) (Match, error) {
	kept := len(m.Moves) - 1
	if m.Turn() == side {
		kept--
	}
	position, err := m.Variant.Replay(m.Moves[:kept])
	if err != nil {
		return m, err
	}
	m = m.charged(now)
	m.Position, m.Moves, m.Offer, m.Rated = position, m.Moves[:kept], "", false
	clear(m.offered[:])
	return m, nil
}

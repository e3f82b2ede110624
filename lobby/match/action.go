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

// Actions lists the actions within a game.
func Actions() []Action { return []Action{Move, Resign, Draw, Undo, Decline, Claim} }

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
	errNoTakebacks = NotNow.Refuse("This game has no takebacks.")
	errNoOffer     = NotNow.Refuse("There is no offer to decline.")
	errNoClaim     = NotNow.Refuse("You can claim only a timed or quick game that your opponent has left.")
	errEarlyClaim  = NotNow.Refuse("Your opponent has %d seconds from leaving to come back.", int(ClaimAfter.Seconds()))
)

// Check returns why a seat cannot take an action now, or nil.
func (m *Match) Check(seat Seat, action Action, now time.Time) error {
	switch {
	case m.Over():
		return errOver
	case action == Move && seat != m.ToAct():
		return errNotYourTurn
	case action == Draw || action == Undo:
		return m.checkOffer(seat, action)
	case action == Decline && !m.Awaits(seat):
		return errNoOffer
	case action == Claim:
		if at, open := m.ClaimAt(seat); !open {
			return errNoClaim
		} else if now.Before(at) {
			return errEarlyClaim
		}
	}
	return nil
}

// Awaits reports whether an offer awaits this seat's answer.
func (m *Match) Awaits(seat Seat) bool { return m.Offer != "" && m.OfferBy != seat }

func (m *Match) checkOffer(seat Seat, offer Action) error {
	switch {
	case m.Awaits(seat) && m.Offer == offer:
		return nil
	case m.Awaits(seat):
		return errAnswerFirst
	case offer == Draw && !m.Begun():
		return errEarlyDraw
	case offer == Undo && m.NoTakebacks:
		return errNoTakebacks
	case offer == Undo && !m.moved(seat):
		return errNoMove
	case m.Offer == offer, offer == Draw && m.offered[seat].draw, offer == Undo && m.offered[seat].undo:
		return errOffered
	}
	return nil
}

// Do takes any action but Move.
func (m Match) Do(seat Seat, action Action, now time.Time) (Match, error) {
	if err := m.Check(seat, action, now); err != nil {
		return m, err
	}
	accepting := m.Awaits(seat)
	switch {
	case action == Resign:
		return m.forfeited(seat, Resigned, now), nil
	case action == Claim:
		return m.forfeited(seat.Other(), Abandoned, now), nil
	case action == Decline:
		m.Offer = ""
	case action == Draw && (accepting || m.Solo):
		return m.ended(Drawn, Agreed, now), nil
	case action == Undo && accepting:
		return m.takenBack(seat.Other(), now)
	case action == Undo && m.Solo:
		return m.takenBack(seat, now)
	case action == Draw:
		m.Offer, m.OfferBy, m.offered[seat].draw = Draw, seat, true
	case action == Undo:
		m.Offer, m.OfferBy, m.offered[seat].undo = Undo, seat, true
	default:
		return m, engine.BadOption.Refuse("%.20q is not something to do in a game.", action)
	}
	return m, nil
}

// takenBack returns to before a seat's last move, and to the clocks of that moment.
func (m Match) takenBack(seat Seat, now time.Time) (Match, error) {
	kept := len(m.Moves) - 1
	for m.Movers[kept] != seat {
		kept--
	}
	m.Offer, m.Rated = "", false
	clear(m.offered[:])
	m, err := m.WithMoves(m.Moves[:kept])
	return m.rewound(now), err
}

package room

import (
	"cmp"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
)

// The limits of a match.
const (
	MaxBestOf    = 25
	readProposal = 2 * time.Second // before which a plain rematch cannot have been meant as its answer
	BetweenGames = 4 * time.Second // for the players to see an ending
)

// Format is what a rematch can change.
type Format struct {
	Variant engine.Variant
	Clock   match.Clock
	BestOf  int
}

// Format returns that of the present game.
func (s *Scene) Format() Format { return Format{s.Variant, s.Clock, s.BestOf} }

// Propose offers a rematch in a format. It accepts the opponent's offer if that is the same, and otherwise replaces it.
func (v *Viewer) Propose(format Format) error {
	return v.act(Rematch, func(r *Room, view View, _ time.Time) error { return r.offerRematch(v, view, format) })
}

func (r *Room) offerRematch(v *Viewer, view View, format Format) error {
	if err := r.services.AllowGame(v); err != nil {
		return err
	}
	if view.Solo || view.Opponent().WantsRematch && format == cmp.Or(r.proposal, view.Format()) {
		return r.startNext(format)
	}
	r.rematch, r.proposal = [2]bool{}, Format{}
	if r.rematch[view.You] = true; format != view.Format() {
		r.proposal, r.proposed = format, time.Now()
	}
	r.publish(Event{Kind: Offered, Detail: Detail(Rematch), Name: view.Self().Name, Format: r.proposal})
	return nil
}

// startNext begins the room's next game. A new match, or the end of one, starts the score afresh.
func (r *Room) startNext(format Format) error {
	next, scene := r.state, r.Scene()
	next.swap()
	if format.BestOf != scene.BestOf || scene.BestOf > 0 && (scene.MatchResult() != match.Undecided || format != scene.Format()) {
		next.Seats[0].Wins, next.Seats[1].Wins, next.Draws = 0, 0, 0
	}
	if format.Variant != scene.Variant {
		next.Match.Given = 0
	}
	next.Match.Variant, next.Match.Clock, next.BestOf = format.Variant, format.Clock, format.BestOf
	next.Match.Binding = next.BestOf > 0 && next.Seats[0].Wins+next.Seats[1].Wins+next.Draws > 0 // or whoever is behind could stall the match
	return r.start(&next, Rematched)
}

// MatchResult returns how the match stands, by the present seats. It is won by a lead that the games left
// cannot undo. If level after its games it goes on to the first win, and is drawn after as many again.
func (s *Scene) MatchResult() match.Result {
	first, second := s.Players[0].Wins, s.Players[1].Wins
	played := first + second + s.Draws
	switch left := max(0, s.BestOf-played); {
	case s.BestOf == 0:
	case first-second > left:
		return match.OpenerWins
	case second-first > left:
		return match.ResponderWins
	case played >= 2*s.BestOf:
		return match.Drawn
	}
	return match.Undecided
}

// MatchGoesOn reports whether a game of a match has ended and another is to follow. After an aborted one, the players must agree to it.
func (s *Scene) MatchGoesOn() bool {
	return s.BestOf > 0 && s.Over() && !s.Aborted() && s.MatchResult() == match.Undecided &&
		s.Players[0].Account.Name != account.FormerPlayer && s.Players[1].Account.Name != account.FormerPlayer
}

// nextGameDue reports whether the match's next game starts by itself. One that is played in a sitting waits for its players.
func (r *Room) nextGameDue() bool {
	s := r.Scene()
	return s != nil && s.MatchGoesOn() && (s.Players[0].Connected && s.Players[1].Connected || !s.Brisk() && !s.Solo)
}

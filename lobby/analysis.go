package lobby

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
)

// The allowances of analysis, in the computer's turns: one for a position, and several for a review.
// They are a player's and an address's, so that connecting again renews nothing.
const (
	studyBurst, studyEvery               = 200, time.Second
	addressStudyBurst, addressStudyEvery = 1000, time.Second / 2
)

// distinctFrom is the number of moves from which a game that an older one resembles is no longer just a common opening.
const distinctFrom = 6

// freelyCompared is how many moves a visitor's running games may have in all before comparing a position with them costs a turn.
const freelyCompared = 200

var errOwnGame = refusal.Forbidden.Refuse("That is too close to a game that you are playing against a person. The computer will help once it is over.")

// studies limits the work that visitors ask of the computer outside games.
//
// The computer takes turns in order of arrival. A player has one place in that queue, and an address one
// for each core, so that more connections give nobody a larger share.
type studies struct {
	playerTurns   *quota.Keyed[account.ID]
	playerPlaces  *quota.Places[account.ID]
	addressTurns  *quota.Rate // nil if addresses have no limits, as is the next
	addressPlaces *quota.Places[netip.Prefix]
}

func newStudies(perAddress bool, cores int) studies {
	s := studies{playerTurns: quota.NewKeyed[account.ID](studyBurst, studyEvery), playerPlaces: quota.NewPlaces[account.ID](1)}
	if perAddress {
		s.addressTurns, s.addressPlaces = quota.NewRate(addressStudyBurst, addressStudyEvery), quota.NewPlaces[netip.Prefix](cores)
	}
	return s
}

// payForTurn counts a turn against the visitor's allowances, and waits if one is used up.
func (v *Visitor) payForTurn(ctx context.Context) error {
	s := &v.Lobby.studies
	err := s.playerTurns.Bucket(v.Handle()).Wait(ctx)
	if err == nil && s.addressTurns != nil {
		err = s.addressTurns.Bucket(quota.Origin(v.Address)).Wait(ctx)
	}
	return err
}

// takeTurn is the visitor's bot.Allowance.
func (v *Visitor) takeTurn(ctx context.Context) (over func(), err error) {
	s := &v.Lobby.studies
	if err := v.payForTurn(ctx); err != nil {
		return nil, err
	}
	releaseOwn, err := s.playerPlaces.Take(ctx, v.Handle())
	if err != nil {
		return nil, err
	}
	releaseShared, err := s.addressPlaces.Take(ctx, quota.Origin(v.Address))
	if err != nil {
		releaseOwn()
		return nil, err
	}
	return func() {
		releaseShared()
		releaseOwn()
	}, nil
}

// contests returns the visitor's running games against other people, on any connection.
func (v *Visitor) contests() []ownSeat {
	return slices.DeleteFunc(v.Lobby.seatsOf(v.Profile().ID), func(seat ownSeat) bool {
		return !seat.Playing() || seat.Solo || seat.Opponent().Account.ID == seat.Self().Account.ID
	})
}

// mayStudy refuses the computer's help with a position that resembles one of some games.
func (v *Visitor) mayStudy(ctx context.Context, position engine.Position, games []ownSeat) error {
	moves := 0
	for _, game := range games {
		moves += len(game.Moves)
	}
	if moves > freelyCompared {
		ctx, stop := v.UntilNextGame(ctx)
		defer stop()
		if err := v.payForTurn(ctx); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	if slices.ContainsFunc(games, func(game ownSeat) bool { return engine.Resembles(position, game.Position) }) {
		return errOwnGame
	}
	return nil
}

// Analyse returns the best moves of a position. It blocks for a few tenths of a second, and longer on a busy server or beyond the allowance.
func (v *Visitor) Analyse(ctx context.Context, position engine.Position) ([]bot.Line, error) {
	ctx, stop := v.UntilNextGame(ctx)
	defer stop()
	lines, err := v.Lobby.services.Computer.Analyse(ctx, position, v.takeTurn)
	// Checked last, since the games may have moved on during the wait.
	if err = cmp.Or(context.Cause(ctx), err, v.mayStudy(ctx, position, v.contests())); err != nil {
		return nil, err
	}
	return lines, nil
}

// Review is the archive's, within the visitor's allowance. A game that was played through to copy a running one gets none.
func (v *Visitor) Review(ctx context.Context, game *archive.Record, progress func(done, positions int)) (bot.Review, error) {
	last, err := game.Variant.Replay(game.Moves)
	if err != nil {
		return bot.Review{}, err
	}
	ctx, stop := v.UntilNextGame(ctx)
	defer stop()
	review, err := v.Lobby.Archive.Review(ctx, game, v.takeTurn, progress)
	copied := slices.DeleteFunc(v.contests(), func(running ownSeat) bool {
		return len(running.Moves) < distinctFrom && !game.Ended.After(running.Since)
	})
	if err = cmp.Or(context.Cause(ctx), err, v.mayStudy(ctx, last, copied)); err != nil {
		return bot.Review{}, err
	}
	return review, nil
}

// Hint is the viewer's, unless the game against the computer copies one against a person.
func (v *Visitor) Hint(ctx context.Context) (room.Advice, error) {
	if here := v.View(); here.Can(room.Hint) {
		if err := v.mayStudy(ctx, here.Position, v.contests()); err != nil {
			return room.Advice{}, err
		}
	}
	return v.Viewer.Hint(ctx)
}

// mayPlayOn refuses a start from a position that is over, or in which the computer's moves would be advice.
func (v *Visitor) mayPlayOn(ctx context.Context, request Request) error {
	if len(request.Moves) == 0 {
		return nil
	}
	position, err := request.Variant.Replay(request.Moves)
	switch {
	case err != nil:
		return err
	case position.Outcome().Over():
		return engine.GameOver.Refuse("That game is over. Go back a move to play on.")
	}
	return v.mayStudy(ctx, position, v.contests())
}

package lobby

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
)

// Enter takes the visitor to a room, which arrives as an update. After a refusal they are where they were.
// It may block for some seconds, to tell a ghost from a live connection or to slow guesses.
// A tournament's code leads to its page instead.
func (v *Visitor) Enter(ctx context.Context, request Request) error {
	defer v.settleIn()
	before := v.Room()
	if before == nil {
		return v.enter(ctx, request)
	}
	back := before.Watch
	if before.Scene().SeenBy(v.Viewer).Seated {
		back = before.Resume
	}
	// Most refusals come before they leave. The rest are from the new room itself, or from the limits on rooms.
	err := v.enter(ctx, request)
	if err != nil && v.Room() == nil {
		_ = v.move(back) // fails only if that room has closed
	}
	return err
}

func (v *Visitor) enter(ctx context.Context, request Request) error {
	// Someone who only looks for their own seat needs no name, and so still gets the welcome screen.
	if !slices.Contains([]Intent{Return, Stay, Resume}, request.Intent) {
		if err := v.Use("", ""); err != nil {
			return err
		}
	}
	if err := v.mayPlayOn(ctx, request); err != nil {
		return err
	}
	v.appear()
	switch request.Intent {
	case Stay:
		return nil
	case Organise:
		return v.Hold(func() error { return v.organise(request) })
	case Puzzle, Lesson:
		return v.practise(request)
	case Challenge:
		return v.challenge(request)
	case Return:
		if !v.backToTournament(ctx) {
			v.takeBack(ctx, func(seat ownSeat) bool { return !seat.Self().Parked })
		}
		return nil
	case Resume:
		return v.resume(ctx, secret.Read(request.Target))
	case Join, Watch:
		return v.enterByCode(ctx, request)
	case Meet:
		return v.meet(ctx, request)
	case Quick:
		return v.quick(ctx, request)
	}
	return v.Hold(func() error { return v.host(request, store.Seat{}) })
}

// Check refuses a request whose code is unknown, and changes nothing. It spares a first-time
// visitor choosing a name for a room that is not there.
func (v *Visitor) Check(ctx context.Context, request Request) (err error) {
	switch code := secret.Read(request.Target); request.Intent {
	case Join, Watch:
		_, _, err = v.findByCode(ctx, code)
	case Organise:
		_, err = request.tournamentRow()
	case Puzzle, Lesson:
		err = checkPractice(request)
	case Challenge:
		_, err = v.findPerson(request.Target)
	case Resume:
		err = v.resume(ctx, code) // a first-time visitor has no seat to take
	}
	return err
}

// readyToSit stores a new key, now that it will have something to keep, and checks the limits on games. It needs Hold.
func (v *Visitor) readyToSit() error {
	if err := v.Register(); err != nil {
		return err
	}
	if v.Profile().Guest() && v.Credential().Kind.Lasts() {
		v.Tell(room.Event{Kind: room.Unkept, Detail: room.ManyPlayers})
	}
	if open := slices.DeleteFunc(v.Games(), func(game room.View) bool { return game.Finished() || game.Source == room.Tournament }); len(open) >= MaxSeats {
		return refusal.Limit.Refuse("You have %d unfinished games, which is the limit. Finish or resign some from the menu first.", MaxSeats)
	}
	return v.Lobby.services.AllowGame(v.Viewer)
}

// host opens a room with the visitor in it, for one guest if that is given. It needs Hold.
func (v *Visitor) host(request Request, guest store.Seat) error {
	if err := v.readyToSit(); err != nil {
		return err
	}
	v.Leave(room.ByChoice)
	spec := request.spec(v)
	if spec.For = guest; guest != (store.Seat{}) {
		spec.Source, spec.Public = room.Challenge, false
	}
	_, err := v.Lobby.open(new(listing), spec, v.Viewer)
	if err == nil {
		v.remember(request)
	}
	return err
}

// join enters a room by one of its methods, after the checks for taking its free seat if it may come to that.
func (v *Visitor) join(r *room.Room, enter func(*room.Viewer) error) error {
	return v.Hold(func() error {
		scene := r.Scene()
		if scene.SeenBy(v.Viewer).Seated {
			return nil
		}
		if scene.Waiting() && (scene.Players[0].Connected || scene.Players[0].Account.ID != v.Profile().ID) {
			if err := v.mayTake(scene); err != nil {
				return err
			}
			if err := v.readyToSit(); err != nil {
				return err
			}
		}
		v.Leave(room.ByChoice)
		return enter(v.Viewer)
	})
}

// mayTake keeps a public seat from someone whom its host has not chosen: a program, or a player whom they block.
func (v *Visitor) mayTake(scene *room.Scene) error {
	host := scene.Players[0].Account
	blocked, err := v.Lobby.accounts.Blocks(host.ID, v.Handles()...)
	switch {
	case scene.For.ID != (account.ID{}) && !v.Is(scene.For.ID):
		return refusal.Forbidden.Refuse("That challenge is for %s. You can watch it instead.", scene.For.Name)
	case v.Profile().Guest() && host.Guest() && scene.Empty() && account.Fold(host.Name) == account.Fold(v.Profile().Name):
		return refusal.NameTaken.Refuse("This room is kept for the guest %s. If that is you, use your resume command; if not, choose another name.", host.Name)
	case scene.Public && v.Profile().Bot && !host.Bot:
		return refusal.Forbidden.Refuse("A program cannot take a person's public seat. Challenge them instead.")
	case scene.Public && blocked:
		return refusal.RoomFull.Refuse("That seat is not free. Choose another game.")
	}
	return err
}

// findByCode returns a room or a tournament.
func (v *Visitor) findByCode(ctx context.Context, code string) (r *room.Room, d *director, err error) {
	err = v.guess(ctx, func() (err error) {
		if _, r = v.Lobby.find(v.Lobby.rooms, code); r != nil {
			return nil
		}
		if d, err = v.lookUpTournament(ctx, code); d == nil && err == nil {
			return refusal.UnknownCode.Refuse("No room has the code %.20q. Check it, or ask for a new invite.", code)
		}
		return err
	})
	return r, d, err
}

func (v *Visitor) enterByCode(ctx context.Context, request Request) error {
	code := secret.Read(request.Target)
	// The code of one's own room is not a guess, so it is never made to wait.
	if own := v.ownSeats(ctx, func(seat ownSeat) bool { return seat.Code == code && request.Intent == Join }); len(own) > 0 {
		return v.join(own[0].room, own[0].room.Join)
	}
	r, d, err := v.findByCode(ctx, code)
	switch {
	case err != nil:
		return err
	case d != nil:
		return v.visit(ctx, d, request.Intent)
	case request.Intent == Watch:
		return v.move(r.Watch)
	case r.Scene().Seeking():
		v.Lobby.liveSeats(ctx, r.Scene().Players[0].Account.ID, func(seat ownSeat) bool { return seat.room == r }) // closes a ghost's
	}
	return v.join(r, r.Join)
}

// exactName lists a stored room whose name has come to look like another's through an upgrade. No folded name equals it.
func exactName(name string) string { return "\n" + strings.ToLower(name) }

func (v *Visitor) meet(ctx context.Context, request Request) (err error) {
	if request.Target, err = account.CleanLabel("A room's name", request.Target); err != nil {
		return err
	}
	name := account.Fold(request.Target)
	v.ownSeats(ctx, func(seat ownSeat) bool { return account.Fold(seat.Name) == name })
	if _, r := v.Lobby.find(v.Lobby.named, exactName(request.Target)); r != nil {
		return v.join(r, r.Meet)
	}
	for {
		if listed, r := v.Lobby.find(v.Lobby.named, name); r != nil {
			if err := v.join(r, r.Meet); !errors.Is(err, room.ErrClosed) {
				return err
			}
			listed.refile(r)
		} else if err := v.Hold(func() error { return v.host(request, store.Seat{}) }); !errors.Is(err, errNameInUse) {
			return err
		}
	}
}

// move takes the visitor from their room, if any, to another by one of its methods.
func (v *Visitor) move(enter func(*room.Viewer) error) error {
	return v.Hold(func() error {
		v.Leave(room.ByChoice)
		return enter(v.Viewer)
	})
}

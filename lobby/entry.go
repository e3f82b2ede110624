package lobby

import (
	"context"
	"errors"
)

// errGone tells a look-up that the room it found has closed since.
var errGone = UnknownCode.Refuse("That room has just closed.")

// Enter leaves the visitor's room, if any, for another. The room arrives as an Update.
// It may block for some seconds, to tell a ghost from a live connection or to slow guesses.
func (v *Visitor) Enter(ctx context.Context, request Request) error {
	return v.step(func() error {
		// Whoever turns to the computer while waiting must not lose their place to a limit.
		if v.currentRoom() != nil && request.Way == Computer {
			if err := v.withProfile(v.readyToSit); err != nil {
				return err
			}
		}
		v.leave(byChoice)
		if err := v.withProfile(func() error { v.introduce(request.Way); return nil }); err != nil {
			return err
		}
		switch request.Way {
		case Return:
			return v.comeBack(ctx)
		case Resume:
			return v.resume(ctx, readSecret(request.Target))
		case Join, Watch:
			return v.byCode(ctx, request)
		case Meet:
			return v.byName(ctx, request)
		case Quick:
			return v.quick(ctx, request)
		}
		return v.withProfile(func() error { return v.host(request) })
	})
}

// introduce lists the visitor as online, under a made-up name if they need one. Someone who
// only looks for their own seat needs none, and so still gets the welcome screen.
func (v *Visitor) introduce(way Way) {
	if v.Profile().Name == "" && way != Return && way != Resume {
		v.rename(v.inventName())
	}
	v.appear()
}

func (v *Visitor) byCode(ctx context.Context, request Request) (err error) {
	var r *room
	code := readSecret(request.Target)
	if own := v.ownSeats(ctx, func(seat seatRef) bool { return seat.room.code == code && request.Way == Join }); len(own) > 0 {
		r = own[0].room // no guess, so never slowed
	} else if r, err = v.lookUp(ctx, code); err != nil {
		return err
	}
	return v.withProfile(func() error { return r.admit(v, request.Way) })
}

func (v *Visitor) byName(ctx context.Context, request Request) (err error) {
	if request.Target, err = cleanLabel("A room's name", request.Target); err != nil {
		return err
	}
	name := fold(request.Target)
	v.ownSeats(ctx, func(seat seatRef) bool { return fold(seat.scene.Name) == name })
	// Rooms open only under this lock, so a name that is free stays free.
	return v.withProfile(func() error {
		if r := v.lobby.find(v.lobby.named, name); r != nil {
			if err := r.admit(v, Meet); !errors.Is(err, errGone) {
				return err
			}
		}
		return v.host(request)
	})
}

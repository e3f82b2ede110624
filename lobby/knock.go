package lobby

import "context"

// Knock refuses a request whose code is unknown, and changes nothing. It spares a first-time
// visitor choosing a name for a room that is not there.
func (v *Visitor) Knock(ctx context.Context, request Request) error {
	switch request.Way {
	case Join, Watch:
		_, err := v.lookUp(ctx, readSecret(request.Target))
		return err
	case Resume:
		return v.resume(ctx, readSecret(request.Target)) // a first-time visitor has no seat to take
	}
	return nil
}

// lookUp finds a room by a code that may be a guess.
func (v *Visitor) lookUp(ctx context.Context, code string) (*room, error) {
	if err := v.beforeGuess(ctx); err != nil {
		return nil, err
	}
	if r := v.lobby.find(v.lobby.rooms, code); r != nil {
		return r, nil
	}
	return nil, v.missed("No room has the code %.20q. Check it, or ask for a new invite.", code)
}

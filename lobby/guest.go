package lobby

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
	"tictacssh/lobby/store"
	"tictacssh/lobby/tournament"
)

// This file is how a guest, who has no key, gets back to a seat or a tournament.

// ErrUnknownToken refuses a guest whose token opens no seat.
var ErrUnknownToken = refusal.UnknownCode.Refuse("No game is waiting for that resume token.")

// keepsPlaceFor reports whether an account has a seat or an unfinished tournament.
func (l *Lobby) keepsPlaceFor(id account.ID) bool {
	return len(l.roomsOf(id)) > 0 || len(l.tournamentsOf(id)) > 0
}

// recall gives a returning guest the name that their seat has kept.
func (v *Visitor) recall() error {
	for _, seat := range v.Lobby.seatsOf(v.Profile().ID) {
		if player := seat.Self(); !player.Companion {
			return v.Recall(player.Account.Name, player.Account.Mark)
		}
	}
	if all := v.Lobby.tournamentsOf(v.Profile().ID); len(all) > 0 {
		seat := all[0].seatOf(v.Profile().ID)
		return v.Recall(seat.Name, seat.Wish)
	}
	return ErrUnknownToken
}

func (v *Visitor) returnAs(guest account.ID) error {
	if err := v.AsGuest(guest); err != nil {
		return err
	}
	v.attend(v.Account())
	return v.recall()
}

// recogniseWithin is how long after a drop a guest can return without their token.
const recogniseWithin = time.Hour

// Recognise takes a guest who has only just arrived for one who has dropped from a room, if they ask for it exactly as that
// guest did: from the same address and program, and under no other name. That is weak proof, so it opens nothing but
// this one seat, a public room also needs the name, and whoever comes with the token ends the visit.
func (v *Visitor) Recognise(ctx context.Context, request Request, name string) error {
	l, key, table := v.Lobby, secret.Read(request.Target), v.Lobby.rooms
	if request.Intent == Meet {
		key, table = account.Fold(account.CleanText(request.Target)), l.named
	}
	if request.Intent != Join && request.Intent != Meet || v.Credential().Kind != account.GuestToken {
		return nil
	}
	route := sha256.Sum256(fmt.Append(nil, quota.Origin(v.Address), v.Client, request.Intent, key))
	v.Route = hex.EncodeToString(route[:8])
	_, r := l.find(table, key)
	if r == nil || v.Profile().Name != "" {
		return nil
	}
	for _, player := range r.Scene().Players {
		id, named := player.Account.ID, account.Fold(name) == account.Fold(player.Account.Name)
		if player.Route != v.Route || !named && (name != "" || r.Scene().Public) {
			continue
		}
		seats := l.liveSeats(ctx, id, func(ownSeat) bool { return true })
		alone := !slices.ContainsFunc(l.visitorsOf(id), func(other *Visitor) bool { return !other.Ended() })
		if alone && len(l.tournamentsOf(id)) == 0 && len(seats) == 1 && seats[0].dropped() && time.Since(seats[0].Away[seats[0].You]) < recogniseWithin {
			return v.returnAs(id)
		}
	}
	return nil
}

// checkNamesake refuses a new guest who has the name of one who entered and has gone. It is most likely that guest, who
// has run the invite again. But a whole office shares a network and can read the names, so only the token proves it. It takes mu.
func (d *director) checkNamesake(ctx context.Context, v *Visitor) error {
	if latest := d.latest.Load(); !v.Profile().Guest() || latest.Status == tournament.Over || latest.seenBy(v).You != 0 {
		return nil
	}
	var alike []store.Seat
	folded := account.Fold(v.Profile().Name)
	d.mu.Lock()
	for _, e := range d.entrants {
		if e.Seat.Guest != "" && e.Plays() && account.Fold(e.Seat.Name) == folded {
			alike = append(alike, e.Seat)
		}
	}
	d.mu.Unlock()
	if len(alike) != 1 || slices.ContainsFunc(d.lobby.visitorsOf(alike[0].Owner), func(other *Visitor) bool { return other.replies(ctx) }) {
		return nil
	}
	return refusal.NameTaken.Refuse("The guest %s has entered already. If that is you, use the resume command that your screen showed; if not, choose another name.", alike[0].Name)
}

// mayHaveEntered reports whether the visitor is a guest, and one who has entered from their network is not connected.
func (d *director) mayHaveEntered(v *Visitor) bool {
	if !v.Profile().Guest() || d.row.Status == tournament.Over {
		return false
	}
	for _, e := range d.entrants {
		// A restart forgets where entrants came from.
		if e.Seat.Guest != "" && e.Plays() && (e.origin == quota.Origin(v.Address) || !e.origin.IsValid()) && len(d.lobby.visitorsOf(e.Seat.Owner)) == 0 {
			return true
		}
	}
	return false
}

// needWayBack keeps from tournaments a guest who was let back into a room without their token. They could not return to one.
func (v *Visitor) needWayBack() error {
	if v.Credential().Kind == account.SameRoute {
		return match.NotNow.Refuse("You came back without your resume command, so a tournament could not keep your place. Use a new connection for it.")
	}
	return nil
}

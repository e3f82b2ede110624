package lobby

import (
	"cmp"
	"net/netip"
	"slices"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/quota"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/secret"
)

// MaxChallenges is how many challenges of one player can wait for an answer.
const MaxChallenges = 10

// fromOneNetwork is how many challenges to one player can wait, or come at once, from one network.
const fromOneNetwork = 30

// approach is one network's challenges to one player. Accounts can be made at will, so those are limited too.
type approach struct {
	from netip.Prefix
	to   account.ID
}

// findPerson returns the stored player with a name, or else the one person who is connected under it.
func (v *Visitor) findPerson(name string) (account.Profile, error) {
	player, err := v.Lobby.Archive.Player(name)
	if engine.CodeOf(err) == refusal.UnknownCode {
		switch here := v.Lobby.called(name); len(here) {
		case 0:
			err = refusal.UnknownCode.Refuse("No player is named %.30q, and no guest of that name is here now.", account.CleanText(name))
		case 1:
			player, err = here[0].Profile(), nil
			player.ID = here[0].Handle()
		default:
			err = refusal.UnknownCode.Refuse("%d guests here are called %s. Send the one you mean an invite instead.", len(here), here[0].Profile().Name)
		}
	}
	if err == nil && v.Is(player.ID) {
		err = engine.BadOption.Refuse("%s is you. Name another player.", player.Name)
	}
	return player, err
}

func (v *Visitor) challenge(request Request) error {
	target, err := v.findPerson(request.Target)
	if err != nil {
		return err
	}
	return v.Hold(func() error {
		if err := v.mayChallenge(target); err != nil {
			return err
		}
		return v.host(request, room.SeatFor(target))
	})
}

func (v *Visitor) mayChallenge(target account.Profile) error {
	l := v.Lobby
	sent := slices.DeleteFunc(v.Games(), func(game room.View) bool { return game.For.ID == account.ID{} })
	if at := slices.IndexFunc(sent, func(game room.View) bool { return game.For.ID == target.ID }); at >= 0 {
		return match.NotNow.Refuse("You have already challenged %s. To see or withdraw it: resume %s", target.Name, sent[at].Code)
	}
	blocked, blockErr := l.accounts.Blocks(target.ID, v.Handles()...)
	known, knownErr := true, error(nil)
	if target.Settings.KnownOnly {
		known, knownErr = l.Archive.HavePlayed(target.ID, v.Profile().ID)
	}
	origin := quota.Origin(v.Address)
	waiting := slices.DeleteFunc(roomsIn(l, l.challenged, target.ID), func(r *room.Room) bool { return r.Scene().Origin != origin })
	switch err := cmp.Or(blockErr, knownErr, v.Sanctioned(account.Mute)); {
	case err != nil:
		return err
	case v.Profile().Blocks(target.ID):
		return match.NotNow.Refuse("You have blocked %s. Unblock them first.", target.Name)
	case blocked || !known: // one sentence for both, so that a block does not show
		return refusal.Forbidden.Refuse("%s is not taking challenges just now.", target.Name)
	case len(sent) >= MaxChallenges:
		return refusal.Limit.Refuse("You have %d challenges waiting, which is the limit. Withdraw one first.", MaxChallenges)
	case !l.challengers.Bucket(v.Handle()).Allow():
		return refusal.Limit.Refuse("You are sending challenges too fast. Try again in a minute.")
	case l.perAddress && (len(waiting) >= fromOneNetwork || !l.approaches.Bucket(approach{origin, target.ID}).Allow()):
		return refusal.Limit.Refuse("%s has had too many challenges from your address. Send an invite instead.", target.Name)
	}
	return nil
}

func (v *Visitor) challengeRooms() (rooms []*room.Room) {
	for _, id := range v.Handles() {
		rooms = append(rooms, roomsIn(v.Lobby, v.Lobby.challenged, id)...)
	}
	return rooms
}

// Challenges returns those that wait for the visitor's answer, oldest first.
func (v *Visitor) Challenges() (scenes []*room.Scene) {
	for _, r := range v.challengeRooms() {
		if scene := r.Scene(); scene.Waiting() && !scene.Closed {
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

// Decline turns a challenge to the visitor down, and returns who sent it.
func (v *Visitor) Decline(code string) (from string, err error) {
	for _, r := range v.challengeRooms() {
		if scene := r.Scene(); scene.Code == secret.Read(code) {
			return scene.Players[0].Name, r.Decline("")
		}
	}
	return "", refusal.UnknownCode.Refuse("No challenge to you has the code %.20q. The games command lists them.", secret.Read(code))
}

func (v *Visitor) declineAll(why room.Detail, from func(account.ID) bool) {
	for _, r := range v.challengeRooms() {
		if from(r.Scene().Players[0].Account.ID) {
			_ = r.Decline(why) // one that stays closes when its time is up
		}
	}
}

func anyone(account.ID) bool { return true }

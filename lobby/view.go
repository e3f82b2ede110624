package lobby

import (
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// The actions around a game, besides those within it.
const (
	Rematch match.Action = "rematch" // offer or accept
	Hint    match.Action = "hint"
	Cancel  match.Action = "cancel" // close a room that is still waiting
)

var (
	sides      = [2]engine.Side{engine.First, engine.Second}
	allActions = []match.Action{match.Move, match.Resign, match.Draw, match.Undo, match.Decline, match.Claim, Rematch, Hint, Cancel}
)

// Stamp identifies one board of one game. A move names the stamp that it was made for.
type Stamp uint64

// Scene is a room at one moment. It never changes.
type Scene struct {
	match.Match
	Code       string
	Name       string // the agreed name, if the room has one
	GameID     string // empty while waiting
	Stamp      Stamp
	Public     bool
	Players    [2]Player // by side; while waiting there is only the first
	Draws      int       // in this room so far
	Spectators int
	Lonely     bool // a quick match has waited long enough to suggest the computer
}

// Player is one side of a scene.
type Player struct {
	Name         string
	Mark         string
	Connected    bool
	Computer     bool
	Wins         int // in this room so far
	Rating       int // 0 unless the game started as rated
	Provisional  bool
	Change       int // what the finished game did to Rating
	WantsRematch bool

	owner     store.Owner
	holder    *Visitor
	parked    bool
	chosen    string // Name without its suffix
	wish      string
	companion bool // the second side at one keyboard, who is somebody other than its owner
}

// Waiting reports whether the room still lacks its second player.
func (s *Scene) Waiting() bool { return s.GameID == "" }

// Seeking reports whether the room is a place in the quick queue, which lasts only as long as its connection.
func (s *Scene) Seeking() bool { return s.Waiting() && s.Quick }

// Playing reports whether a game is under way.
func (s *Scene) Playing() bool { return !s.Waiting() && !s.Over() }

// Local reports whether both sides are played at one keyboard.
func (s *Scene) Local() bool { return s.Solo && !s.Players[0].Computer && !s.Players[1].Computer }

// Ending says how the game ended, such as "Tic wins by resignation."
func (s *Scene) Ending() string {
	return ending([2]string{s.Players[0].Name, s.Players[1].Name}, s.Status, s.Reason, len(s.Moves))
}

// Describe names the game and its terms, such as "Classic, 3+2, rated".
func (s *Scene) Describe() string { return describe(s.Terms, s.Rated) }

// OnlyRecounts reports whether the scene differs from an earlier one in nothing but its count of spectators.
func (s *Scene) OnlyRecounts(before *Scene) bool {
	return s.Spectators != before.Spectators && s.Stamp == before.Stamp && s.Reason == before.Reason &&
		s.Players == before.Players && s.Offer == before.Offer && s.Frozen.Equal(before.Frozen)
}

// View is a scene from one visitor's place in it.
type View struct {
	*Scene
	Seated bool
	You    engine.Side // at one keyboard, the side to move
}

func (s *Scene) moverFirst() [2]engine.Side { return [2]engine.Side{s.Turn(), s.Turn().Other()} }

func (s *Scene) seenBy(v *Visitor) View {
	for _, side := range s.moverFirst() {
		if s.Players[side].holder == v {
			return View{Scene: s, Seated: true, You: side}
		}
	}
	return View{Scene: s}
}

// YourTurn reports whether the viewer is to move.
func (v View) YourTurn() bool { return v.Seated && v.Playing() && v.You == v.Turn() }

// Opponent returns the player across from the viewer.
func (v View) Opponent() *Player { return &v.Players[v.You.Other()] }

// Can reports whether an action is open to the viewer.
func (v View) Can(action match.Action) bool { return v.check(action, time.Now()) == nil }

// Actions lists what is open to the viewer. The result is never nil.
func (v View) Actions() []match.Action {
	actions := []match.Action{}
	for _, action := range allActions {
		if v.Can(action) {
			actions = append(actions, action)
		}
	}
	return actions
}

// check is the one judge of who may do what in a room.
func (v View) check(action match.Action, now time.Time) error {
	switch {
	case !v.Seated:
		return errSpectator
	case action == Cancel && v.Waiting():
		return nil
	case action == Cancel:
		return errStarted
	case v.Waiting():
		return errNotStarted
	case action == Rematch:
		return v.checkRematch()
	case action == match.Decline && v.Opponent().WantsRematch:
		return nil
	case action == Hint && !v.Opponent().Computer:
		return errNoHint
	case action == Hint:
		return v.Check(v.You, match.Move, now)
	case action == match.Draw && v.Opponent().Computer && !v.Over():
		return errNoDraw
	}
	return v.Check(v.actor(action), action, now)
}

func (v View) checkRematch() error {
	switch {
	case !v.Over():
		return errNotOver
	case !v.Opponent().Connected:
		return errAlone
	case v.Players[v.You].WantsRematch:
		return errAsked
	}
	return nil
}

// actor returns the side that an action is taken for. At one keyboard, a takeback is for whoever just moved.
func (v View) actor(action match.Action) engine.Side {
	if action == match.Undo && v.Local() {
		return v.You.Other()
	}
	return v.You
}

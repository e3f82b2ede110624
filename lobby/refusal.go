package lobby

import (
	"log/slog"

	"tictacssh/engine"
	"tictacssh/lobby/match"
	"tictacssh/lobby/store"
)

// The refusals that the lobby and its interfaces give, besides those of engine and match.
const (
	UnknownCode    engine.Code = "unknown_code"
	UnknownCommand engine.Code = "unknown_command"
	RoomFull       engine.Code = "room_full"
	NotSeated      engine.Code = "not_seated"
	NotStarted     engine.Code = "not_started"
	Stale          engine.Code = "stale"
	BadName        engine.Code = "bad_name"
	NameTaken      engine.Code = "name_taken"
	NeedsKey       engine.Code = "needs_key"
	TooLong        engine.Code = "too_long"
	TooSlow        engine.Code = "too_slow"
	Limit          engine.Code = "limit"
	Forbidden      engine.Code = "forbidden"
	Storage        engine.Code = "storage"
	Disconnected   engine.Code = "disconnected"
)

var (
	errStopping   = Disconnected.Refuse("The server is stopping.")
	errEnded      = Disconnected.Refuse("The connection has ended.")
	errNoRoom     = NotSeated.Refuse("You are not in a room.")
	errSpectator  = NotSeated.Refuse("You are watching, so you cannot play.")
	errNotStarted = NotStarted.Refuse("The game has not started: there is no opponent yet.")
	errStarted    = match.NotNow.Refuse("The game has already started.")
	errNotOver    = match.NotNow.Refuse("A rematch can be offered once the game is over.")
	errAsked      = match.NotNow.Refuse("You have already offered a rematch.")
	errAlone      = match.NotNow.Refuse("Your opponent has left.")
	errNoHint     = match.NotNow.Refuse("Hints are for games against the computer.")
	errNoDraw     = match.NotNow.Refuse("The computer always plays on.")
	errGuest      = NeedsKey.Refuse("You came without an SSH key, so nothing is kept for you. Make one with ssh-keygen and connect again.")
)

// fault logs a failure of the store and words it for the player. It passes nil through.
func (l *Lobby) fault(err error) error {
	if err == nil {
		return nil
	}
	// A full disk fails every write, and the log may be on that disk: so the 1st, 2nd, 4th, 8th...
	if count := l.faults.Add(1); count&(count-1) == 0 {
		slog.Error("database call failed", "error", err, "failures", count)
	}
	return Storage.Refuse("The server could not do that, because %s. Nothing was changed; try again shortly.", store.Cause(err))
}

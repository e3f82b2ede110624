// Package refusal names the kinds of refusal that the lobby and its interfaces give, besides those of
// engine and match. The sentence of each stays where it arises.
package refusal

import "tictacssh/engine"

// The codes. Scripts depend on the values, which docs/protocol.md lists.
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
	TooLong                    = engine.TooLong
	TooSlow        engine.Code = "too_slow"
	Limit          engine.Code = "limit"
	Forbidden      engine.Code = "forbidden"
	Storage        engine.Code = "storage"
	Disconnected   engine.Code = "disconnected"
)

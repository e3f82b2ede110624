package engine

import (
	"errors"
	"fmt"
)

// Code classifies a Refusal. Scripts depend on the values, which docs/protocol.md lists.
type Code string

// The refusals that rules and notation give.
const (
	BadMove    Code = "bad_move"
	OffBoard   Code = "off_board"
	Occupied   Code = "occupied"
	WrongBoard Code = "wrong_board"
	GameOver   Code = "game_over"
	BadOption  Code = "bad_option"
	TooLong    Code = "too_long"
)

// Refusal is an error meant for a player: a sentence that names the cause. Whatever was
// refused changed nothing. Every other kind of error is a fault, meant for the log.
type Refusal struct {
	Code    Code
	Message string
}

func (r Refusal) Error() string { return r.Message }

// Refuse returns a Refusal of this class.
func (c Code) Refuse(format string, args ...any) error {
	return Refusal{Code: c, Message: fmt.Sprintf(format, args...)}
}

// CodeOf returns the class of a Refusal, and "" for any other error.
func CodeOf(err error) Code {
	refusal, _ := errors.AsType[Refusal](err)
	return refusal.Code
}

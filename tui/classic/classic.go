// Package classic is three well-known console versions of the game, for two people at one keyboard.
//
// Play runs on the caller's goroutine and blocks on the console's reader and writer; to stop it,
// make one of them fail. It writes plain "\n" and never echoes: both are the terminal's business.
package classic

import (
	"errors"
	"io"

	"tictacssh/engine"
)

// ErrInputEnded is what Play returns when the input runs out. Its text is meant for the players.
var ErrInputEnded = errors.New("input ended before the game did")

// Console is where a game is played.
type Console struct {
	In  io.Reader
	Out io.Writer
	// Coin reports whether the player named first wins the toss. Nil is a fair coin.
	Coin func() bool
	// CleanName makes a typed name safe to print. Its error is a sentence, shown before asking again.
	CleanName func(string) (string, error)
}

// Play runs one game to its end. It fails with ErrInputEnded, or the error of a read or a write.
func Play(style Style, c Console) error {
	script, known := scripts[style]
	if !known {
		return unknownStyle(string(style))
	}
	d := newDialogue(c)
	players, err := script.seat(d)
	if err != nil {
		return err
	}
	position := script.game.Variant().Start()
	for !position.Outcome().Over() {
		heading, prompt := script.turn(players[position.Turn()])
		d.say(heading + script.board(players.marks(position)))
		position, err = ask(d, prompt, func(typed string) (engine.Position, string, bool) {
			next, err := script.move(position, typed)
			if err != nil {
				return nil, script.complaint(err), false
			}
			return next, "", true
		})
		if err != nil {
			return err
		}
	}
	d.say(script.ending(players.winner(position), script.board(players.marks(position))))
	return d.out.Flush()
}

package main

import (
	"io"
	"sync"

	"charm.land/ssh"
	"charm.land/wish/v2"
)

// relay pairs the two sessions that run "room NAME", and copies the input of each to the other.
// It sends W to whoever must wait, and then 1 and 2 for the order of play.
func relay() wish.Middleware {
	var rooms sync.Map // of chan ssh.Session, by name
	return func(ssh.Handler) ssh.Handler {
		return func(session ssh.Session) {
			other := io.Discard
			if words := session.Command(); len(words) < 2 {
				wish.Print(session, "W")
			} else {
				other = meet(&rooms, words[1], session)
			}
			// A small buffer, since io.Copy's 32 KB would raise the floor.
			_, _ = io.CopyBuffer(struct{ io.Writer }{other}, session, make([]byte, 64))
		}
	}
}

func meet(rooms *sync.Map, name string, session ssh.Session) io.Writer {
	room, second := rooms.LoadOrStore(name, make(chan ssh.Session))
	door := room.(chan ssh.Session)
	if second {
		rooms.Delete(name)
		door <- session
		wish.Print(session, "2")
		return <-door
	}
	wish.Print(session, "W")
	other := <-door
	wish.Print(session, "1")
	door <- session
	return other
}

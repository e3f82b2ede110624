package test

import (
	"testing"

	"tictacssh/test/rig"
)

func TestFriendsPlayFromMenuAndInvite(t *testing.T) {
	for name, logins := range map[string][2]rig.Login{
		"two keys": {rig.Keyed("tic"), rig.Keyed("tac")},
		"one key":  {rig.Keyed("tic"), rig.Keyed("tic")},
		"no key":   {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			host := rig.Open(t, s.Address, logins[0].Screen().As("Tic"), "")
			host.See(`Name +Tic`)
			host.Type("\r")
			host.See("Play a friend")
			host.Type("\r")
			invite := host.See(`(?m)^ *ssh -p \d+ (join-\w+)@localhost *$`)[1]

			friend := rig.Open(t, s.Address, logins[1].Screen().As(invite), "")
			if name != "one key" {
				friend.See("You are invited")
				friend.Type("\r")
			}
			friend.See("coin toss")
			first, second := host, friend
			if host.See(`Your turn|'s turn`)[0] != "Your turn" {
				first, second = friend, host
			}
			for i, field := range "14253" {
				mover, other := [2]*rig.Session{first, second}[i%2], [2]*rig.Session{second, first}[i%2]
				mover.See("Your turn")
				other.SeeNo("Your turn")
				mover.Type(string(field))
			}
			first.See("wins with a line")
			second.See("wins with a line")

			second.Type("tgood game\r")
			first.See(": good game")
			second.Type("r")
			first.See("offers a rematch")
			first.Type("r")
			second.See("Your turn")
			first.See(map[bool]string{true: `Tic 1 - 0 \w`, false: `Tic 0 - 1 \w`}[first == host])
		})
	}
}

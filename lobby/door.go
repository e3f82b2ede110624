package lobby

import (
	"regexp"
	"strconv"
	"strings"
)

// Door is how other people reach this server, as far as one connection can tell.
type Door struct {
	Host string
	Port int
	Note string // what to know about Host, if anything
	LAN  string // another host, for people on the same network
}

// Command returns the ssh command that connects under a login name, or under the usual one if that is empty.
func (d Door) Command(login string) string {
	command := "ssh "
	if d.Port != 22 {
		command += "-p " + strconv.Itoa(d.Port) + " "
	}
	if login != "" {
		command += login + "@"
	}
	return command + d.Host
}

// Invite is the line to send to a friend.
type Invite struct {
	Command string
	Note    string // may be empty
	LAN     string // a second command; may be empty
}

// Invite returns the invite to a room.
func (v *Visitor) Invite(code string) Invite {
	door, login := v.caller.Door, "join-"+code
	invite := Invite{Command: door.Command(login), Note: door.Note}
	if door.LAN != "" {
		door.Host = door.LAN
		invite.LAN = door.Command(login)
	}
	return invite
}

var plainLogin = regexp.MustCompile(`(?i)^plain(-|$)`)

// Comeback returns the command that brings this visitor back to their seat. A guest's holds their
// secret token, and whoever asked for line mode by their login name returns to line mode.
func (v *Visitor) Comeback() string {
	var login []string
	if plainLogin.MatchString(v.caller.Login) {
		login = append(login, "plain")
	}
	if profile := v.Profile(); profile.Guest() {
		login = append(login, "resume", profile.token)
	}
	return v.caller.Door.Command(strings.Join(login, "-"))
}

// GuestNote tells a guest their way back, with the command on a line of its own.
func (v *Visitor) GuestNote() string {
	return "You are a guest. If your connection drops, come back with:\n" + v.Comeback()
}

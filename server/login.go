package server

import (
	"regexp"
	"strconv"
	"strings"

	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

// login is what a login name asks for. It carries an invite to clients that cannot send a command.
type login struct {
	plain  bool
	intent lobby.Intent
	secret string // a room's code, or for Resume a guest's token
}

var loginForm = regexp.MustCompile(`(?i)^(plain(?:-|$))?(?:(join|resume)-(.*))?$`)

func parseLogin(name string) (login, error) {
	if len(name) > maxLogin {
		return login{}, refusal.TooLong.Refuse("A login name can have at most %d bytes.", maxLogin)
	}
	parts := loginForm.FindStringSubmatch(strings.TrimSpace(name))
	if parts == nil {
		return login{}, nil
	}
	return login{plain: parts[1] != "", intent: map[string]lobby.Intent{"JOIN": lobby.Join, "RESUME": lobby.Resume}[strings.ToUpper(parts[2])], secret: parts[3]}, nil
}

// sshLines is the wording.Transport of SSH: how others reach this server, as far as one connection can tell.
type sshLines struct {
	host           string
	port           int
	note           string // what to know about host, if anything
	lan            string // another host, for people on the same network
	login, command string // that the visitor came with
	plain          bool   // the visitor asked for line mode by their login name, and returns to it
}

func (s sshLines) connect(options, login, host string) string {
	if s.port != 22 {
		options += "-p " + strconv.Itoa(s.port) + " "
	}
	if login != "" {
		login += "@"
	}
	return "ssh " + options + login + host
}

// Invite implements wording.Transport.
func (s sshLines) Invite(code string) wording.Invite {
	invite := wording.Invite{Command: s.connect("", "join-"+code, s.host), Note: s.note}
	if s.lan != "" {
		invite.LAN = s.connect("", "join-"+code, s.lan)
	}
	return invite
}

// Resume implements wording.Transport.
func (s sshLines) Resume(token string) string {
	var login []string
	if s.plain {
		login = append(login, "plain")
	}
	if token != "" {
		login = append(login, "resume", token)
	}
	return s.connect("", strings.Join(login, "-"), s.host)
}

// Again implements wording.Transport.
func (s sshLines) Again() string {
	return account.CleanText(s.connect(map[bool]string{true: "-t "}[s.command != "" && !s.plain], s.login, s.host) + " " + s.command)
}

// Command implements wording.Transport.
func (s sshLines) Command(words string, fullScreen bool) string {
	return strings.TrimSpace(s.connect(map[bool]string{true: "-t "}[fullScreen], "", s.host) + " " + words)
}

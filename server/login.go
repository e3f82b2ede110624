package server

import (
	"regexp"
	"strconv"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

// login is what a login name asks for. It carries an invite to clients that cannot send a command.
type login struct {
	plain    bool
	intent   lobby.Intent
	secret   string // a room's code, or for Resume a guest's token
	nickname string // what is left of a login name that holds no secret
}

var (
	loginForm    = regexp.MustCompile(`(?is)^(plain(?:-+|$))?(?:(join|watch|resume)-+)?(.*)$`)
	loginIntents = map[string]lobby.Intent{"JOIN": lobby.Join, "WATCH": lobby.Watch, "RESUME": lobby.Resume}
	shellSafe    = regexp.MustCompile(`^[\w.-]+$`)
)

func parseLogin(name string) (login, error) {
	if len(name) > maxLogin {
		return login{}, refusal.TooLong.Refuse("A login name can have at most %d bytes.", maxLogin)
	}
	parts := loginForm.FindStringSubmatch(strings.TrimSpace(engine.Retype(name)))
	switch plain, verb, rest := parts[1] != "", strings.ToUpper(parts[2]), parts[3]; {
	case verb != "":
		return login{plain: plain, intent: loginIntents[verb], secret: rest}, nil
	case plain:
		return login{plain: true, nickname: rest}, nil
	}
	return login{nickname: name}, nil
}

// again returns the login name that leads to the same interface next time, or "" if any will.
func (l login) again() string {
	switch {
	case !l.plain:
		return ""
	case shellSafe.MatchString(l.nickname):
		return "plain-" + l.nickname
	}
	return "plain"
}

// sshLines is the wording.Transport of SSH: how others reach this server, as far as one connection can tell.
type sshLines struct {
	host          string
	port          int
	note          string // what to know about host, if anything
	lan           string // another host, for people on the same network
	page          string // the URL of the server's page, if it has one
	login         login  // that the visitor came by
	user, command string // as the visitor typed them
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
func (s sshLines) Invite(code string, watch bool) wording.Invite {
	login := "join-" + code
	if watch {
		login = "watch-" + code
	}
	invite := wording.Invite{Command: s.connect("", login, s.host), Link: s.Page(login), Note: s.note}
	if s.lan != "" {
		invite.LAN = s.connect("", login, s.lan)
	}
	return invite
}

// Resume implements wording.Transport.
func (s sshLines) Resume(token string) string {
	switch {
	case token == "":
		return s.Command("", false)
	case s.login.plain:
		return s.connect("", "plain-resume-"+token, s.host)
	}
	return s.connect("", "resume-"+token, s.host)
}

// Again implements wording.Transport.
func (s sshLines) Again() string {
	return account.CleanText(s.connect(map[bool]string{true: "-t "}[s.command != "" && !s.login.plain], s.user, s.host) + " " + s.command)
}

// Command implements wording.Transport.
func (s sshLines) Command(words string, fullScreen bool) string {
	return strings.TrimSpace(s.connect(map[bool]string{true: "-t "}[fullScreen], s.login.again(), s.host) + " " + words)
}

// Page implements wording.Transport. The place is in the fragment, which a browser sends to no server, log or other site.
func (s sshLines) Page(place string) string {
	if s.page == "" || place == "" {
		return s.page
	}
	return s.page + "#" + place
}

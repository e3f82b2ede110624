package test

import (
	"testing"

	"tictacssh/test/rig"
)

func TestAWatchLoginTakesNoSeat(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	host := contest(t, s.Address, "Ann", onLines, "new")
	code := host.roomCode()
	for _, login := range []string{"watch-" + code, "Plain-Watch-" + code} {
		output := printedBy(t, s.Address, rig.Login{Term: "dumb"}.As(login), "", "\r")
		mustPrint(t, output, `You are [A-Z][a-z]+[A-Z][a-z]+\d+\.`, "Ann is waiting for an opponent")
	}
	commandPrints(t, s.Address, rig.Login{}, "ssh -p 2222 watch-"+code+"@host --name Eye", "Ann is waiting for an opponent")
	contest(t, s.Address, "Bob", onLines, "join "+code)
	host.Expect("coin toss")
	host.Type("/invite\n")
	host.Expect(`can watch with this line:\nssh -p \d+ watch-` + code + "@")
}

func TestTheWayBackKeepsAPlainLogin(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for login, want := range map[string]string{"plain": "plain", "plain-bob": "plain-bob", "PLAIN–Eve": "plain-Eve", "plain-a;b": "plain"} {
		output := printedBy(t, s.Address, rig.Keyed(login).Screen().As(login), "", "\rhelp\rlocal\rb2\r/quit\r")
		mustPrint(t, output, `For the menu: +ssh -p \d+ `+want+"@", `come back to your game: ssh -p \d+ `+want+"@")
	}
}

func TestOnlyATerminalIsOfferedTheLoginName(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	wantNoMatch(t, printedBy(t, s.Address, rig.Login{User: "mary"}, "local", "\nb2\n"), "mary")
	for _, login := range []string{"mary", "plain-mary"} {
		mustPrint(t, printedBy(t, s.Address, rig.Login{User: login, Term: "dumb"}, "", "\r"), `You are mary\.`)
	}
}

func TestAShellsLineIsToldOfRemoteCommand(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, line := range []string{"tmux new -A", "cd x; bash -l", "zsh", "exec $SHELL", "/usr/bin/fish", "screen -R", "set -e && vim", "TERM=xterm mc", "~/bin/start"} {
		commandRefused(t, s.Address, rig.Login{}, line, "-o RemoteCommand=none")
	}
	for _, line := range []string{"jion ABC", "/jion", "new -x", "nwe --game=gomoku", "new --clock 3|x"} {
		_, stderr, _ := rig.Run(t, s.Address, rig.Login{}, line, "")
		wantNoMatch(t, stderr, "RemoteCommand")
	}
	commandPrints(t, s.Address, rig.Login{}, "local --name A;$B", `A;\$B is`)
}

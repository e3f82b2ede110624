package test

import (
	"strings"
	"testing"

	"tictacssh/test/rig"
)

func TestCommandsAreReadAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for command, want := range map[string]string{
		"local --name O'Brien":                        "O'Brien is",
		"local --name Mary Ann":                       "Mary Ann is",
		`local --name "Mary Ann" --mark q`:            "Mary Ann is Q",
		"  LOCAL   --NAME=Mary Ann --Game Vanish\r\n": "Vanish.*Mary Ann is",
		"local —name “Zoë B”":                         "Zoë B is",
		"/local -name Tic":                            "Tic is",
		"bot --name Mary Ann HARD":                    `Computer \(hard\)`,
		"--name Mary Ann Bot easy":                    `Computer \(easy\)`,
		"--game classic --name Tic":                   "Menu. You are Tic",
		"room Our Place --name Tic":                   "the room Our Place",
		"new --name Tic --size 4X4 --line 3":          "4x4, 3 in a row",
		"new --help":                                  "Commands:",
		"help join":                                   "Commands:",
	} {
		commandPrints(t, s.Address, rig.Login{}, command, want)
	}
	commandPrints(t, s.Address, rig.Keyed("tic"), "name Mary O'Brien-Smith", "You are now Mary O'Brien-Smith")
}

func TestCodesAreReadInAnyCaseAndSpacing(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	code := seatTicAndTac(t, s.Address).code
	head, tail := strings.ToLower(code[:4]), code[4:]
	for _, command := range []string{
		"JOIN " + head + tail, "join " + head + " " + tail, "watch " + head + "-" + tail, "join " + head + " - " + tail,
		"join-" + code, "join ssh -p 2222 join-" + code + "@host", "ssh join-" + code + "@host",
	} {
		commandPrints(t, s.Address, rig.Login{}, command+" --name Eye", "Room "+code)
	}
	for _, login := range []string{"Join-" + head + "-" + tail, "PLAIN-join-" + head + tail} {
		commandPrints(t, s.Address, rig.Login{User: login}, "--name Eye", "Room "+code)
	}
}

func TestRefusedCommandNamesItsCauseInOneLineAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for command, want := range map[string]string{
		"jion ABC":                        `no command "jion". Did you mean join\?`,
		"leader":                          `Did you mean leaderboard\?`,
		"ls -la":                          `no command "ls". The help command lists them all`,
		`""`:                              `no command ""`,
		"admin bna x":                     `Did you mean ban\?`,
		"admin":                           "one of these commands: who, kick",
		"join":                            "The command is: join CODE",
		"classic":                         "toss, coords or fields",
		"new --gmae classic":              `Did you mean --game\?`,
		"new --game":                      "--game needs a value",
		"new --game chess":                "Choose from classic",
		"new gomoku":                      "write --game gomoku",
		"new --line x":                    "whole number",
		"new --public=maybe":              "--public takes no value",
		"new --first mee":                 "toss, me, them",
		"new --clock soon":                `3\+2`,
		"new --size 2x2":                  "3 to 19",
		"new --size 4x4 --game gomoku":    "cannot go with --game",
		"new --mark 7":                    "one letter",
		"new --best-of 26":                "from 1 to 25 games",
		"bot hrad":                        "easy, medium, hard",
		"bot hard now":                    `"now" does not belong`,
		"join ABCDEF --game gomoku":       "--game does not apply to join",
		"rooms --clock 3+2":               "--clock does not apply to rooms",
		"quick --public":                  "--public does not apply to quick",
		"join NOSUCHROOM":                 "No room has the code",
		"resume":                          "no unfinished game",
		"name " + strings.Repeat("x", 21): "at most 20 columns",
	} {
		commandRefused(t, s.Address, rig.Keyed("tic"), command, want)
	}
	commandPrints(t, s.Address, rig.Keyed("tic"), "whoami", "nothing is stored")
	if rooms := s.Lobby.Stats().Rooms; rooms != 0 {
		t.Errorf("%d rooms were opened", rooms)
	}
	stdout, stderr, status := rig.Run(t, s.Address, rig.Login{}, "jion --json", "")
	if wantMatch(t, stdout, `^\{"type":"error","code":"unknown_command",.*\}\n$`); status != 1 || stderr == "" {
		t.Errorf("status %d, stderr %q", status, stderr)
	}
}

func TestHelpFitsATerminalAndItsExampleRuns(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	help := commandPrints(t, s.Address, rig.Login{}, "help", `(?s).+`)[0]
	wantNoMatch(t, help, `(?m)^.{81,}`)
	commandPrints(t, s.Address, rig.Login{}, wantMatch(t, help, `ssh -t -p \d+ localhost (.+)`)[1]+" --name Tic", "Ultimate")
}

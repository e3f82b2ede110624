package test

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"tictacssh/test/rig"
)

// retypings are what chat programs, phones and East Asian keyboards make of ASCII.
var retypings = map[string]func(string) string{
	"en dash":             strings.NewReplacer("--", "–", "-", "–").Replace,
	"em dash":             strings.NewReplacer("--", "—", "-", "—").Replace,
	"unbreakable":         strings.NewReplacer("-", "\u2011", " ", "\u00a0").Replace,
	"minus, narrow space": strings.NewReplacer("-", "\u2212", " ", "\u202f").Replace,
	"invisible marks":     func(text string) string { return "\u200e" + strings.ReplaceAll(text, "-", "-\u200b") },
	"full width":          width.Widen.String,
	"Japanese":            func(text string) string { return width.Widen.String(strings.ReplaceAll(text, "-", "ー")) },
}

func TestTypographyIsReadAsASCII(t *testing.T) {
	t.Parallel()
	for name, retype := range retypings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t)
			code := seatTicAndTac(t, s.Address).code
			for command, want := range map[string]string{
				"new --game gomoku --clock 3+2":        `Gomoku, 3\+2`,
				"local --size=4x4 --line 3 --mark q":   "4x4, 3 in a row.*Eye is Q",
				"--no-color bot easy":                  `Computer \(easy\)`,
				"new --help":                           "Commands:",
				"join " + code[:4] + "-" + code[4:]:    "Room " + code,
				"ssh -p 2222 join-" + code + "@host":   "Room " + code,
				"ssh plain-watch-" + code + "@host":    "Room " + code,
				`watch "ssh watch-` + code + `@a.org"`: "Room " + code,
			} {
				commandPrints(t, s.Address, rig.Login{}, retype(command)+" --name Eye", want)
			}
			commandRefused(t, s.Address, rig.Login{}, retype("new --gmae gomoku"), `Did you mean --game\?`)
			for _, login := range []string{"join-", "watch-", "plain-watch-"} {
				commandPrints(t, s.Address, rig.Login{User: retype(login + code)}, "--name Eye", "Room "+code)
			}
			lines := strings.Split("set no-color on|4.|b2|/cells|/menu|classic fields|Tic|z|Tac|m|1|4|2|5|3", "|")
			for i, line := range lines {
				if line != "Tic" && line != "Tac" {
					lines[i] = retype(line)
				}
			}
			mustPrint(t, printedBy(t, s.Address, rig.Login{}, "--name Eye", strings.Join(lines, "\n")), "no-color is now on", "X has b2", `\[Z\]\[Z\]\[Z\]`)
		})
	}
}

func TestNamesAndChatKeepTheirTypography(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for typed, name := range map[string]string{
		"O’Brien–Smith": "O’Brien–Smith", "–Ann–": "–Ann–", "Ann — B": "Ann — B", "ルーシー": "ルーシー", `a="b"`: `a="b"`, `"Al “X” B"`: "Al “X” B",
		"‘O’Brien B’": "O’Brien B", "„Zoë B“": "Zoë B", "«\u00a0Zoë B\u00a0»": "Zoë B", "”Zoë B”": "Zoë B", "＂Zoë B＂": "Zoë B",
	} {
		for _, option := range []string{"–name ", "—name="} {
			commandPrints(t, s.Address, rig.Keyed("tic"), "local –first me –game “vanish” "+option+typed, "Vanish. "+name+" is X")
		}
		commandPrints(t, s.Address, rig.Keyed("tic"), "ｎａｍｅ "+typed, "You are now "+name+`\.`)
	}
	const chat = "“ｇｇ” — it’s １–０"
	mustPrint(t, printedBy(t, s.Address, rig.Keyed("tic"), "local", "／ｓａｙ\u3000"+chat), "says: "+chat)
}

func TestUTF16IsReadAfterItsByteOrderMark(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		// Ċ and č each hold the byte of a line ending.
		saved := func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "|", "\r\n"))
			return encoded
		}
		mustPrint(t, printedBy(t, s.Address, rig.Login{}, "local --first me", saved("Ċč|b2|/say 🙂")), "Ċč plays b2", "says: 🙂")
		mustPrint(t, printedBy(t, s.Address, rig.Login{}, "local --json", saved("b2|a1|")), `"moves":\["b2","a1"\]`)
		game := saved("Ċč|z|Tac|m|1|4|2|5|3|")
		mustPrint(t, printedBy(t, s.Address, rig.Login{}, "classic fields", game), "Ċč is the winner")
		local := exec.Command(binary(t), "classic", "fields")
		local.Stdin = strings.NewReader(game)
		output, _ := local.Output() // the text tells
		mustPrint(t, string(output), "Ċč is the winner")
	}
}

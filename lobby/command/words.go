package command

import (
	"cmp"
	"regexp"
	"strings"

	"tictacssh/engine"
)

var (
	// A quote counts only around a whole word or value, so that O'Brien arrives as typed.
	wordForm = regexp.MustCompile(`([\p{Pd}\p{Cf}−ー][^\s\pZ=＝]+[=＝])?(?:"([^"]*)"|'([^']*)'|` +
		quotedBy(engine.DoubleQuotes) + `|` + quotedBy(engine.SingleQuotes) + `)(?:[\s\pZ]+|$)|[^\s\pZ]+`)
	inviteLogin = regexp.MustCompile(`(?i)(join|watch)-+(\w[\w-]*)`)
	// What may stand before an invite's login: one of our commands, and a program with its flags.
	inviteLead = regexp.MustCompile(`(?i)^(?:(join|watch) )?(?:[a-z]+ (?:-+\w+ |\d+ )*)?(?:plain-+|https?://\S*#)?$`)
	// Arguments of these kinds stay as typed.
	freeText = regexp.MustCompile(`NAME|TEXT|TARGET`)
)

func quotedBy(marks string) string { return `[` + marks + `]\pZ*(.*?)\pZ*[` + marks + `]` }

// splitWords splits a command line, and brings the names of options to their one spelling.
func splitWords(line string) (words []string) {
	for _, parts := range wordForm.FindAllStringSubmatch(line, -1) {
		word := parts[0]
		if quoted := strings.Join(parts[2:], ""); quoted != "" || strings.Trim(engine.Retype(word[len(parts[1]):]), "\"' \t") == "" {
			word = parts[1] + quoted
		}
		words = append(words, spellOption(word))
	}
	return readInvite(words)
}

// spellOption gives an option's name two hyphens and small letters. Its value, and any other word, stays as typed.
func spellOption(word string) string {
	typed, value, joined := strings.Cut(strings.Replace(word, "＝", "=", 1), "=")
	name := strings.ToLower(engine.Retype(typed))
	bare := strings.TrimLeft(name, "-")
	switch {
	case bare == name || bare == "":
		return word
	case bare == "h" || bare == "help":
		name = "--help"
	case findOption("--"+bare, table...) != nil, strings.HasPrefix(typed, "—"): // phones join two hyphens into an em dash
		name = "--" + bare
	case !strings.HasPrefix(name, "--"):
		return word
	}
	if joined {
		return name + "=" + value
	}
	return name
}

// readInvite turns an invite that was pasted where a command belongs into that command.
func readInvite(words []string) []string {
	lead := ""
	for i, word := range words {
		if first := Find(Outside, word); i == 0 && first != nil && first.Args != "CODE..." {
			break
		}
		word = engine.Retype(word)
		if login := inviteLogin.FindStringSubmatch(word); login != nil {
			before, _, _ := strings.Cut(word, login[0])
			if parts := inviteLead.FindStringSubmatch(lead + before); parts != nil {
				return append([]string{strings.ToLower(cmp.Or(parts[1], login[1])), login[2]}, words[i+1:]...)
			}
			break
		}
		lead += word + " "
	}
	return words
}

// read returns an argument as its command should get it: retyped, unless it is free text.
func (c *Command) read(arg string) string {
	if freeText.MatchString(c.Args) {
		return arg
	}
	return engine.Retype(arg)
}

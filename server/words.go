package server

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tictacssh/lobby"
)

// login is what a login name asks for. It carries an invite to clients that cannot send a command.
type login struct {
	plain   bool
	token   string
	request lobby.Request
}

var loginForm = regexp.MustCompile(`(?i)^(plain(?:-|$))?(?:(join|resume)-(.*))?$`)

func parseLogin(name string) (login, error) {
	if len(name) > maxLogin {
		return login{}, lobby.TooLong.Refuse("A login name can have at most %d bytes.", maxLogin)
	}
	parts := loginForm.FindStringSubmatch(strings.TrimSpace(name))
	if parts == nil {
		return login{}, nil
	}
	parsed := login{plain: parts[1] != ""}
	switch strings.ToLower(parts[2]) {
	case "join":
		parsed.request = lobby.Request{Way: lobby.Join, Target: parts[3]}
	case "resume":
		parsed.request, parsed.token = lobby.Request{Way: lobby.Resume}, parts[3]
	}
	return parsed, nil
}

// A quote counts only around a whole word or value, so that O'Brien arrives as typed. The client's
// shell has usually removed the quotes already.
var word = regexp.MustCompile(`(--[\w-]+=)?(?:"([^"]*)"|'([^']*)'|“([^”]*)”)(?:\s+|$)|\S+`)

// An invite given where a command belongs, whole or in part.
var pastedInvite = regexp.MustCompile(`(?i)^\s*(?:(join|watch)\s+)?(?:ssh\s+(?:-t\s+)?(?:-p\s*\d+\s+)?)?join-([\w-]+)(?:@\S*)?`)

// splitWords splits a command line, and brings the command and the flags' names to their one spelling.
func splitWords(line string) []string {
	if invite := pastedInvite.FindStringSubmatch(line); invite != nil {
		line = cmp.Or(invite[1], "join") + " " + strings.TrimLeft(invite[2], "-") + line[len(invite[0]):]
	}
	var words []string
	for _, parts := range word.FindAllStringSubmatch(line, -1) {
		text := parts[0]
		if quoted := parts[2] + parts[3] + parts[4]; quoted != "" || strings.Trim(strings.TrimPrefix(text, parts[1]), "\"' \t") == "" {
			text = parts[1] + quoted
		} else if flag, dashed := strings.CutPrefix(text, "—"); dashed && flag != "" {
			text = "--" + flag // what a phone makes of two hyphens
		}
		switch name, _, _ := strings.Cut(text, "="); {
		case strings.HasPrefix(text, "--"):
			text = strings.ToLower(name) + text[len(name):]
		case strings.HasPrefix(text, "-") && option("-"+strings.ToLower(name)) != nil:
			text = "-" + strings.ToLower(name) + text[len(name):]
		case len(words) == 0 || len(words) == 1 && words[0] == "admin":
			text = strings.ToLower(strings.TrimPrefix(text, "/"))
		}
		words = append(words, text)
	}
	return words
}

// joinTexts makes one word of each flag's free text, since ssh passes "Mary Ann" on without its quotes.
func joinTexts(words []string) []string { return joinText(joinText(words, "--name"), "--reason") }

func joinText(words []string, flag string) []string {
	at := slices.IndexFunc(words, func(w string) bool { return w == flag || strings.HasPrefix(w, flag+"=") })
	if at < 1 {
		return words
	}
	if words[at] == flag {
		at++
	}
	end := at + 1
	for end < len(words) && !strings.HasPrefix(words[end], "--") &&
		(words[0] != "bot" || !slices.Contains(lobby.Levels(), lobby.Level(strings.ToLower(words[end])))) {
		end++
	}
	if end > len(words) {
		return words
	}
	return slices.Concat(words[:at], []string{strings.Join(words[at:end], " ")}, words[end:])
}

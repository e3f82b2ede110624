package server

import (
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

// splitWords splits a command line, and lowers the case of the command and of flag names.
func splitWords(line string) []string {
	var words []string
	for _, parts := range word.FindAllStringSubmatch(line, -1) {
		text := parts[0]
		if quoted := parts[2] + parts[3] + parts[4]; quoted != "" || strings.Trim(strings.TrimPrefix(text, parts[1]), "\"' \t") == "" {
			text = parts[1] + quoted
		} else if flag, dashed := strings.CutPrefix(text, "—"); dashed && flag != "" {
			text = "--" + flag // what a phone makes of two hyphens
		}
		if name, _, _ := strings.Cut(text, "="); len(words) == 0 || strings.HasPrefix(text, "--") {
			text = strings.ToLower(name) + text[len(name):]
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

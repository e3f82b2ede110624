package terminal

// Alert returns what rings a terminal's bell, and shows a desktop notification if its TERM is known to have them.
// The text must be the program's own: a terminal may pass it to a command, and a desktop may read it as markup.
func Alert(term, text string) string {
	const bell, end = "\a", "\x1b\\"
	switch {
	case mentions(term, "screen", "tmux"): // which do not pass them on
	case mentions(term, "kitty"):
		return bell + "\x1b]99;o=unfocused;tictacssh: " + text + end
	case mentions(term, "foot", "ghostty", "wezterm"):
		return bell + "\x1b]777;notify;tictacssh;" + text + end
	}
	return bell
}

package tui

// levelOffer words the computer's choice on the home screen.
func (e *env) levelOffer(short bool) string {
	if short {
		return ""
	}
	return "eight levels to beat"
}

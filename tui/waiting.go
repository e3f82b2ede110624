package tui

import (
	"tictacssh/lobby"
)

func (r *roomScreen) drawWaiting(m *Model, c *canvas, space area) footer {
	view := r.view
	keys := []keyHelp{{"b", "play the computer"}, {"?", "rules"}, {"q", "back"}}
	lines := []message{{"Looking for an opponent…", bold}, {view.Describe(), dim}}
	switch {
	case !view.Seated:
		lines[0].text, keys = view.Pairing()+" is waiting for an opponent.", keys[1:]
	case view.Lonely:
		lines = append(lines, message{}, message{"Nobody else is looking just now.", normal}, message{"Press b to play the computer.", accent | bold})
	case !view.Quick:
		lines, keys = inviteLines(m, view), append([]keyHelp{{"c", "copy"}}, keys...)
	}

	var rows []message
	for _, line := range lines {
		if line.text == "" && space.height < 16 {
			continue
		}
		for _, text := range wrap(line.text, space.width) {
			rows = append(rows, message{text, line.ink})
		}
	}
	a := space.centred(space.width, len(rows))
	if space.height >= len(rows)+6 {
		a = c.logo(space.centred(space.width, len(rows)+5), true).below(2)
	}
	for i, row := range rows[:min(len(rows), a.height)] {
		c.centre(a, a.y+i, row.ink, row.text)
	}
	if r.fresh && r.log[len(r.log)-1].Kind == lobby.Chat {
		return footer{r.lastChat(), keys}
	}
	return footer{keys: keys}
}

// inviteLines keeps the command on a line of its own with nothing around it, so that selecting the line copies just that.
func inviteLines(m *Model, view lobby.View) []message {
	invite := m.Visitor.Invite(view.Code)
	lines := []message{{"Send this line to a friend:", normal}, {}, {invite.Command, accent | bold}, {}}
	if invite.Note != "" {
		lines = append(lines, message{invite.Note, dim})
	}
	if invite.LAN != "" {
		lines = append(lines, message{invite.LAN, normal}, message{})
	}
	if view.Name != "" {
		lines = append(lines, message{"Or they can ask for the room " + view.Name + ".", dim})
	}
	return append(lines, message{view.Describe() + ". Waiting for them…", normal})
}

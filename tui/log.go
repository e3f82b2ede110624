package tui

import (
	"slices"
	"strconv"
	"strings"

	"tictacssh/lobby"
)

// drawLog writes the score, and under it as much of the latest chat and events as fits.
func (r *roomScreen) drawLog(c *canvas, a area, muted bool) {
	if a.width == 0 || a.height < 2 {
		return
	}
	view := r.view
	x := c.put(a.x, a.y, dim, "Score ")
	x = c.put(x, a.y, firstInk|bold, strconv.Itoa(view.Players[0].Wins))
	x = c.put(c.put(x, a.y, dim, " - "), a.y, secondInk|bold, strconv.Itoa(view.Players[1].Wins))
	if view.Draws > 0 {
		c.put(x, a.y, dim, ", "+strconv.Itoa(view.Draws)+" drawn")
	}
	if muted {
		c.right(a.x+a.width, a.y, warning, "muted (s)")
	}
	c.place(a.x, a.y+1, span{ink: dim, text: strings.Repeat("─", a.width), width: a.width})

	a = a.below(2)
	var rows []message
	for i := len(r.log) - 1; i >= 0 && len(rows) < a.height; i-- {
		line := logLine(r.log[i])
		for _, text := range slices.Backward(wrap(line.text, a.width)) {
			rows = append(rows, message{text, line.ink})
		}
	}
	rows = rows[:min(len(rows), a.height)]
	for i, row := range rows {
		c.put(a.x, a.y+len(rows)-1-i, row.ink, row.text)
	}
}

func logLine(entry lobby.Entry) message {
	switch {
	case entry.Kind != lobby.Chat:
		return message{entry.Text, dim}
	case entry.Spectator:
		return message{entry.From + " (watching): " + entry.Text, normal}
	}
	return message{entry.From + ": " + entry.Text, normal}
}

// lastChat stands in for the log where there is no room for it.
func (r *roomScreen) lastChat() message {
	if !r.fresh {
		return message{}
	}
	return logLine(r.log[len(r.log)-1])
}

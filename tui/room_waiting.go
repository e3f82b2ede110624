package tui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// seekers are others who wait in the queue, each under a digit that stays theirs while they wait.
type seekers [5]*room.Scene

func (s *seekers) update(waiting []*room.Scene) {
	for i, shown := range s {
		if at := slices.IndexFunc(waiting, func(scene *room.Scene) bool { return shown != nil && scene.Code == shown.Code }); at >= 0 {
			waiting = slices.Delete(waiting, at, at+1)
		} else {
			s[i] = nil
		}
	}
	for i := range s {
		if s[i] == nil && len(waiting) > 0 {
			s[i], waiting = waiting[0], waiting[1:]
		}
	}
}

func (s *seekers) take(digit int) action {
	if digit > len(s) || s[digit-1] == nil {
		return nil
	}
	return accept(s[digit-1])
}

// lines are padded to one width, so that centring keeps their digits in a column.
func (s *seekers) lines(c *canvas.Canvas) (lines []message) {
	width := 0
	for i, scene := range s {
		if scene != nil {
			text := c.Fit(strconv.Itoa(i+1)+"  "+wording.Format(scene.Format())+" v "+wording.Pairing(scene), c.Width)
			lines, width = append(lines, message{text, urgentInk}), max(width, c.WidthOf(text))
		}
	}
	for i := range lines {
		lines[i].text += strings.Repeat(" ", width-c.WidthOf(lines[i].text))
	}
	return lines
}

func (r *roomScreen) isLive() bool { return r.view.Seeking() && r.view.Seated }

func (r *roomScreen) drawWaiting(transport wording.Transport, c *canvas.Canvas, space canvas.Area) footer {
	view := r.view
	keys := []key.Help{keyComputer.Help(), keyHelp.Help(), keyLeave.as("back")}
	lines := []message{{"Looking for an opponent…", canvas.Bold}, {wording.Game(view.Scene), canvas.Dim}}
	switch {
	case !view.Seated:
		lines[0].text, keys = wording.Pairing(view.Scene)+" is waiting for an opponent.", keys[1:]
	case view.For.Name != "":
		lines[0].text = "Waiting for " + account.Labelled(view.For.Name, view.For.Bot) + " to accept…"
		lines = append(lines, message{}, message{"You need not stay: it waits a day,\nand you are told of the answer.", canvas.Normal})
	case view.Seeking() && r.seekers != seekers{}:
		lines = append(append(lines, message{}, message{"Or take what others wait for:", canvas.Normal}), r.seekers.lines(c)...)
		keys = append([]key.Help{{Key: "1-" + strconv.Itoa(len(r.seekers)), Desc: "take"}}, keys...)
	case view.Lonely:
		lines = append(lines, message{}, message{"Nobody else is looking just now.", canvas.Normal}, message{"Press " + keyComputer.name() + " to play the computer.", canvas.Accent | canvas.Bold})
	case !view.Seeking():
		lines, keys = inviteLines(transport, view), slices.Concat([]key.Help{keyCopy.Help()}, qrKey(transport), keys)
	}

	var rows []message
	for _, line := range slices.DeleteFunc(lines, func(line message) bool { return line.text == "" && space.Height < 16 }) {
		for _, text := range c.Wrap(line.text, space.Width) {
			rows = append(rows, message{text, line.ink})
		}
	}
	a := space.Centred(space.Width, len(rows))
	if space.Height >= len(rows)+6 {
		a = drawLogo(c, space.Centred(space.Width, len(rows)+5), true).Below(2)
	}
	for i, row := range rows[:min(len(rows), a.Height)] {
		c.Centre(a, a.Y+i, row.ink, row.text)
	}
	if r.log.chatIsNews() {
		return footer{r.log.news, keys}
	}
	return footer{keys: keys}
}

// inviteLines keeps the command on a line of its own with nothing around it, so that selecting the line copies just that.
func inviteLines(transport wording.Transport, view room.View) []message {
	invite := transport.Invite(view.Code, false)
	lines := []message{{"Send this line to a friend:", canvas.Normal}, {}, {invite.Command, canvas.Accent | canvas.Bold}, {}}
	if invite.Note != "" {
		lines = append(lines, message{invite.Note, canvas.Dim})
	}
	if invite.LAN != "" {
		lines = append(lines, message{invite.LAN, canvas.Normal})
	}
	if invite.Note != "" || invite.LAN != "" {
		lines = append(lines, message{})
	}
	if invite.Link != "" {
		lines = append(lines, message{wording.OrInBrowser, canvas.Dim}, message{invite.Link, canvas.Accent | canvas.Bold}, message{})
	}
	if view.Name != "" {
		lines = append(lines, message{"Or they can ask for the room " + view.Name + ".", canvas.Dim})
	}
	return append(lines, message{wording.Game(view.Scene) + ". Waiting for them…", canvas.Normal})
}

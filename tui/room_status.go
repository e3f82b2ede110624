package tui

import (
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// situation says what the game is waiting for, if it is more than a move.
func (r *roomScreen) situation(now time.Time) message {
	view, urgent := r.view, canvas.Warning|canvas.Bold
	at, counting := wording.Countdown(r.view)
	switch opponent := view.Opponent(); {
	case !view.Seated:
		return message{}
	case view.Can(match.Claim):
		return message{"Opponent away. " + keyOf(command.InRoom, string(match.Claim)) + " claims the game.", urgent}
	case at.After(now):
		return message{fmt.Sprintf(counting, (at.Sub(now)+time.Second-1)/time.Second), canvas.Normal}
	case view.Asked() != "":
		return message{wording.Offer(opponent.Name, view.Asked(), view.Proposal), urgent}
	case view.Offer != "" || view.Players[view.You].WantsRematch:
		return message{"Waiting for " + opponent.Name + " to answer.", canvas.Dim}
	case !opponent.Connected && view.Over():
		return message{opponent.Name + " has left.", canvas.Dim}
	case !opponent.Connected:
		return message{opponent.Name + " is away. The seat is kept.", canvas.Normal}
	}
	return message{}
}

// reminder is what the room has to say while another screen covers it.
func (r *roomScreen) reminder() message {
	switch situation := r.situation(time.Now()); {
	case situation.ink == canvas.Warning|canvas.Bold:
		return message{situation.text + " Press " + keyBack.name() + " to answer.", situation.ink}
	case r.view.YourTurn() && !r.view.Solo:
		return message{"Your turn. Press " + keyBack.name() + " to get back.", canvas.Accent | canvas.Bold}
	}
	return message{}
}

// nextTick returns how long until a clock or a countdown shows another second.
func (r *roomScreen) nextTick(now time.Time) (time.Duration, bool) {
	wait := time.Hour
	at, _ := wording.Countdown(r.view)
	if left := at.Sub(now); left > 0 {
		wait = left % time.Second
	}
	if left := r.view.Left(r.view.ToAct(), now); r.view.Running() && left > 0 {
		wait = min(wait, left%time.Second)
	}
	return wait + time.Millisecond, wait < time.Hour
}

func (r *roomScreen) drawWaiting(transport wording.Transport, c *canvas.Canvas, space canvas.Area) footer {
	view := r.view
	keys := []key.Help{keyComputer.Help(), keyHelp.Help(), keyLeave.as("back")}
	lines := []message{{"Looking for an opponent…", canvas.Bold}, {wording.Game(view.Scene), canvas.Dim}}
	switch {
	case !view.Seated:
		lines[0].text, keys = wording.Pairing(view.Scene)+" is waiting for an opponent.", keys[1:]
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
		lines = append(lines, message{invite.LAN, canvas.Normal}, message{})
	}
	if invite.Link != "" {
		lines = append(lines, message{wording.OrInBrowser, canvas.Dim}, message{invite.Link, canvas.Accent | canvas.Bold}, message{})
	}
	if view.Name != "" {
		lines = append(lines, message{"Or they can ask for the room " + view.Name + ".", canvas.Dim})
	}
	return append(lines, message{wording.Game(view.Scene) + ". Waiting for them…", canvas.Normal})
}

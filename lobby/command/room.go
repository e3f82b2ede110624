package command

import (
	"cmp"
	"strings"

	"tictacssh/lobby/account"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

var roomCommands = []Command{
	{Name: "say", Args: "TEXT", Help: "chat", run: say},
	{Name: "board", Help: "show the board and the clocks", run: func(*Call) (Result, error) { return ShowBoard, nil }},
	{Name: "cells", Help: "say in words where the marks are", run: cells},
	action(match.Draw, "d", "accept", "offer or accept a draw"),
	action(match.Undo, "u", "allow", "ask for or allow a takeback"),
	{
		Name: string(room.Rematch), Help: "offer or accept a rematch", Action: room.Rematch, Entry: Entry{Key: "r"},
		Options: []*Option{gameOption, sizeOption, lineOption, clockOption, bestOfOption}, run: rematch,
	},
	{Name: "accept", Help: "accept a rematch on the terms proposed", run: func(c *Call) (Result, error) {
		if c.View.Asked() != room.Rematch {
			return nil, match.NotNow.Refuse("No rematch is on offer.")
		}
		return nil, c.Visitor.Propose(cmp.Or(c.View.Proposal, c.View.Format()))
	}},
	action(match.Decline, "n", "", "decline an offer"),
	action(match.Claim, "w", "", "claim an abandoned game"),
	action(match.Resign, "", "", "give the game up"),
	action(room.Cancel, "", "", "withdraw an invite"),
	{Name: "hint", Help: "get a good move, against the computer", run: hint},
	{Name: "review", Help: "list the bad moves of a finished game", run: reviewInRoom},
	{Name: "bot", Help: "play the computer instead of waiting", run: computerInstead},
	{Name: "invite", Help: "show the invite, and your own way back", run: func(c *Call) (Result, error) {
		return c.invite(wording.Invitation(c.View.Scene, c.Transport), c.Transport.Invite(c.View.Code, !c.View.Waiting()))
	}},
	{Name: "mute", Help: "mute chat, or unmute it", run: toggleMute},
	{Name: "rules", Help: "explain the game", run: func(c *Call) (Result, error) {
		return notice("%s. %s", wording.Game(c.View.Scene), strings.Join(c.View.Variant.Game.Rules(), " "))
	}},
	{Name: "menu", Help: "go to the menu; your seat is kept", run: func(c *Call) (Result, error) {
		c.Visitor.Leave(room.ByChoice)
		return ShowMenu, nil
	}},
	{Name: "help", Help: "show this list", run: roomHelp},
	{Name: "quit", Help: "disconnect; your seat is kept", run: quit},
}

// action is the command that takes one of a room's actions. Its key, if any, takes it on the full screen,
// where an offer within a game is labelled with another word while it awaits an answer.
func action(a match.Action, key, answer, help string) Command {
	return Command{Name: string(a), Help: help, Action: a, Entry: Entry{Key: key, Label: answer}, run: func(c *Call) (Result, error) { return nil, c.Visitor.Do(a) }}
}

// rematch never accepts other terms than its own, so a program that asks for one after every game is safe.
func rematch(c *Call) (Result, error) {
	format, err := c.format(c.View.Format())
	if err != nil {
		return nil, err
	}
	return nil, c.Visitor.Propose(format)
}

func say(c *Call) (Result, error) { return nil, c.Visitor.Say(c.arg(0)) }

func roomHelp(c *Call) (Result, error) {
	lines := []string{helpAtBoard(InRoom, c.View.Variant, "")}
	if c.Tournament.Page != nil {
		lines = append(lines, "In this tournament, /menu leads to its page, and /standings and /withdraw work here too.")
	}
	var more []string
	for _, command := range All(Outside) {
		if command.Anywhere {
			more = append(more, "/"+command.usage())
		}
	}
	return notice("%s\nFor another game or clock, give /rematch options, as in /rematch --game ultimate --clock 3+2.\nThese work here as at the menu: %s.",
		strings.Join(lines, "\n"), strings.Join(more, ", "))
}

// linksObject is a notice whose commands and links are also given apart, for a program to show.
type linksObject struct {
	noticeObject
	Command string `json:"command"`
	Link    string `json:"link,omitempty"`
	Resume  string `json:"resume,omitempty"`
}

func withLinks(text, command, link, resume string) report {
	return report{func() string { return text }, []any{linksObject{noticeObject{"notice", text}, command, link, resume}}}
}

func (c *Call) invite(invitation string, way wording.Invite) (Result, error) {
	back := wording.WayBack(c.Visitor.Login, c.Transport)
	return withLinks(invitation+"\nYour own way back: "+back, way.Command, way.Link, back), nil
}

func cells(c *Call) (Result, error) {
	if c.View.Waiting() {
		return ShowBoard, nil
	}
	return Notice(wording.Cells(c.View.Position, c.View.Marks())), nil
}

type hintObject struct {
	Type string `json:"type"`
	Move string `json:"move"`
}

func hint(c *Call) (Result, error) {
	advice, err := c.Visitor.Hint(c.ctx)
	cell := c.View.Variant.CellName(advice.Move)
	return report{func() string { return "Hint: " + cell + "." }, []any{hintObject{"hint", cell}}}, err
}

func computerInstead(c *Call) (Result, error) {
	if !c.View.Waiting() || !c.View.Seated {
		return nil, match.NotNow.Refuse("/bot is for while you wait for an opponent. Otherwise use /menu first.")
	}
	return nil, c.Visitor.Enter(c.ctx, c.Request.ComputerInstead(c.View))
}

func toggleMute(c *Call) (Result, error) {
	muted := !c.Visitor.Profile().Has(account.MuteChat)
	return map[bool]Notice{true: "Chat is muted, until you type /mute again.", false: "Chat is on."}[muted], c.Visitor.Switch(account.MuteChat, muted)
}

package protocol

import (
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

// displayObject is the part of a state that lets a program show a game to a person, knowing none of its rules.
type displayObject struct {
	Title      string           `json:"title"`
	NextMark   string           `json:"next_mark,omitempty"`
	Guide      string           `json:"guide,omitempty"`
	Ending     string           `json:"ending,omitempty"`
	Running    bool             `json:"running,omitempty"`
	Countdown  *countdownObject `json:"countdown,omitempty"`
	Spectators int              `json:"spectators,omitempty"`
	Link       string           `json:"link,omitempty"`
}

type countdownObject struct {
	Text string `json:"text"`
	Left int64  `json:"time_left_ms"`
}

func (j JSON) display(view room.View) displayObject {
	object := displayObject{Title: wording.Game(view.Scene), Spectators: view.Spectators}
	switch {
	case view.Waiting() && !view.Seeking():
		object.Link = j.Transport.Invite(view.Code, false).Link
	case view.Playing():
		object.NextMark, object.Running = view.Marks()[view.Position.Turn()], view.Running() || view.Clock.Days > 0
	case view.Over():
		object.Ending = strings.TrimSpace(wording.Ending(view.Scene) + " " + wording.MatchEnding(view.Scene))
	}
	if view.YourTurn() {
		object.Guide = wording.OpeningStep(view.Scene, "press")
	}
	if at, text := wording.Countdown(view); time.Until(at) > 0 {
		object.Countdown = &countdownObject{text, time.Until(at).Milliseconds()}
	}
	return object
}

type helloObject struct {
	Type    string       `json:"type"`
	Name    string       `json:"name"`
	Stored  bool         `json:"stored"`
	Guest   bool         `json:"guest"`
	Command string       `json:"command"`
	MOTD    string       `json:"motd,omitempty"`
	Games   []kindObject `json:"games"`
	Levels  []bot.Level  `json:"levels"`
}

type kindObject struct {
	Game    engine.Game `json:"game"`
	Title   string      `json:"title"`
	Summary string      `json:"summary"`
}

// Hello tells a program that makes its own menu who the visitor is, and what the server offers.
func (j JSON) Hello(motd string) {
	p := j.Visitor.Profile()
	hello := helloObject{Type: "hello", Name: p.Name, Stored: p.Stored(), Guest: p.Guest(), Command: j.Transport.Command("", false), MOTD: motd, Levels: bot.Levels()}
	for _, game := range engine.Presets() {
		hello.Games = append(hello.Games, kindObject{game, game.Variant().Title(), game.Summary()})
	}
	encode(j.Print, hello)
}

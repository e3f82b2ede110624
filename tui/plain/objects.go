package plain

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// objects is the voice of JSON lines. docs/protocol.md describes each object.
type objects struct {
	console *Console
	visitor *lobby.Visitor
}

type stateObject struct {
	Type    string         `json:"type"`
	Room    string         `json:"room"`
	ID      *string        `json:"id"`
	Game    engine.Game    `json:"game"`
	Status  string         `json:"status"`
	You     *engine.Side   `json:"you"`
	Turn    *engine.Side   `json:"turn"`
	Players []playerObject `json:"players"`
	Moves   []string       `json:"moves"`
	Legal   []string       `json:"legal"`
	Winner  *engine.Side   `json:"winner"`
	Reason  *engine.Reason `json:"reason"`
	termsObject
	Actions []match.Action `json:"actions"`
	Offer   *offerObject   `json:"offer,omitempty"`
	Paused  bool           `json:"paused,omitempty"`
	Invite  string         `json:"invite,omitempty"`
	Resume  string         `json:"resume,omitempty"`
}

type termsObject struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Line   int    `json:"line"`
	Clock  string `json:"clock"`
	Rated  bool   `json:"rated"`
}

type playerObject struct {
	Name        string `json:"name"`
	Mark        string `json:"mark"`
	Connected   bool   `json:"connected"`
	Wins        int    `json:"wins,omitempty"`
	TimeLeft    *int64 `json:"time_left_ms,omitempty"`
	Rating      int    `json:"rating,omitempty"`
	Provisional bool   `json:"provisional,omitempty"`
	Change      *int   `json:"rating_change,omitempty"`
}

type offerObject struct {
	Kind match.Action `json:"kind"`
	By   engine.Side  `json:"by"`
}

// lineObject is every object but a state.
type lineObject struct {
	Type      string      `json:"type"`
	From      string      `json:"from,omitempty"`
	Text      string      `json:"text,omitempty"`
	Spectator bool        `json:"spectator,omitempty"`
	Move      string      `json:"move,omitempty"`
	Code      engine.Code `json:"code,omitempty"`
	Message   string      `json:"message,omitempty"`
}

// encode returns an object as one line.
func encode[T any](object T) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(object) // plain structs, into memory
	return line.Bytes()
}

// WriteRefusal writes a refusal as a JSON line.
func WriteRefusal(out io.Writer, refusal engine.Refusal) error {
	_, err := out.Write(encode(refusalObject(refusal)))
	return err
}

func refusalObject(refusal engine.Refusal) lineObject {
	return lineObject{Type: "error", Code: refusal.Code, Message: refusal.Message}
}

func (o *objects) refuse(refusal engine.Refusal, _ lobby.View) {
	o.console.print(encode(refusalObject(refusal)))
}

func (o *objects) say(text string) { o.console.print(encode(lineObject{Type: "notice", Text: text})) }

func (o *objects) hint(cell string) { o.console.print(encode(lineObject{Type: "hint", Move: cell})) }

func (o *objects) update(before lobby.View, update lobby.Update) {
	// A state that differs only in its count of spectators would look like a second call to move.
	view := update.View
	if view.Scene != nil && (before.Scene == nil || len(update.News) > 0 || !view.OnlyRecounts(before.Scene)) {
		o.board(view)
	}
	for _, entry := range update.News {
		switch {
		case entry.Kind == lobby.Chat:
			o.console.print(encode(lineObject{Type: "chat", From: entry.From, Text: entry.Text, Spectator: entry.Spectator}))
		case entry.Kind == lobby.Notice && entry.Text != "":
			o.say(entry.Text)
		}
	}
}

// when returns a value that is null in JSON unless it applies.
func when[T any](applies bool, value T) *T {
	if applies {
		return &value
	}
	return nil
}

func phase(scene *lobby.Scene) string {
	switch {
	case scene.Waiting():
		return "waiting"
	case scene.Over():
		return "over"
	}
	return "playing"
}

func termsOf(terms match.Terms, rated bool) termsObject {
	v := terms.Variant
	return termsObject{Width: v.Width, Height: v.Height, Line: v.Line, Clock: terms.Clock.String(), Rated: rated}
}

func playersOf(scene *lobby.Scene) []playerObject {
	players, now := make([]playerObject, 0, 2), time.Now()
	for side, p := range scene.Players {
		if side == 1 && scene.Waiting() {
			break
		}
		players = append(players, playerObject{
			Name: p.Name, Mark: p.Mark, Connected: p.Connected, Wins: p.Wins, Rating: p.Rating, Provisional: p.Provisional,
			TimeLeft: when(scene.Clock.Timed(), scene.Left(engine.Side(side), now).Milliseconds()),
			Change:   when(scene.Rated && scene.Over(), p.Change),
		})
	}
	return players
}

func (o *objects) board(view lobby.View) {
	winner, won := view.Status.Winner()
	state := stateObject{
		Type: "state", Room: view.Code, ID: when(!view.Waiting(), view.GameID), Game: view.Variant.Game, Status: phase(view.Scene),
		You: when(view.Seated, view.You), Turn: when(view.Playing(), view.Turn()), Players: playersOf(view.Scene),
		Moves: view.Variant.CellNames(view.Moves), Legal: []string{}, Winner: when(won, winner), Reason: when(view.Over(), view.Reason),
		termsObject: termsOf(view.Terms, view.Rated), Actions: view.Actions(), Paused: !view.Frozen.IsZero(),
		Offer: when(view.Offer != "", offerObject{view.Offer, view.OfferBy}),
	}
	if view.Playing() {
		state.Legal = view.Variant.CellNames(view.Position.Legal())
	}
	for side, player := range view.Players {
		if player.WantsRematch {
			state.Offer = &offerObject{lobby.Rematch, engine.Side(side)}
		}
	}
	if view.Waiting() && !view.Quick {
		state.Invite = o.visitor.Invite(view.Code).Command
	}
	if view.Seated && o.visitor.Profile().Guest() {
		state.Resume = o.visitor.Comeback()
	}
	o.console.print(encode(&state))
}

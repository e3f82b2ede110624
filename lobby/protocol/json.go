package protocol

import (
	"encoding/json"
	"io"
	"strings"
	"sync"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

// JSON is the Voice of JSON lines.
type JSON struct {
	*command.Session
	Print Printer
}

// Printer takes whole lines, and must not keep them.
type Printer func(line []byte)

func (p Printer) Write(line []byte) (int, error) {
	p(line)
	return len(line), nil
}

type stateObject struct {
	Type    string                 `json:"type"`
	Room    string                 `json:"room"`
	ID      *string                `json:"id"`
	Game    engine.Game            `json:"game"`
	Status  string                 `json:"status"`
	You     *match.Seat            `json:"you"`
	Turn    *match.Seat            `json:"turn"`
	Players []command.PlayerObject `json:"players"`
	Moves   []string               `json:"moves"`
	Legal   []string               `json:"legal"`
	Winner  *match.Seat            `json:"winner"`
	Reason  *engine.Reason         `json:"reason"`
	command.TermsObject
	command.PositionObject
	displayObject
	Deadline   time.Time      `json:"deadline,omitzero"`
	For        string         `json:"for,omitempty"`
	Draws      int            `json:"draws,omitempty"`
	Match      *matchObject   `json:"match,omitempty"`
	Actions    []match.Action `json:"actions"`
	Offer      *offerObject   `json:"offer,omitempty"`
	Paused     bool           `json:"paused,omitempty"`
	Invite     string         `json:"invite,omitempty"`
	Resume     string         `json:"resume,omitempty"`
	Puzzle     *puzzleObject  `json:"puzzle,omitempty"`
	Lesson     *lessonObject  `json:"lesson,omitempty"`
	Tournament string         `json:"tournament,omitempty"`
}

type offerObject struct {
	Kind match.Action `json:"kind"`
	By   match.Seat   `json:"by"`
	Text string       `json:"text"`
	*formatObject
}

func offerOf(view room.View, kind match.Action, by match.Seat) *offerObject {
	return &offerObject{kind, by, wording.Offer(view.Players[by].Name, kind, view.Proposal), formatOf(view.Proposal)}
}

type formatObject struct {
	Game   engine.Game `json:"game"`
	Width  int         `json:"width"`
	Height int         `json:"height"`
	Line   int         `json:"line"`
	Clock  string      `json:"clock"`
	BestOf int         `json:"best_of,omitempty"`
}

func formatOf(f room.Format) *formatObject {
	return command.When(f != room.Format{}, formatObject{f.Variant.Game, f.Variant.Width, f.Variant.Height, f.Variant.Line, f.Clock.String(), f.BestOf})
}

type matchObject struct {
	BestOf int         `json:"best_of"`
	Over   bool        `json:"over"`
	Winner *match.Seat `json:"winner"`
}

type chatObject struct {
	Type       string  `json:"type"`
	From       string  `json:"from"`
	Text       string  `json:"text"`
	Bot        bool    `json:"bot,omitempty"`
	Spectator  bool    `json:"spectator,omitempty"`
	Tournament *string `json:"tournament,omitempty"`
}

type eventObject struct {
	Type   string      `json:"type"`
	Kind   room.Kind   `json:"kind"`
	Room   string      `json:"room,omitempty"`
	Text   string      `json:"text"`
	Name   string      `json:"name,omitempty"`
	Bot    bool        `json:"bot,omitempty"`
	Detail room.Detail `json:"detail,omitempty"`
	*formatObject
}

type errorObject struct {
	Type    string      `json:"type"`
	Code    engine.Code `json:"code"`
	Message string      `json:"message"`
}

// encode writes objects, one to a line.
func encode(lines io.Writer, objects ...any) {
	encoder := json.NewEncoder(lines)
	encoder.SetEscapeHTML(false)
	for _, object := range objects {
		_ = encoder.Encode(object) // plain structs, into memory
	}
}

// asJSON makes a voice of sentences print a report's objects, for one command with --json.
func asJSON(report command.Report, voice Voice) command.Report {
	if _, already := voice.(JSON); already {
		return report
	}
	var lines strings.Builder
	encode(&lines, report.Objects()...)
	return command.Notice(strings.TrimSpace(lines.String()))
}

// Report implements Voice.
func (j JSON) Report(report command.Report) { encode(j.Print, report.Objects()...) }

// Refuse implements Voice.
func (j JSON) Refuse(refusal engine.Refusal, _ room.View) {
	encode(j.Print, errorObject{"error", refusal.Code, refusal.Message})
}

// Menu implements Voice. A program needs none.
func (JSON) Menu(bool) {}

// Update implements Voice.
func (j JSON) Update(before room.View, update room.Update) {
	if view := update.View; view.Scene != nil && (before.Scene == nil || len(update.Events) > 0 || isNews(before, view)) {
		j.Board(view)
	}
	for _, e := range update.Events {
		object := eventObject{"event", e.Kind, e.Room, wording.Event(e), e.Name, e.Bot, e.Detail, formatOf(e.Format)}
		switch e.Kind {
		case room.Chat:
			encode(j.Print, chatObject{"chat", e.Name, e.Text, e.Bot, e.Detail == room.Watching, command.When(e.Detail == room.OnPage, e.Room)})
			continue
		case room.Closed, room.Announcement:
			object.Type = "notice" // the server is speaking, rather than the game
		}
		encode(j.Print, object)
	}
}

// isNews leaves out two states that would mislead a program: one that differs only in its count of spectators
// looks like a second call to move, and in a tournament the opponent's moving on looks like a second ending.
func isNews(before, view room.View) bool {
	return !view.OnlyRecounts(before.Scene) && (view.Source != room.Tournament || !before.Over() || before.GameID != view.GameID)
}

// Page implements Voice.
func (j JSON) Page(_, page tournament.View) {
	encode(j.Print, j.TournamentOf(page, command.ExtentFor(page.Page)))
}

// states are used again, since each move needs one for each viewer and they are large.
var states = sync.Pool{New: func() any { return new(stateObject) }}

// Board implements Voice.
func (j JSON) Board(view room.View) {
	state := states.Get().(*stateObject)
	defer states.Put(state)
	*state = j.state(view)
	encode(j.Print, state)
}

func (j JSON) state(view room.View) stateObject {
	winner, won := view.Result.Winner()
	state := stateObject{
		Type: "state", Room: view.Code, ID: command.When(!view.Waiting(), view.GameID), Game: view.Variant.Game, Status: command.StatusOf(view.Scene),
		You: command.When(view.Seated, view.You), Turn: command.When(view.Playing(), view.ToAct()), Players: command.PlayersOf(view.Scene),
		Moves: view.Variant.CellNames(view.Moves), Legal: []string{}, Winner: command.When(won, winner), Reason: command.When(view.Over(), view.Reason),
		TermsObject: command.TermsOf(view.Terms, view.Rated), Actions: view.Actions(), Paused: !view.Frozen.IsZero(),
		PositionObject: command.PositionOf(&view.Match, view.Marks()), displayObject: j.display(view),
		Deadline: command.DeadlineOf(view.Scene), For: view.For.Name, Draws: view.Draws,
	}
	// The code is the key to entering, so a spectator gets it only if they came by it.
	if code := view.Fixture.Tournament; view.Seated || j.Tournament.Page != nil && j.Tournament.Code == code {
		state.Tournament = code
	}
	if winner, won := view.MatchResult().Winner(); view.BestOf > 0 {
		state.Match = &matchObject{view.BestOf, view.MatchResult() != match.Undecided, command.When(won, winner)}
	}
	if view.Playing() {
		state.Legal = view.Variant.CellNames(view.Position.Legal())
	}
	if view.Offer != "" {
		state.Offer = offerOf(view, view.Offer, view.OfferBy)
	}
	for _, seat := range match.Seats() {
		if view.Players[seat].WantsRematch {
			state.Offer = offerOf(view, room.Rematch, seat)
		}
	}
	if view.Waiting() && !view.Seeking() {
		state.Invite = j.Transport.Invite(view.Code, false).Command
	}
	if view.Seated && j.Visitor.Profile().Guest() {
		state.Resume = wording.WayBack(j.Visitor.Login, j.Transport)
	}
	return state
}

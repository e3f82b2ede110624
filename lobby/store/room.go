package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"net/netip"
	"strings"
	"sync"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/match"
)

// Room is all of a room that outlives the process. It is a value: a copy shares nothing that changes.
type Room struct {
	Code   string       `json:"-"`
	Name   string       `json:"name,omitempty"`
	Source string       `json:"source,omitempty"` // what the game was started by
	Origin netip.Prefix `json:"origin,omitzero"`  // the network whose share of rooms it counts against
	Public bool         `json:"public,omitempty"`
	Casual bool         `json:"casual,omitempty"`
	First  string       `json:"first,omitempty"`   // who starts the first game, as the host sees it
	Seats  [2]Seat      `json:"seats"`             // by match.Seat once play starts; until then the host's comes first
	For    Seat         `json:"for,omitzero"`      // while a challenge waits, whom it is for
	BestOf int          `json:"best_of,omitempty"` // games in a match; 0 for single games
	Draws  int          `json:"draws,omitempty"`
	GameID string       `json:"game,omitempty"`  // empty while the room waits for its second player
	Aided  bool         `json:"aided,omitempty"` // the game has had a hint or a takeback
	Beaten int          `json:"-"`               // for FinishGame: the level of the computer that the winner has earned, or 0
	// Unfiled means that the game is past an allowance, and is kept only as long as games between guests are.
	Unfiled bool        `json:"unfiled,omitempty"`
	Fixture Fixture     `json:"tournament,omitzero"`
	Match   match.Match `json:"-"`
}

// Owner is whose a seat is: a player's or a guest's. The zero value is nobody's.
type Owner struct {
	Player PlayerID `json:"player,omitempty"`
	Guest  string   `json:"guest,omitempty"` // a hash of the resume token
}

// Seat is what a room keeps of one of its two players.
type Seat struct {
	Owner
	Level  string `json:"level,omitempty"` // set in the computer's seat
	Name   string `json:"name,omitempty"`
	Bot    bool   `json:"bot,omitempty"`   // the owner is marked as a program
	Wish   string `json:"wish,omitempty"`  // the mark that the owner chose
	Mark   string `json:"mark,omitempty"`  // the mark in this game
	Route  string `json:"route,omitempty"` // a hash of how a guest came, by which they are known if they come so again
	Host   bool   `json:"host,omitempty"`
	Parked bool   `json:"parked,omitempty"` // the owner left by choice, so is not brought back unasked
	Wins   int    `json:"wins,omitempty"`

	Rating      int  `json:"rating,omitempty"` // 0 in a game that did not start as rated
	Provisional bool `json:"provisional,omitempty"`
	Change      int  `json:"change,omitempty"` // what the finished game did to Rating
}

// roomState is the JSON of the rooms table.
type roomState struct {
	Room
	match.Policy
	Variant string        `json:"variant"`
	Clock   string        `json:"clock"`
	Given   int           `json:"given,omitempty"`
	Rated   bool          `json:"rated,omitempty"`
	Moves   string        `json:"moves"`
	Banked  [2]int64      `json:"banked"`
	Times   []int64       `json:"times,omitempty"`
	Result  match.Result  `json:"status"`
	Reason  engine.Reason `json:"reason,omitempty"`
}

// roomStates are used again, since each move needs one and they are large.
var roomStates = sync.Pool{New: func() any { return new(roomState) }}

// SaveRoom stores a room as it now stands.
func (s *Store) SaveRoom(room *Room) error {
	state := roomStates.Get().(*roomState)
	defer roomStates.Put(state)
	state.Room = *room
	return s.write(func(db *database) error { return s.saveRoom(db, state) })
}

// saveRoom stores a state's Room, from which it fills in the rest.
func (s *Store) saveRoom(db *database, state *roomState) error {
	room, m := &state.Room, &state.Match
	times := make([]int64, len(m.Times))
	for i, left := range m.Times {
		times[i] = left.Milliseconds()
	}
	*state = roomState{
		Room: *room, Variant: m.Variant.String(), Clock: m.Clock.String(), Policy: m.Policy, Given: m.Given, Rated: m.Rated,
		Moves: writeMoves(m.Variant, m.Moves), Banked: [2]int64{m.Banked[0].Milliseconds(), m.Banked[1].Milliseconds()},
		Times: times, Result: m.Result, Reason: m.Reason,
	}
	s.roomText.Reset()
	if err := json.NewEncoder(&s.roomText).Encode(state); err != nil {
		return err
	}
	return db.exec(`INSERT INTO rooms VALUES (?1, ?2, ?3, CAST(?4 AS TEXT)) ON CONFLICT DO UPDATE SET since = ?2, hosted = ?3, state = excluded.state`,
		room.Code, s.uptime.at(m.Since), room.GameID == "" && m.Away[0].IsZero(), bytes.TrimSpace(s.roomText.Bytes()))
}

// DeleteRoom removes a room. Its finished games stay.
func (s *Store) DeleteRoom(code string) error {
	return s.write(func(db *database) error { return db.exec(`DELETE FROM rooms WHERE code = ?`, code) })
}

func readRoom(rows *sql.Rows, room *Room) error {
	var (
		state roomState
		since int64
		text  sql.RawBytes
	)
	if err := rows.Scan(&state.Code, &since, &text); err != nil {
		return err
	}
	if err := json.Unmarshal(text, &state); err != nil {
		return err
	}
	terms, moves, err := readPlay(state.Variant, state.Clock, state.Moves)
	if err != nil {
		return err
	}
	terms.Policy = state.Policy
	m := match.New(terms, state.Rated, time.UnixMilli(since))
	m.Given, m.Result, m.Reason = min(max(0, state.Given), len(moves)), state.Result, state.Reason
	for seat, banked := range state.Banked {
		m.Banked[seat] = time.Duration(banked) * time.Millisecond
	}
	if m, err = m.WithMoves(moves); err != nil {
		return err
	}
	for i := 0; m.Clock.Timed() && m.Given+i < len(moves); i++ {
		if m.Times = append(m.Times, m.Banked[m.Movers[m.Given+i]]); i < len(state.Times) { // format 1 kept only the last
			m.Times[i] = time.Duration(state.Times[i]) * time.Millisecond
		}
	}
	*room = state.Room
	room.Match = m
	return nil
}

func writeMoves(v engine.Variant, moves []engine.Move) string {
	return strings.Join(v.CellNames(moves), " ")
}

// readPlay reads the three texts that a game is stored as.
func readPlay(variant, clock, cells string) (terms match.Terms, moves []engine.Move, err error) {
	if terms.Variant, err = engine.ParseVariant(variant); err != nil {
		return terms, nil, err
	}
	if terms.Clock, err = match.ParseClock(clock); err != nil {
		return terms, nil, err
	}
	for cell := range strings.FieldsSeq(cells) {
		move, err := engine.Standard.Parse(terms.Variant, cell)
		if err != nil {
			return terms, nil, err
		}
		moves = append(moves, move)
	}
	return terms, moves, nil
}

// Package tournament decides who plays whom in a league, a knockout or an arena, and who has won.
// It knows no rooms or storage, takes the time as an argument and never blocks.
//
// A tournament is its Rows: one Header, an Entrant for each player and a Pairing for each game.
// Methods that decide something return the rows to write, and change no row themselves. The owner
// keeps a Tournament under one lock, and always stores first and applies second:
//
//  1. Open returns the first header. New builds a Tournament from it, or from all rows after a restart.
//  2. Enter, Withdraw, Remove, Start and Cancel return Rows. Store them in one transaction, each
//     in place of the row with the same key, and then Apply them.
//  3. After each Apply, when someone comes or goes, when rooms become free and at Step.Wake, call
//     Due. Store and Apply its Rows, open a room on Header.Terms for each pairing that is Playing,
//     and call Due again, until its Rows are Empty. Then end the games in Step.Stop.
//  4. When a game ends, store Header.Finish of its pairing in the game's own transaction, and Apply
//     it afterwards. Finish needs no lock: use the stored Header.
//     Results may arrive in any order, late, or twice.
//  5. After a restart, open a room for each of InProgress that has none.
//
// The only stored times are Header.Opened and Header.Started, both in the past. Store them by a clock
// that stops with the server, and an outage costs no time. Standings, Podium, CrossTable and Bracket
// return fresh values, which may be shared. No call but New takes longer as games accumulate.
package tournament

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/match"
)

// Tournament is what follows from a tournament's rows. It is not safe for concurrent use.
type Tournament struct {
	header   Header
	players  map[ID]*player
	pairings int             // how many have been made
	playing  map[int]Pairing // by number
	seeds    []ID            // of a league or knockout, the top one first
	slots    []Pairing       // of a league or knockout, each with its latest pairing; Number is 0 until then
	draws    map[[2]ID]int   // how many have scored between two players of an arena, the lower ID first
	waits    waits
}

// waits is all that is not stored. A restart begins them anew, which is never to a player's cost.
type waits struct {
	looked time.Time            // when Due last looked for missing players
	missed map[ID]bool          // whom it found missing
	away   map[ID]time.Duration // how long each has been missing since their last game began
	grace  time.Time            // until when nobody is withdrawn for that
	wave   time.Time            // before when an arena pairs nobody
}

type player struct {
	Entrant
	Score
	busy     int     // games in progress
	noShows  int     // in a row
	last     Pairing // in an arena, the latest, as it began
	balance  int     // in an arena, games opened less games answered
	streak   int     // in an arena, wins in a row
	noShowIn int     // in an arena, the number of the latest pairing that they missed, which pauses them
}

// New builds a tournament from all of its rows, with the pairings in order of their numbers.
func New(rows Rows, now time.Time) *Tournament {
	t := &Tournament{players: map[ID]*player{}, playing: map[int]Pairing{}, draws: map[[2]ID]int{}}
	t.waits.away = map[ID]time.Duration{}
	t.Apply(rows)
	if t.header.Status == Running {
		t.waits.grace = now.Add(match.FrozenFor)
	}
	return t
}

// Header returns the tournament's own row.
func (t *Tournament) Header() Header { return t.header }

// InProgress returns the pairings that await a result, oldest first.
func (t *Tournament) InProgress() []Pairing {
	return slices.SortedFunc(maps.Values(t.playing), func(a, b Pairing) int { return cmp.Compare(a.Number, b.Number) })
}

// Apply takes in rows that have been stored.
func (t *Tournament) Apply(rows Rows) {
	for _, e := range rows.Entrants {
		switch p := t.players[e.ID]; {
		case e.Gone():
			delete(t.players, e.ID)
		case p == nil:
			t.players[e.ID] = &player{Entrant: e}
		default:
			p.Entrant = e
		}
	}
	if rows.Header != nil {
		t.header = *rows.Header
		if t.slots == nil && !t.header.Started.IsZero() && t.header.Format != Arena {
			t.layOut()
		}
	}
	for _, p := range rows.Pairings {
		if p.Number > t.pairings {
			t.begin(p)
		}
		if _, awaited := t.playing[p.Number]; awaited && p.Outcome != Playing {
			t.finish(p)
		}
	}
}

// layOut makes a slot for every game that a league or knockout can have.
func (t *Tournament) layOut() {
	for _, p := range t.field() {
		t.seeds = append(t.seeds, p.ID)
	}
	if t.header.Format == League {
		t.slots = berger(t.seeds)
	} else {
		t.slots = make([]Pairing, (len(bracketOrder(len(t.seeds)))-1)*slotsPerTie)
	}
}

// field returns those who take part, by seed, and before the start as they would be seeded.
func (t *Tournament) field() []*player {
	field := make([]*player, 0, len(t.players))
	for _, p := range t.players {
		if p.Seed > 0 || p.State == Active {
			field = append(field, p)
		}
	}
	slices.SortFunc(field, func(a, b *player) int {
		return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.ID, b.ID))
	})
	return field
}

func (t *Tournament) begin(game Pairing) {
	t.pairings, t.playing[game.Number] = game.Number, game
	if t.header.Format != Arena {
		t.slots[game.Slot] = game
	}
	for seat, id := range game.Players {
		p := t.players[id]
		p.busy++
		if t.header.Format == Arena {
			p.last = Pairing{Number: game.Number, Players: game.Players}
			p.balance += 1 - 2*seat
		} else if game.Outcome == Playing {
			delete(t.waits.away, id)
		}
	}
}

func (t *Tournament) finish(game Pairing) {
	delete(t.playing, game.Number)
	if t.header.Format != Arena {
		t.slots[game.Slot] = game
	}
	points := game.Points()
	if t.header.Format == Arena && game.Outcome != Void {
		points = t.scoreArena(game)
	}
	for seat, id := range game.Players {
		p := t.players[id]
		p.busy--
		if game.Outcome == Void || game.Outcome == BySeed {
			continue
		}
		share := game.Points()[seat]
		p.add(share, points[seat])
		// Only games that follow one another can be in a row.
		if game.Outcome != Forfeit && !t.header.InDays() {
			if p.noShows++; game.Outcome != NoShow || share > 0 {
				p.noShows = 0
			}
		}
	}
}

// Step is what is due at one moment.
type Step struct {
	Rows
	Stop []Stop    // repeated until each game's result is applied
	Wake time.Time // when to call Due if nothing happens before; zero for never
}

// Stop is a game in progress that a seat must lose, because its entrant has withdrawn or been removed.
type Stop struct {
	Pairing Pairing
	Seat    match.Seat
}

// Due returns what should happen now, given who is present and ready for a game. It starts at most
// rooms games. If the step cannot be stored, drop it and ask again later.
func (t *Tournament) Due(now time.Time, present map[ID]bool, rooms int) Step {
	h := t.header
	switch h.Status {
	case Over:
		return Step{}
	case Registering:
		if at := h.Opened.Add(cmp.Or(h.StartsIn, MaxWait)); now.Before(at) {
			return Step{Wake: at}
		}
		// Others can still join an arena that starts empty.
		if h.StartsIn > 0 && (h.Format == Arena || len(t.field()) >= minEntrants) {
			return Step{Rows: t.start(now)}
		}
		return Step{Rows: t.end(true)}
	}
	var step Step
	if h.Format == Arena {
		step = t.arenaDue(now, present, rooms)
	} else {
		step = t.scheduleDue(now, present, rooms)
	}
	for i := range step.Pairings {
		step.Pairings[i].Number = t.pairings + 1 + i
	}
	for _, game := range t.playing {
		if seat := slices.IndexFunc(game.Players[:], t.out); seat >= 0 {
			step.Stop = append(step.Stop, Stop{game, match.Seat(seat)})
		}
	}
	slices.SortFunc(step.Stop, func(a, b Stop) int { return cmp.Compare(a.Pairing.Number, b.Pairing.Number) })
	return step
}

func (t *Tournament) out(id ID) bool { return !t.players[id].Plays() }

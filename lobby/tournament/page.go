package tournament

import (
	"slices"
	"time"
)

// Page is all that is shown of a tournament at one moment. It never changes.
type Page struct {
	Header
	Code, Title, Organiser string
	Public, Casual         bool
	Standings, Podium      []Standing
	People                 map[ID]Person
	Games                  []Game // in progress, those of the best ranked first
	Finished               int    // games that have a result
	CrossTable             map[[2]ID]Pairing
	Bracket                [][]Tie
}

// Person is who an entrant is.
type Person struct {
	Name    string // unlike any other in the tournament
	Bot     bool
	Present bool // connected, and ready to be taken to a game
}

// Game is a pairing that is being played.
type Game struct {
	Pairing
	Room string
}

// Page returns the part of a page that follows from the rows. Room returns the code of a pairing's room, or "".
func (t *Tournament) Page(room func(number int) string) *Page {
	p := &Page{Header: t.header, Standings: t.Standings(), Podium: t.Podium(), CrossTable: t.CrossTable(), Bracket: t.Bracket()}
	places := make(map[ID]int, len(p.Standings))
	for place, line := range p.Standings {
		places[line.ID] = place
		p.Finished += line.Wins + line.Draws + line.Losses
	}
	p.Finished /= 2
	for _, game := range t.InProgress() {
		if code := room(game.Number); code != "" {
			p.Games = append(p.Games, Game{game, code})
		}
	}
	best := func(g Game) int { return min(places[g.Players[0]], places[g.Players[1]]) }
	slices.SortStableFunc(p.Games, func(a, b Game) int { return best(a) - best(b) })
	return p
}

// Due returns when the tournament starts by itself, or an arena ends. It is zero if there is no such time.
func (h Header) Due() (at time.Time) {
	if h.Status == Registering && h.StartsIn > 0 {
		at = h.Opened.Add(h.StartsIn)
	} else if h.Status == Running && h.Format == Arena {
		at = h.Ends()
	}
	return at
}

// View is a page as one visitor sees it. The zero value is no tournament.
type View struct {
	*Page
	You       ID // 0 unless they have entered
	Organises bool
}

// Self returns the visitor's own line of the standings, which is zero if they have none.
func (v View) Self() Standing {
	if at := slices.IndexFunc(v.Standings, func(s Standing) bool { return s.ID == v.You }); at >= 0 {
		return v.Standings[at]
	}
	return Standing{}
}

// Out reports whether an entrant of a knockout has lost a tie.
func (p *Page) Out(s Standing) bool {
	return s.Reached < len(p.Bracket) && slices.ContainsFunc(p.Bracket[s.Reached], func(tie Tie) bool {
		return tie.Winner != 0 && slices.Contains(tie.Players[:], s.ID)
	})
}

// TakesEntries reports whether it is not too late to enter.
func (h Header) TakesEntries() bool {
	return h.Status == Registering || h.Status == Running && h.Format == Arena
}

// Wanted reports whether the visitor has games to come for which they must be present.
func (v View) Wanted() bool {
	self := v.Self()
	return v.Status != Over && !v.InDays() && self.State == Active && !v.Out(self)
}

// Meetings returns how an entrant of a league has done against another: a letter for the game that they start, and
// one for the other. It is 1, = or 0 for a result, * for a game in progress, and a dot for one to come.
func (p *Page) Meetings(own, other ID) string {
	if own == other {
		return ""
	}
	letters := []byte("..")
	for seat, players := range [][2]ID{{own, other}, {other, own}} {
		if game, begun := p.CrossTable[players]; game.Outcome == Playing {
			letters[seat] = '*'
		} else if begun {
			letters[seat] = "0=1"[int(2*game.Points()[seat])]
		}
	}
	return string(letters)
}

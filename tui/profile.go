package tui

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// profileScreen shows a player's results by game, and the course of their rating in the selected one.
type profileScreen struct {
	archive.Profile
	own      bool
	person   lobby.Person // as they were when it opened; the zero value if they are not among those listed online
	selected int
}

func openOwnProfile(e env) action {
	if profile := e.Visitor.Profile(); !profile.Stored() {
		return &profileScreen{Profile: archive.Profile{Name: profile.Name}, own: true}
	}
	return openProfile(e, e.Visitor.StoredName())
}

func openProfile(e env, name string) action {
	return job(func() action {
		you, people := e.Visitor.Profile(), e.Visitor.Lobby.Overview().People
		found, err := e.Visitor.Lobby.Archive.Profile(name, you.ID)
		p := &profileScreen{Profile: found, own: found.ID == you.ID && you.Stored() || name == you.Name}
		if at := slices.IndexFunc(people, func(p lobby.Person) bool { return account.Fold(p.Name) == account.Fold(name) }); at >= 0 {
			if p.person = people[at]; engine.CodeOf(err) == refusal.UnknownCode {
				p.Name, p.Bot, err = p.person.Name, p.person.Bot, nil // a guest
			}
		}
		return orError(p, err)
	})
}

func (p *profileScreen) blocked(e *env) bool {
	return slices.ContainsFunc(e.Visitor.Profile().Blocked(), func(other account.Profile) bool { return other.ID == p.ID || other.Name == p.Name })
}

func (p *profileScreen) inPublic() bool {
	view := p.person.View
	return !p.own && view.Scene != nil && view.Public && view.Playing()
}

func (p *profileScreen) keys(e *env) (keys []key.Help) {
	if !p.own && p.blocked(e) {
		keys = append(keys, keyBlock.as("unblock"))
	} else if !p.own {
		keys = append(keys, keyChallenge.Help(), keyBlock.Help())
	}
	if p.inPublic() {
		keys = append(keys, keyWatch.Help())
	}
	if len(p.Games) > 1 {
		keys = append(keys, keyUpDown.as("game"))
	}
	return append(keys, keyBack.Help())
}

func (p *profileScreen) press(e env, k keyPress) action {
	switch down := k.step(keyUpDown); {
	case k.is(keyBack):
		return closeScreen{}
	case k.is(keyHelp):
		return newHelp("Profile", nil, p.keys(&e))
	case down != 0 && len(p.Games) > 0:
		p.selected = (p.selected + down + len(p.Games)) % len(p.Games)
	case p.own:
	case k.is(keyChallenge) || k.is(keyChoose):
		return openChallenge(p.Name)
	case k.is(keyBlock):
		return setBlock(e.Visitor, p.Name, !p.blocked(&e))
	case k.is(keyWatch) && p.inPublic():
		return &lobby.Request{Intent: lobby.Watch, Target: p.person.View.Code}
	}
	return nil
}

var profileColumns = []column{
	{heading: "Game"}, {heading: "Rating", numbers: true}, {heading: "Won", numbers: true}, {heading: "Drawn", numbers: true}, {heading: "Lost", numbers: true},
}

func (p *profileScreen) rows() (rows []item) {
	for _, game := range p.Games {
		rating, score := message{"-", canvas.Dim}, game.Results
		if r := game.Rating; r != nil {
			rating = message{wording.Rating(r.Rating, r.Provisional), canvas.Bold}
		}
		rows = append(rows, item{label: gameName(game.Game), cells: []message{
			rating, {strconv.Itoa(score.Wins), canvas.Good}, {text: strconv.Itoa(score.Draws)}, {strconv.Itoa(score.Losses), canvas.Bad},
		}})
	}
	return rows
}

func (p *profileScreen) draw(e *env, c *canvas.Canvas) footer {
	rows, gap := p.rows(), min(1, e.space.Height/18)
	graphHeight := min(8, max(1, e.space.Height-len(rows)-6-3*gap))
	if !slices.ContainsFunc(p.Games, func(game archive.GameSummary) bool { return game.Rating != nil }) {
		graphHeight = 0
	}
	a := e.space.Centred(e.space.Width, len(rows)+graphHeight+4+2*gap)
	title := account.Labelled(p.Name, p.Bot)
	if p.own {
		title += " (you)"
	} else if p.person.Name != "" {
		title += ": " + wording.Doing(p.person.View)
	}
	c.Centre(a, a.Y, canvas.Bold, title)
	if p.HeadToHead != nil && p.HeadToHead.Games() > 0 {
		c.Centre(a, a.Y+1, canvas.Normal, "Your score: "+wording.Score(*p.HeadToHead))
	}
	if len(p.Tournaments) > 0 && gap > 0 {
		c.Centre(a, a.Y+2, canvas.Accent, wording.LatestPlaces(p.Tournaments))
		a = a.Below(1)
	}
	if a = a.Below(2 + gap); len(rows) == 0 {
		empty := "No finished game yet."
		if p.ID.Player == 0 {
			empty = "No results are kept under this name."
		}
		c.Centre(a, a.Y, canvas.Dim, empty)
		return footer{keys: p.keys(e)}
	}

	table := fitTable(c.Theme, profileColumns, rows, a.Width-4)
	x, shown := a.Centred(table.width()+3, 1).X+3, max(1, min(len(rows), a.Height-1-min(2, graphHeight+1)))
	table.drawHeadings(c, x, a.Y)
	for i, first := 0, max(0, p.selected-shown+1); i < shown; i++ {
		label := message{text: rows[first+i].label}
		if first+i == p.selected {
			label.ink = canvas.Reverse | canvas.Bold
			c.Put(x-3, a.Y+1+i, urgentInk, "›")
		}
		table.drawRow(c, x, a.Y+1+i, label, rows[first+i].cells)
	}
	if rating := p.Games[p.selected].Rating; rating != nil {
		a = a.Below(1 + shown + gap)
		drawCourse(c, canvas.Rect(a.X, a.Y, a.Width, a.Height).Centred(66, a.Height), rating.Course())
	}
	return footer{keys: p.keys(e)}
}

// drawCourse draws a rating's course as columns, between its highest and its lowest value, over a caption.
func drawCourse(c *canvas.Canvas, a canvas.Area, course []int) {
	const labelWidth, leastSpan = 5, 40 // so that a few points up or down do not look like a swing
	course = course[max(0, len(course)-max(2, a.Width-labelWidth-1)):]
	low, height := slices.Min(course), a.Height-1
	span := max(slices.Max(course)-low, leastSpan)
	width := min(4, max(1, (a.Width-labelWidth-1)/len(course)))
	graph := a.Top(height).Centred(labelWidth+width*len(course), height)
	if height > 1 {
		c.Right(graph.X+labelWidth-1, graph.Y, canvas.Dim, strconv.Itoa(low+span))
		c.Right(graph.X+labelWidth-1, graph.Y+height-1, canvas.Dim, strconv.Itoa(low))
	}
	for i, value := range course {
		c.Bar(canvas.Rect(graph.X+labelWidth+i*width, graph.Y, width, height), canvas.Accent, float64(value-low)/float64(span))
	}
	c.Centre(a, a.Y+height, canvas.Dim, fmt.Sprintf("%d to %d in %s", course[0], course[len(course)-1], wording.Count(len(course)-1, "rated game")))
}

package tui

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

// homeSize is the measures of the home screen in windows from some size up.
type homeSize struct {
	width, height         int // the least space
	preview, body, choice int // the preview's width and height, and the height of a large choice
	side                  int // the width of a column for who is here; with none, that takes three rows under the rest
}

var homeSizes = []homeSize{
	{width: 150, height: 50, preview: 66, body: 33, choice: 6, side: 38},
	{width: 116, height: 34, preview: 42, body: 21, choice: 4, side: 32},
	{width: 74, height: 21, preview: 37, body: 11, choice: 2},
}

const choicesWidth, homeGap = 34, 3

// homePage draws one frame of the home screen, and finds what lies at a cell that was clicked.
type homePage struct {
	*canvas.Canvas
	e        *env
	here     *lobby.Overview
	rows     *homeRows
	selected *item
	x, y     int
	hit      func() action
}

// spareRows are used again, since every home screen is drawn whenever anyone comes or goes.
var spareRows = sync.Pool{New: func() any { return new(homeRows) }}

// drawPage reports whether the selected row is an option, and returns what a click on a cell would do, if anything.
func (h *homeScreen) drawPage(e *env, c *canvas.Canvas, x, y int) (onOption bool, hit func() action) {
	p := &homePage{Canvas: c, e: e, here: e.Visitor.Lobby.Overview(), rows: spareRows.Get().(*homeRows).fill(e), x: x, y: y}
	defer spareRows.Put(p.rows)
	at := h.at(p.rows.all)
	p.selected = &p.rows.all[at]
	if size := slices.IndexFunc(homeSizes, func(s homeSize) bool { return e.space.Width >= s.width && e.space.Height >= s.height }); size >= 0 {
		p.drawLarge(homeSizes[size])
	} else {
		p.drawSmall(at)
	}
	return p.selected.change != nil, p.hit
}

func (h *homeScreen) draw(e *env, c *canvas.Canvas) footer {
	across := keyAcross.as("game")
	if onOption, _ := h.drawPage(e, c, -1, -1); onOption {
		across = keyAcross.Help()
	}
	return footer{keys: []key.Help{across, keyHelp.Help(), keyUpDown.Help(), keyChoose.Help(), keyQuit.Help()}}
}

func (h *homeScreen) click(e env, x, y int) action {
	c := canvas.New(0, 0, e.theme) // which shows nothing
	defer c.Release()
	if _, hit := h.drawPage(&e, c, x, y); hit != nil {
		return hit()
	}
	return nil
}

// place notes where a row is, writes its pointer and its key, and returns the ink of its label.
func (p *homePage) place(a canvas.Area, y int, row *item) canvas.Ink {
	if e := p.e; a.Contains(p.x, p.y) {
		clicked := *row
		p.hit = func() action { return clicked.take(*e) }
	}
	if row.key != nil {
		p.Put(a.X+2, y, urgentInk, row.key.name())
	}
	if row != p.selected {
		return row.ink
	}
	p.Put(a.X, y, urgentInk, "›")
	return row.ink | canvas.Reverse | canvas.Bold
}

// drawRow writes a row on one line, with an option's value beside its label, or a detail at the end.
func (p *homePage) drawRow(a canvas.Area, row *item) {
	ink, right := p.place(a.Top(1), a.Y, row), a.X+a.Width
	if row.change != nil {
		p.Put(a.X+12, a.Y, canvas.Normal, p.Fit(" ‹ "+row.detail+" ›", a.Width-12))
		if row != p.selected {
			ink = canvas.Dim
		}
	} else if row.detail != "" {
		right = p.Right(right, a.Y, canvas.Dim, row.detail)
	}
	p.Padded(a.X+3, a.Y, ink, p.Fit(row.label, right-a.X-5), 0)
}

// drawSmall lists the rows under the game's name, and scrolls.
func (p *homePage) drawSmall(at int) {
	rows, v := p.rows, p.e.Request.Variant
	a := p.e.space.Centred(44, len(rows.all)+3)
	x := drawWordmark(p.Canvas, a.X+1, a.Y) + 1
	p.Right(a.X+a.Width-1, a.Y, canvas.Dim, p.Fit("You are "+p.e.Visitor.Profile().Name, a.X+a.Width-1-x))
	if a = a.Below(1); p.e.MOTD != "" {
		p.Centre(a, a.Y, canvas.Warning, p.e.MOTD)
		a = a.Below(1)
	}
	x = p.Put(a.X+1, a.Y, canvas.Bold, "‹ "+v.Title()+" ›") + 1
	p.Put(x, a.Y, canvas.Dim, p.Fit(v.Game.Summary(), a.X+a.Width-x))
	a = a.Below(1)

	p.countPresence()
	rows.choices[1].detail = p.e.levelOffer(true)
	first := max(0, min(at-a.Height+2, len(rows.all)-a.Height, at))
	for i := first; i < min(len(rows.all), first+a.Height); i++ {
		p.drawRow(canvas.Rect(a.X, a.Y+i-first, a.Width-1, 1), &rows.all[i])
	}
	if first+a.Height < len(rows.all) {
		p.Put(a.X, a.Y+a.Height-1, canvas.Bold, "↓")
	}
}

func (p *homePage) countPresence() {
	p.rows.presence[0].label = strconv.Itoa(p.here.Online) + " online"
	p.rows.presence[1].label += ": " + strconv.Itoa(p.here.Public+len(p.here.Tournaments))
}

func (p *homePage) drawLarge(size homeSize) {
	rows, width := p.rows, size.preview+homeGap+choicesWidth
	height := 1 + len(rows.waits) + 1 + size.body + 2 // the header, the games and the links
	if size.side > 0 {
		width += homeGap + size.side
	} else {
		height += len(rows.presence)
	}
	// What is left over goes to these in turn.
	spend := func(wanted bool, rows int) int {
		if !wanted || height+rows > p.e.space.Height {
			return 0
		}
		height += rows
		return rows
	}
	motd, aboveGames, underBody, underGames := spend(p.e.MOTD != "", 1), spend(true, 1), spend(true, 1), spend(true, 1)
	summary, aboveLinks, aboveWaits, logo := spend(true, 1), spend(true, 1), spend(len(rows.waits) > 0, 1), spend(size.side > 0 && p.HalfBlocks(), 3)

	a := p.e.space.Centred(width, height)
	if logo > 0 {
		a = drawLogo(p.Canvas, a, true)
	} else {
		drawWordmark(p.Canvas, a.X, a.Y)
	}
	p.Right(p.Right(a.X+width, a.Y, canvas.Bold, p.e.Visitor.Profile().Name), a.Y, canvas.Dim, "You are ")
	if motd > 0 {
		p.Centre(a, a.Y+1, canvas.Warning, p.e.MOTD)
	}
	a = a.Below(1 + motd + aboveWaits)
	for i := range rows.waits {
		p.drawRow(a.Centred(homeSizes[len(homeSizes)-1].width, a.Height), &rows.waits[i])
		a = a.Below(1)
	}
	a = a.Below(aboveGames)
	p.drawGames(a)
	if summary > 0 {
		p.Centre(a, a.Y+1, canvas.Dim, p.e.Request.Variant.Game.Summary())
	}
	a = a.Below(1 + summary + underGames)

	drawPreview(p.Canvas, canvas.Rect(a.X, a.Y, size.preview, size.body), p.e.Request.Variant)
	p.drawChoices(canvas.Rect(a.X+size.preview+homeGap, a.Y, choicesWidth, size.body), size.choice)
	if p.countPresence(); size.side > 0 {
		p.drawPresenceColumn(canvas.Rect(a.X+width-size.side, a.Y, size.side, size.body))
		a = a.Below(size.body + underBody + aboveLinks)
	} else {
		a = a.Below(size.body + underBody)
		p.drawPresenceRows(a)
		a = a.Below(len(rows.presence) + aboveLinks)
	}
	p.drawLinks(a)
}

// drawGames writes the games side by side, on a rule.
func (p *homePage) drawGames(a canvas.Area) {
	width := 4
	for _, g := range allGames {
		width += len(gameName(g)) + 2
	}
	left := a.X + (a.Width-width)/2
	x := p.Put(left, a.Y, urgentInk, " ‹")
	for _, g := range allGames {
		ink, start := canvas.Normal, x
		if g == p.e.Request.Variant.Game {
			ink = urgentInk | canvas.Reverse
		}
		if x = p.Padded(x, a.Y, ink, gameName(g), 0); p.y == a.Y && p.x >= start && p.x < x {
			o := p.e.Request.Options
			o.Variant = g.Variant()
			p.hit = func() action { return &o }
		}
	}
	x = p.Put(x, a.Y, urgentInk, "› ")
	p.Line(a.X, left, a.Y, canvas.Dim)
	p.Line(x, a.X+a.Width, a.Y, canvas.Dim)
}

func gameName(g engine.Game) string {
	if g == engine.Custom {
		return "Custom"
	}
	return g.Variant().Title()
}

// drawChoices draws the large choices, in boxes if they are high enough, and under them the options.
func (p *homePage) drawChoices(a canvas.Area, height int) {
	rows := p.rows
	notes := [...]string{"get an invite to send", cmp.Or(p.e.levelOffer(false), "eight levels to beat"), "be paired with a stranger", "by name, now or for later"}
	if needed := len(rows.choices)*height + len(rows.options); needed > a.Height {
		height = 1
	}
	gap := min(1, a.Height-len(rows.choices)*height-len(rows.options))
	a = a.Centred(a.Width, len(rows.choices)*height+gap+len(rows.options))
	inset := 0
	if height > 2 {
		inset = 2
	}
	for i := range rows.choices {
		row, box := &rows.choices[i], a.Top(height)
		text := box.Centred(box.Width-2*inset, 2)
		ink := p.place(canvas.Rect(text.X, box.Y, text.Width, height), text.Y, row)
		p.Padded(text.X+3, text.Y, ink|canvas.Bold, row.label, text.Width-3)
		if height > 1 {
			p.Put(text.X+4, text.Y+1, canvas.Dim, p.Fit(notes[i], text.Width-3))
		}
		if inset > 0 && row == p.selected {
			p.Box(box, urgentInk, &canvas.Double)
		} else if inset > 0 {
			p.Box(box, canvas.Dim, &canvas.Single)
		}
		a = a.Below(height)
	}
	for i := range rows.options {
		p.drawRow(canvas.Rect(a.X+inset, a.Y+gap+i, a.Width-inset, 1), &rows.options[i])
	}
}

// gameLines returns how many of the public tournaments come before the games, and how many lines there are with both.
func (p *homePage) gameLines() (tournaments, all int) {
	tournaments = min(2, len(p.here.Tournaments))
	return tournaments, tournaments + len(p.here.Games)
}

// gameLine names a public tournament, or says who plays a public game, or wants one.
func (p *homePage) gameLine(index int) message {
	tournaments, _ := p.gameLines()
	if index < tournaments {
		return message{wording.TournamentTitle(p.here.Tournaments[index]), canvas.Accent}
	}
	scene := p.here.Games[index-tournaments]
	if scene.Waiting() {
		return message{wording.Pairing(scene) + " wants " + scene.Variant.Title(), canvas.Accent}
	}
	return message{wording.Pairing(scene), canvas.Dim}
}

func (p *homePage) drawPresenceRows(a canvas.Area) {
	const labelWidth = 23
	run := func(y, count int, part func(int) message) {
		for i, x := 0, a.X+labelWidth; i < count; i++ {
			shown := part(i)
			if i > 0 && x+p.WidthOf(shown.text) > a.X+a.Width {
				break
			} else if i > 0 {
				p.Put(x-2, y, canvas.Dim, ",")
			}
			x = p.Put(x, y, shown.ink, p.Fit(shown.text, a.X+a.Width-x)) + 2
		}
	}
	for i := range p.rows.presence {
		p.drawRow(a.Below(i), &p.rows.presence[i])
	}
	run(a.Y, len(p.here.People), func(i int) message { return message{personName(&p.here.People[i]), canvas.Dim} })
	_, games := p.gameLines()
	run(a.Y+1, games, p.gameLine)
	run(a.Y+2, 1, func(int) message { return message{p.e.daily.text, canvas.Dim} })
}

// drawPresenceColumn shows only a few people, since each one who comes or goes moves them all on every home screen.
func (p *homePage) drawPresenceColumn(a canvas.Area) {
	const most = 8
	a = a.Centred(a.Width, 2*most+5)
	p.drawRow(a.Below(2*most+3), &p.rows.presence[2])
	p.Put(a.X+4, a.Y+2*most+4, canvas.Dim, p.Fit(p.e.daily.text, a.Width-4))
	p.drawRow(a, &p.rows.presence[0])
	people := p.here.People[:min(len(p.here.People), most)]
	for i := range people {
		x := p.Put(a.X+4, a.Y+1+i, canvas.Normal, p.Fit(personName(&people[i]), a.Width-4)) + 1
		p.Put(x, a.Y+1+i, canvas.Dim, p.Fit(wording.Doing(people[i].View), a.X+a.Width-x))
	}
	a = a.Below(most + 2)
	p.drawRow(a, &p.rows.presence[1])
	_, games := p.gameLines()
	for i := range min(games, most) {
		shown := p.gameLine(i)
		p.Put(a.X+4, a.Y+1+i, shown.ink, p.Fit(shown.text, a.Width-4))
	}
}

// drawLinks writes the links in two rows, column by column.
func (p *homePage) drawLinks(a canvas.Area) {
	links := p.rows.links
	var widths [maxLinks / 2]int
	total := 0
	for i := range widths {
		widths[i] = max(p.WidthOf(links[2*i].label), p.WidthOf(links[2*i+1].label)) + 5
		total += widths[i]
	}
	for ; total > p.e.space.Width; total-- {
		widest := 0
		for i := range widths {
			if widths[i] > widths[widest] {
				widest = i
			}
		}
		widths[widest]--
	}
	x := (p.e.space.Width - total) / 2
	if a.Width < 80 {
		x = min(x, a.X) // in line with the rows above
	}
	for i, width := range widths {
		p.drawRow(canvas.Rect(x, a.Y, width, 1), &links[2*i])
		p.drawRow(canvas.Rect(x, a.Y+1, width, 1), &links[2*i+1])
		x += width
	}
}

package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/lobby/match"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// pageLayout is where the parts of a tournament's page go. An area of no height is not shown.
type pageLayout struct {
	header, above, main canvas.Area // above is the invite or the podium; main is the chosen panel, under its heading
	board, games, chat  canvas.Area // in the side column, each under its heading
	code                canvas.Area // the invite's QR code, beside it
}

const (
	podiumHeight = 9
	sideGap      = 3
	inviteMargin = 8 // how much wider than its text the invite's box is
)

// sideWidth returns the width of the column for games and chat, or 0 where there is no room for one.
func sideWidth(space canvas.Area) int {
	if space.Width < 76 || space.Height < 14 {
		return 0
	}
	return min(56, space.Width*3/10)
}

func roomy(space canvas.Area) bool { return space.Width >= 110 && space.Height >= 32 }

func (t *tournamentScreen) podiumFitsAbove(space canvas.Area) bool {
	return sideWidth(space) > 0 && space.Height >= podiumHeight+4+min(9, len(t.view.Standings)+1)
}

func (t *tournamentScreen) layOut(e *env) (l pageLayout) {
	a, side, v := e.space, sideWidth(e.space), t.view
	l.header = a.Top(2)
	if roomy(a) {
		a = canvas.Rect(2, 1, a.Width-4, a.Height-1)
		l.header = a.Top(4)
	} else if side > 0 {
		a = canvas.Rect(1, 0, a.Width-2, a.Height)
		l.header = a.Top(3)
	}
	if a = a.Below(l.header.Height); side > 0 && v.Status == tournament.Registering {
		l.above = a.Top(len(t.inviteLines(e)) + 3)
		t.placeCode(e, &l, a)
		a = a.Below(l.above.Height)
	}
	if side > 0 {
		column := canvas.Rect(a.X+a.Width-side, a.Y, side, a.Height)
		a.Width -= side + sideGap
		if running := v.Status == tournament.Running || len(v.Games) > 0; running && roomy(e.space) {
			l.board = column.Top(min(side/2, column.Height/2) + 1)
			column = column.Below(l.board.Height + 1)
		}
		if v.Status == tournament.Running || len(v.Games) > 0 {
			l.games = column.Top(min(max(2, len(v.Standings)/2)+1, column.Height*3/5))
			column = column.Below(l.games.Height + 1)
		}
		l.chat = column
	}
	if len(v.Podium) > 0 && t.podiumFitsAbove(e.space) {
		l.above = a.Top(podiumHeight + 1)
		if roomy(e.space) {
			l.above = a.Top(min(2*podiumHeight, a.Height*2/5))
		}
		a = a.Below(l.above.Height)
	}
	l.main = a.Below(1)
	return l
}

// placeCode sets the QR code beside the invite, if that leaves the entrants enough of an area.
func (t *tournamentScreen) placeCode(e *env, l *pageLayout, a canvas.Area) {
	const leastEntrantRows = 12
	if t.code == nil || !e.theme.Coloured() { // without colours it might be the wrong way round
		return
	}
	width, height := t.code.size(e.theme)
	box := t.inviteWidth(e) + inviteMargin
	if both := a.Top(height).Centred(box+sideGap+width, height); both.Width == box+sideGap+width && a.Height >= height+leastEntrantRows {
		l.above, l.code = canvas.Rect(both.X, a.Y, box, height+1), canvas.Rect(both.X+box+sideGap, a.Y, width, height)
	}
}

func (t *tournamentScreen) draw(e *env, c *canvas.Canvas) footer {
	l, v, shown := t.layOut(e), t.view, t.shown(e)
	t.drawHeader(c, l.header)
	if l.above.Height > 0 && v.Status == tournament.Registering {
		t.drawInvite(e, c, l.above.Top(l.above.Height-1), true)
	} else if l.above.Height > 0 {
		drawPodium(c, l.above.Top(l.above.Height-1), v)
	}
	if l.code.Height > 0 {
		t.code.drawCode(c, l.code)
	}
	drawHeadings(c, canvas.Rect(l.main.X, l.main.Y-1, l.main.Width, 1), t.panels(e), shown)
	t.drawPanel(e, c, l.main, shown)
	if l.board.Height > 0 {
		t.drawBoard(e, c, l.board)
	}
	for p, a := range map[panel]canvas.Area{gamesPanel: l.games, chatPanel: l.chat} {
		if a.Height > 0 {
			drawHeadings(c, a, []panel{p}, p)
			t.drawPanel(e, c, a.Below(1), p)
		}
	}
	return footer{t.message(e, l, shown), t.keys(e)}
}

// drawPanel returns how many rows did not fit.
func (t *tournamentScreen) drawPanel(e *env, c *canvas.Canvas, a canvas.Area, p panel) (hidden int) {
	switch p {
	case invitePanel:
		t.drawInvite(e, c, a, false)
	case entrantsPanel:
		return t.drawEntrants(c, a)
	case podiumPanel:
		drawPodium(c, a, t.view)
	case bracketPanel:
		return drawBracket(c, a, t.view, t.scroll)
	case standingsPanel:
		return drawStandings(c, a, t.view, t.scroll)
	case gamesPanel:
		t.drawGames(c, a)
	case chatPanel:
		if a.Height += noticeHeight; len(t.log.chat) == 0 && a.Height > noticeHeight {
			c.Put(a.X, a.Y, canvas.Dim, c.Fit(keyChat.name()+" says something", a.Width))
		}
		t.log.draw(c, a, message{})
	}
	return 0
}

func (t *tournamentScreen) hiddenRows(e *env, a canvas.Area) int {
	c := canvas.New(0, 0, e.theme) // which shows nothing
	defer c.Release()
	return t.drawPanel(e, c, a, t.shown(e))
}

func (t *tournamentScreen) message(e *env, l pageLayout, shown panel) message {
	v := t.view
	text, wayBack := wording.OwnStanding(v), ownWayBack(e)
	switch self := v.Self(); {
	case slices.ContainsFunc(v.Games, t.owns) && !v.InDays():
		return message{"Your game is on.", urgentInk}
	case l.chat.Height == 0 && shown != chatPanel && t.log.news.text != "":
		return message{e.theme.Fit(t.log.news.text, e.space.Width), canvas.Normal}
	case t.needsWayBack(e) && !v.Organises && self.State == tournament.Active && len(wayBack) < e.space.Width: // an organiser's page may be on a projector
		return message{wayBack, canvas.Dim}
	case v.Wanted() && e.space.Width >= 76:
		text += " You are taken to each game."
	case v.Status == tournament.Over && self.ID != 0:
		return message{e.theme.Fit(text, e.space.Width), canvas.Bold}
	}
	return message{e.theme.Fit(text, e.space.Width), canvas.Dim}
}

// drawHeader writes the title and the terms, and at their right how far the tournament has come.
func (t *tournamentScreen) drawHeader(c *canvas.Canvas, a canvas.Area) {
	v, right := t.view, a.X+a.Width
	status, ink := wording.TournamentStatus(v.Page, wording.ClockFace), urgentInk
	if left := time.Until(v.Due()); left > 0 && left < time.Minute || v.Cancelled {
		ink = canvas.Warning | canvas.Bold
	}
	title, terms := wording.TournamentTitle(v.Page), wording.TournamentTerms(v.Page)+" · "+wording.Count(len(v.Standings), "entrant")
	if a.Height < 3 {
		c.Put(a.X, a.Y, canvas.Bold, c.Fit(title, a.Width))
		c.Put(a.X, a.Y+1, canvas.Dim, c.Fit(terms, c.Right(right, a.Y+1, ink, c.Fit(status, a.Width))-a.X-1))
		return
	}
	if face := wording.ClockFace(max(0, time.Until(v.Due()))); a.Height > canvas.DigitsHeight && !v.Due().IsZero() && c.HalfBlocks() {
		right -= 4*len(face) - 3
		c.Digits(right, a.Y, ink&^canvas.Bold, face)
		right = c.Right(right-2, a.Y+2, canvas.Dim, either(v.Status == tournament.Running, "time left", "starts in"))
	} else {
		c.Right(right, a.Y+1, canvas.Dim, "code "+v.Code)
		right = min(c.Right(right, a.Y, ink, status), right-len("code "+v.Code))
	}
	c.Put(a.X, a.Y, canvas.Bold|canvas.Reverse, " "+c.Fit(title, right-a.X-3)+" ")
	c.Put(a.X, a.Y+1, canvas.Dim, c.Fit(terms+" · by "+v.Organiser, right-a.X-1))
}

// drawHeadings writes the names of some panels on a rule.
func drawHeadings(c *canvas.Canvas, a canvas.Area, panels []panel, shown panel) {
	x := a.X
	for _, p := range panels {
		switch {
		case len(panels) == 1:
			x = c.Put(x, a.Y, canvas.Bold, string(p)+" ")
		case p == shown:
			x = c.Put(x, a.Y, urgentInk|canvas.Reverse, " "+string(p)+" ")
		default:
			x = c.Put(x, a.Y, canvas.Dim, " "+string(p)+" ")
		}
	}
	c.Line(x, a.X+a.Width, a.Y, canvas.Dim)
}

func (t *tournamentScreen) inviteLines(e *env) []message {
	invite := e.Transport.Invite(t.view.Code, false)
	lead := message{"To enter, run this in a terminal:", canvas.Normal}
	if t.cameToPlay() {
		lead = message{"You are in. Others enter with this:", canvas.Bold}
	}
	lines := []message{lead, {invite.Command, urgentInk}, {invite.Note, canvas.Dim}, {invite.LAN, urgentInk}}
	if invite.Link != "" {
		lines = append(lines, message{wording.OrInBrowser + " (" + keyQR.name() + " for a QR code)", canvas.Normal}, message{invite.Link, urgentInk})
	}
	return slices.DeleteFunc(lines, func(line message) bool { return line.text == "" })
}

func (t *tournamentScreen) inviteWidth(e *env) (width int) {
	for _, line := range t.inviteLines(e) {
		width = max(width, e.theme.WidthOf(line.text))
	}
	return width
}

func (t *tournamentScreen) drawInvite(e *env, c *canvas.Canvas, a canvas.Area, boxed bool) {
	var rows []message
	for _, line := range t.inviteLines(e) {
		for _, row := range either(boxed, []string{c.Fit(line.text, a.Width-4)}, c.Wrap(line.text, a.Width)) {
			rows = append(rows, message{row, line.ink})
		}
	}
	text := a.Centred(a.Width, len(rows))
	for i, row := range rows[:text.Height] {
		c.Centre(text, text.Y+i, row.ink, row.text)
	}
	if boxed {
		c.Box(a.Centred(t.inviteWidth(e)+inviteMargin, min(a.Height, len(rows)+4)), canvas.Accent, &canvas.Double)
	}
}

// drawEntrants lists them in columns, as they would be seeded, and under them the rules if there is room.
func (t *tournamentScreen) drawEntrants(c *canvas.Canvas, a canvas.Area) (hidden int) {
	v := t.view
	width := min(a.Width, widestName(c, v)+12)
	columns := max(1, a.Width/max(1, width))
	rows := max(1, (len(v.Standings)+columns-1)/columns, min(len(v.Standings), a.Height/2))
	hidden = max(0, rows-a.Height)
	for i, line := range v.Standings {
		x, y := a.X+i/rows*width, a.Y+i%rows-min(t.scroll, hidden)
		if !a.Contains(x, y) {
			continue
		}
		c.Right(x+4, y, canvas.Dim, strconv.Itoa(i+1))
		end := c.Put(x+5, y, nameInk(v, line), c.Fit(wording.Entrant(v.Page, line.ID), width-6))
		c.Put(end+1, y, canvas.Dim, c.Fit(wording.EntrantState(v.Page, line), x+width-end-2))
	}
	if len(v.Standings) == 0 && a.Height > 0 {
		c.Put(a.X, a.Y, canvas.Dim, "Nobody has entered yet.")
	}
	rules := strings.Join(wording.TournamentRules(v.Page), " ")
	if a.Width = min(a.Width, 80); len(c.Wrap(rules, a.Width)) < a.Height-rows {
		c.Paragraph(a.Below(rows+1), canvas.Dim, rules)
	}
	return hidden
}

func (t *tournamentScreen) drawGames(c *canvas.Canvas, a canvas.Area) {
	v, at := t.view, t.at()
	if len(v.Games) == 0 && a.Height > 0 {
		c.Put(a.X, a.Y, canvas.Dim, c.Fit("None just now.", a.Width))
	}
	first := max(0, min(at-a.Height/2, len(v.Games)-a.Height))
	for row, game := range v.Games[first:min(len(v.Games), first+max(0, a.Height))] {
		ink, y := urgentIf(t.owns(game)), a.Y+row
		if first+row == at {
			ink |= canvas.Reverse | canvas.Bold
			c.Put(a.X, y, urgentInk, "›")
		} else if row == a.Height-1 && first+row+1 < len(v.Games) {
			c.Put(a.X+2, y, canvas.Dim, fmt.Sprintf("and %d more", len(v.Games)-first-row))
			continue
		}
		one, other, width := v.People[game.Players[0]].Name, v.People[game.Players[1]].Name, a.Width-6
		one = c.Fit(one, max(width/2, width-c.WidthOf(other)))
		c.Put(a.X+1, y, ink, " "+one+" v "+c.Fit(other, width-c.WidthOf(one))+" ")
	}
}

// drawBoard shows the selected game as it stands, under its players' names.
func (t *tournamentScreen) drawBoard(e *env, c *canvas.Canvas, a canvas.Area) {
	b, x := newPreview(t.view.Variant, ""), a.X
	if len(t.view.Games) > 0 {
		if scene := e.Visitor.Lobby.Glance(t.view.Games[t.at()].Room); scene != nil {
			b.Show(scene.Position, scene.Moves, scene.Marks())
			for _, seat := range match.Seats() {
				player := &scene.Players[seat]
				x = c.Put(x, a.Y, board.SideInk(scene.SideOf(seat))|canvas.Bold|canvas.Reverse, " "+player.Mark+" ")
				x = c.Put(x, a.Y, canvas.Bold, " "+c.Fit(player.Name, a.Width/2-5)+" ")
			}
		}
	}
	c.Line(x, a.X+a.Width, a.Y, canvas.Dim)
	a = a.Below(2)
	grid := b.Fit(a.Width, a.Height)
	grid.Area = a.Centred(grid.Width, grid.Height)
	b.Draw(c, &grid)
}

// medals are the inks of ranks one to three.
var medals = [...]canvas.Ink{1: canvas.Warning, 2: canvas.SecondInk, 3: canvas.Good}

// drawPodium draws a step for each of the first three ranks, under the names of those who hold it.
func drawPodium(c *canvas.Canvas, a canvas.Area, v tournament.View) {
	width := min(24, a.Width/3)
	names, rise := 1+a.Height/8, max(1, (a.Height-5)/5) // the rows above the highest step, and from one step to the next
	a = a.Centred(3*width, a.Height)
	for column, rank := range []int{2, 1, 3} {
		holders := slices.DeleteFunc(slices.Clone(v.Podium), func(s tournament.Standing) bool { return s.Rank != rank })
		top := names + (rank-1)*rise
		step := canvas.Rect(a.X+column*width, a.Y, width, a.Height).Below(top)
		if step.Height < 2 || width < 4 {
			continue
		}
		ink, face := medals[rank], step.Centred(3, canvas.DigitsHeight)
		if len(holders) == 0 {
			ink = canvas.Dim
		}
		label := wording.Ordinal(rank)
		if a.Height-names-2*rise >= canvas.DigitsHeight+2 && c.HalfBlocks() {
			c.Digits(face.X, face.Y, ink, strconv.Itoa(rank))
		} else {
			c.Centre(step, step.Y+step.Height/2, ink|canvas.Bold, label)
		}
		if len(holders) > 0 && v.Format != tournament.Knockout {
			c.Centre(step, step.Y, canvas.Bold, " "+wording.Points(holders[0].Points)+" ")
		}
		c.Box(step, ink, either(rank == 1, &canvas.Double, &canvas.Single))
		for i, holder := range holders[:min(len(holders), top)] {
			name := wording.Entrant(v.Page, holder.ID)
			if i == top-1 && len(holders) > top {
				name = fmt.Sprintf("and %d more", len(holders)-i)
			}
			c.Centre(step, step.Y-min(len(holders), top)+i, map[int]canvas.Ink{1: canvas.Reverse}[rank]|ink|canvas.Bold, " "+c.Fit(name, width-2)+" ")
		}
	}
}

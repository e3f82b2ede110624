package tui

import (
	"cmp"
	"slices"

	"charm.land/bubbles/v2/key"

	"tictacssh/tui/canvas"
)

// item is one row of a list.
type item struct {
	id            string   // keeps the selection on this row while others come and go; the label if empty
	key           *binding // a shortcut
	label, detail string
	ink           canvas.Ink // of the label
	cells         []message  // in a table: the columns after the label
	person        string     // the player whom it is about, who can be challenged from it
	open          func(e env) action
	change        func(step int) action // for left and right
}

const urgentInk = canvas.Accent | canvas.Bold

func urgentIf(urgent bool) canvas.Ink {
	if urgent {
		return urgentInk
	}
	return canvas.Normal
}

func (i *item) identity() string { return cmp.Or(i.id, i.label) }

// listScreen is any screen that is a list to choose from.
type listScreen struct {
	title   string
	empty   string // shown when there are no items
	live    bool   // it shows who is online or the public games, and is redrawn as they change
	items   func(e *env) []item
	columns []column // make it a table; the first is the labels
	// change takes left and right on rows that do not, and changes names what it changes.
	change  func(e env, step int) action
	changes string
	extra   item // has a key but no row

	selected string // the identity of a row
	fallback string // the row that is selected once that one has gone; otherwise the first
}

func (l *listScreen) at(items []item) int {
	for _, wanted := range [...]string{l.selected, l.fallback} {
		for at := range items {
			if items[at].identity() == wanted {
				return at
			}
		}
	}
	return 0
}

func (l *listScreen) press(e env, k keyPress) action {
	items := l.items(&e)
	at := l.at(items)
	if shortcut := slices.IndexFunc(items, func(i item) bool { return k.is(i.key) }); shortcut >= 0 {
		return l.choose(e, &items[shortcut])
	}
	switch across, down := k.step(keyAcross), k.step(keyUpDown); {
	case k.is(keyBack):
		return closeScreen{}
	case k.is(l.extra.key):
		return l.extra.open(e)
	case k.is(keyHelp):
		return l.help(items)
	case k.is(keyMouse):
		return toggleMouse{}
	case across != 0 && len(items) > 0 && items[at].change != nil:
		return items[at].change(across)
	case across != 0 && l.change != nil:
		return l.change(e, across)
	case len(items) == 0:
	case down != 0:
		l.selected = items[(at+down+len(items))%len(items)].identity()
	case k.is(keyChoose):
		return l.choose(e, &items[at])
	case k.is(keyChallenge) && items[at].person != "":
		return openChallenge(items[at].person)
	case k.is(keyProfile) && items[at].person != "":
		return openProfile(e, items[at].person)
	}
	return nil
}

// help lists the keys that work in this list.
func (l *listScreen) help(items []item) *helpScreen {
	keys := []key.Help{keyUpDown.explained(), keyChoose.as("choose (or space)")}
	if l.change != nil {
		keys = append(keys, keyAcross.as("change the "+l.changes))
	} else if slices.ContainsFunc(items, func(i item) bool { return i.change != nil }) {
		keys = append(keys, keyAcross.explained())
	}
	for _, item := range slices.Concat(items, []item{l.extra}) {
		if item.key != nil {
			keys = append(keys, item.key.as(cmp.Or(item.label, item.key.Help().Desc)))
		}
	}
	if slices.ContainsFunc(items, func(i item) bool { return i.person != "" }) {
		keys = append(keys, explain(keyChallenge, keyProfile)...)
	}
	return newHelp(l.title, nil, append(keys, explain(keyMouse, keyBack)...))
}

func (l *listScreen) choose(e env, chosen *item) action {
	l.selected = chosen.identity()
	return chosen.take(e)
}

// take returns what choosing the row does.
func (i *item) take(e env) action {
	switch {
	case i.open != nil:
		return i.open(e)
	case i.change != nil:
		return i.change(1)
	case i.person != "":
		return openProfile(e, i.person)
	}
	return nil
}

func (l *listScreen) click(e env, x, y int) action {
	// Drawing on a canvas of no size finds where the rows are, and shows nothing.
	c := canvas.New(0, 0, e.theme)
	defer c.Release()
	items := l.items(&e)
	if a, first := l.drawItems(&e, c, items); a.Contains(x, y) && first+y-a.Y < len(items) {
		return l.choose(e, &items[first+y-a.Y])
	}
	return nil
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func (l *listScreen) isLive() bool { return l.live }

// choiceWidth keeps a list still while its choices change.
const choiceWidth = 16

func (l *listScreen) draw(e *env, c *canvas.Canvas) footer {
	items := l.items(e)
	l.drawItems(e, c, items)
	keys, selected := make([]key.Help, 0, 6), item{}
	if len(items) > 0 {
		keys, selected = append(keys, keyUpDown.Help()), items[l.at(items)]
	}
	if selected.open != nil {
		keys = append(keys, keyChoose.Help())
	}
	if selected.person != "" && selected.open == nil {
		keys = append(keys, keyChoose.as("profile"), keyChallenge.Help())
	} else if selected.person != "" {
		keys = append(keys, keyChallenge.Help(), keyProfile.Help())
	}
	if selected.change != nil {
		keys = append(keys, keyAcross.Help())
	} else if l.change != nil {
		keys = append(keys, keyAcross.as(l.changes))
	}
	if l.extra.key != nil {
		keys = append(keys, l.extra.key.Help())
	}
	return footer{keys: append(keys, keyHelp.Help(), keyBack.Help())}
}

// drawItems draws the heading and the rows around the selected one. It returns the rows' area, and the first item shown.
func (l *listScreen) drawItems(e *env, c *canvas.Canvas, items []item) (a canvas.Area, first int) {
	labelWidth, detailWidth, keyWidth := 0, 0, 1
	for _, item := range items {
		labelWidth, detailWidth = max(labelWidth, c.WidthOf(item.label)), max(detailWidth, c.WidthOf(item.detail))
		if item.change != nil {
			detailWidth = max(detailWidth, choiceWidth)
		}
		if item.key != nil {
			keyWidth = 3
		}
	}
	var table table
	switch {
	case l.columns != nil && len(items) > 0:
		indent := keyWidth + 2
		table = fitTable(c.Theme, l.columns, items, e.space.Width-indent)
		a = e.space.Centred(indent+table.width()+1, len(items)+3)
		c.Centre(e.space, a.Y, canvas.Bold, l.title)
		table.drawHeadings(c, a.X+indent, a.Y+2)
		a = a.Below(3)
	default:
		a = e.space.Centred(keyWidth+labelWidth+detailWidth+4, max(1, len(items))+2)
		c.Centre(e.space, a.Y, canvas.Bold, l.title)
		a = a.Below(2)
	}
	if len(items) == 0 {
		c.Centre(e.space, a.Y, canvas.Dim, l.empty)
	}

	at := l.at(items)
	first = max(0, min(at-a.Height/2, len(items)-a.Height))
	for row, item := range items[first:min(len(items), first+a.Height)] {
		y, ink := a.Y+row, item.ink
		if first+row == at {
			ink |= canvas.Reverse | canvas.Bold
			c.Put(a.X, y, canvas.Accent|canvas.Bold, "›")
		}
		if item.key != nil {
			c.Put(a.X+2, y, canvas.Accent|canvas.Bold, item.key.name())
		}
		x := a.X + 1 + keyWidth
		if item.cells != nil {
			table.drawRow(c, x+1, y, message{item.label, ink}, item.cells)
			continue
		}
		end := c.Put(x, y, ink, " "+c.Fit(item.label, a.X+a.Width-x-1)+" ")
		x = max(end, x+labelWidth+3)
		if item.change != nil {
			c.Put(x, y, canvas.Normal, c.Fit("‹ "+item.detail+" ›", c.Width-x))
		} else {
			c.Put(x, y, canvas.Dim, c.Fit(item.detail, a.X+a.Width-x))
		}
	}
	if first+a.Height < len(items) {
		c.Put(a.X, a.Y+a.Height-1, canvas.Bold, "↓")
	}
	return a, first
}

// cycle returns the choice some steps on from the present one, round the ends.
func cycle[T comparable](choices []T, present T, step int) T {
	return choices[(max(0, slices.Index(choices, present))+step+len(choices))%len(choices)]
}

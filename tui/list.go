package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// item is one row of a list.
type item struct {
	id            string // keeps the selection on this row while others come and go; the label if empty
	key           string // a shortcut
	label, detail string
	urgent        bool
	open          func() tea.Cmd
	change        func(step int) tea.Cmd // for left and right
}

func (i *item) identity() string {
	if i.id != "" {
		return i.id
	}
	return i.label
}

type keyAction struct {
	keyHelp
	do func(m *Model) tea.Cmd
}

// listScreen is any screen that is a list to choose from.
type listScreen struct {
	title string
	empty string // shown when there are no items
	live  bool   // it shows the hall
	items func(m *Model) []item
	// change takes left and right on rows that do not, and changes names what it changes.
	change  func(m *Model, step int) tea.Cmd
	changes string
	extra   keyAction // a key that belongs to no row
	// frame, if set, draws around the list in place of the title, and returns the list's area.
	frame func(m *Model, c *canvas, space area, rows int) area

	selected string
	shown    area // where the rows were last drawn, and the first of them
	first    int
}

func (l *listScreen) at(items []item) int {
	return max(0, slices.IndexFunc(items, func(i item) bool { return i.identity() == l.selected }))
}

var steps = map[string]struct{ across, down int }{
	"left": {-1, 0}, "h": {-1, 0}, "right": {1, 0}, "l": {1, 0}, "up": {0, -1}, "k": {0, -1}, "down": {0, 1}, "j": {0, 1},
}

func (l *listScreen) press(m *Model, key string) tea.Cmd {
	items, step := l.items(m), steps[key]
	at := l.at(items)
	if shortcut := slices.IndexFunc(items, func(i item) bool { return i.key == key }); shortcut >= 0 {
		return l.choose(items[shortcut])
	}
	switch {
	case (key == "q" || key == "esc") && len(m.screens) > 1:
		return m.pop()
	case key == l.extra.key:
		return l.extra.do(m)
	case key == "?":
		return m.push(&helpScreen{variant: m.Request.Variant})
	case key == "m":
		return m.toggleMouse()
	case step.across != 0 && len(items) > 0 && items[at].change != nil:
		return items[at].change(step.across)
	case step.across != 0 && l.change != nil:
		return l.change(m, step.across)
	case len(items) == 0:
	case step.down != 0:
		l.selected = items[(at+step.down+len(items))%len(items)].identity()
	case key == "enter" || key == "space":
		return l.choose(items[at])
	}
	return nil
}

func (l *listScreen) choose(chosen item) tea.Cmd {
	l.selected = chosen.identity()
	switch {
	case chosen.open != nil:
		return chosen.open()
	case chosen.change != nil:
		return chosen.change(1)
	}
	return nil
}

func (l *listScreen) click(m *Model, x, y int) tea.Cmd {
	if items, at := l.items(m), l.first+y-l.shown.y; l.shown.contains(x, y) && at < len(items) {
		return l.choose(items[at])
	}
	return nil
}

func (m *Model) toggleMouse() tea.Cmd {
	m.mouse = !m.mouse
	return m.say("The mouse is " + onOff(m.mouse) + ".")
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// choiceWidth keeps a list still while its choices change.
const choiceWidth = 16

func (l *listScreen) draw(m *Model, c *canvas, space area) footer {
	items := l.items(m)
	labelWidth, detailWidth, keyWidth := 0, 0, 1
	for _, item := range items {
		labelWidth, detailWidth = max(labelWidth, widthOf(item.label)), max(detailWidth, widthOf(item.detail))
		if item.change != nil {
			detailWidth = max(detailWidth, choiceWidth)
		}
		if item.key != "" {
			keyWidth = 3
		}
	}
	var a area
	if l.frame != nil {
		a = l.frame(m, c, space, len(items))
	} else {
		a = space.centred(keyWidth+labelWidth+detailWidth+4, max(1, len(items))+2)
		c.centre(space, a.y, bold, l.title)
		a = a.below(2)
	}
	if len(items) == 0 {
		c.centre(space, a.y, dim, l.empty)
		return footer{keys: l.keys(m, nil)}
	}

	at := l.at(items)
	l.shown, l.first = a, max(0, min(at-a.height/2, len(items)-a.height))
	for row, item := range items[l.first:min(len(items), l.first+a.height)] {
		y, ink := a.y+row, normal
		if item.urgent {
			ink = accent | bold
		}
		if l.first+row == at {
			ink |= reverse | bold
			c.put(a.x, y, accent|bold, "›")
		}
		c.put(a.x+2, y, accent|bold, item.key)
		x := a.x + 1 + keyWidth
		end := c.put(x, y, ink, " "+fit(item.label, a.x+a.width-x-1)+" ")
		x = max(end, x+labelWidth+3)
		if item.change != nil {
			c.put(x, y, normal, fit("‹ "+item.detail+" ›", c.width-x))
		} else {
			c.put(x, y, dim, fit(item.detail, a.x+a.width-x))
		}
	}
	if l.first+a.height < len(items) {
		c.put(a.x, a.y+a.height-1, bold, "↓")
	}
	return footer{keys: l.keys(m, &items[at])}
}

func (l *listScreen) keys(m *Model, selected *item) []keyHelp {
	var keys []keyHelp
	if selected != nil {
		keys = append(keys, keyHelp{"↑↓", "move"})
	}
	if selected != nil && selected.open != nil {
		keys = append(keys, keyHelp{"enter", "choose"})
	}
	if selected != nil && selected.change != nil {
		keys = append(keys, keyHelp{"←→", "change"})
	} else if l.change != nil {
		keys = append(keys, keyHelp{"←→", l.changes})
	}
	if l.extra.do != nil {
		keys = append(keys, l.extra.keyHelp)
	}
	if len(m.screens) == 1 {
		return append(keys, keyHelp{"?", "rules"}, keyHelp{"q", "quit"})
	}
	return append(keys, keyHelp{"q", "back"})
}

// cycle returns the choice some steps on from the present one, round the ends.
func cycle[T comparable](choices []T, present T, step int) T {
	return choices[(max(0, slices.Index(choices, present))+step+len(choices))%len(choices)]
}

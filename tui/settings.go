package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

func openSettings(m *Model) tea.Cmd {
	return m.push(&listScreen{title: "Settings", items: settingItems})
}

func settingItems(m *Model) []item {
	profile := m.Visitor.Profile()
	// A choice made on the command line shows as on, and switching it off here overrides it.
	toggle := func(label string, forced *bool, setting lobby.Setting) item {
		on := *forced || profile.Has(setting)
		return item{label: label, detail: onOff(on), change: func(int) tea.Cmd {
			*forced = false
			defer m.applySettings()
			return m.report(m.Visitor.Switch(setting, !on))
		}}
	}
	items := []item{
		{label: "Name", detail: profile.Name, open: func() tea.Cmd {
			return m.request("Name:", "save", profile.Name, func(name string) (tea.Cmd, error) { return nil, m.Visitor.KeepName(name) })
		}},
		{label: "Mark", detail: cmp.Or(profile.Mark, "X or O"), open: func() tea.Cmd {
			return m.request("A letter, or nothing for X or O:", "save", "", func(mark string) (tea.Cmd, error) {
				return nil, m.Visitor.KeepMark(mark)
			})
		}},
		toggle("ASCII only", &m.ASCII, lobby.ASCII),
		toggle("No colour", &m.NoColor, lobby.NoColor),
		toggle("Mute chat", new(bool), lobby.MuteChat),
		{label: "Line mode", detail: "for screen readers", open: func() tea.Cmd {
			return m.ask("Use line mode from now on? Typing \"set plain off\" there undoes it.", choice{keyHelp{"y", "switch"}, m.useLineMode})
		}},
	}
	if profile.Guest() {
		return items
	}
	return append(items,
		item{label: "Add a key", detail: "to play from elsewhere", open: m.offerLink},
		item{label: "Forget me", detail: "erase this player", open: func() tea.Cmd {
			return m.ask("Erase your name, ratings and history for good, and resign your games?", choice{keyHelp{"e", "erase"}, func() tea.Cmd {
				return m.wait(m.Visitor.Forget, func(err error) tea.Cmd {
					if err != nil {
						return m.report(err)
					}
					return m.quit(Exit{Farewell: profile.Name + " is erased."})
				})
			}})
		}},
	)
}

func (m *Model) useLineMode() tea.Cmd {
	if err := m.Visitor.Switch(lobby.Plain, true); err != nil {
		return m.report(err)
	}
	return m.quit(Exit{LineMode: true})
}

func (m *Model) offerLink() tea.Cmd {
	code, err := m.Visitor.OfferLink()
	if err != nil {
		return m.report(err)
	}
	return m.say(m.Visitor.LinkSteps(code))
}

package tui

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"tictacssh/lobby"
)

func openSettings(m *Model) tea.Cmd {
	return m.push(&listScreen{title: "Settings", items: settingItems})
}

func settingItems(m *Model) []item {
	profile := m.Visitor.Profile()
	// A choice made on the command line shows as on, and switching it off here overrides it.
	toggle := func(label string, forced *bool, stored func(*lobby.Settings) *bool) item {
		settings := profile.Settings
		on := *forced || *stored(&settings)
		return item{label: label, detail: onOff(on), change: func(int) tea.Cmd {
			*forced, *stored(&settings) = false, !on
			defer m.applySettings()
			return m.report(m.Visitor.Configure(settings))
		}}
	}
	items := []item{
		{label: "Name", detail: profile.Name, open: func() tea.Cmd {
			return m.request("Name:", "save", profile.Name, func(name string) (tea.Cmd, error) { return nil, m.Visitor.Keep(name, profile.Mark) })
		}},
		{label: "Mark", detail: cmp.Or(profile.Mark, "X or O"), open: func() tea.Cmd {
			return m.request("A letter, or nothing for X or O:", "save", "", func(mark string) (tea.Cmd, error) {
				return nil, m.Visitor.Keep(profile.Name, mark)
			})
		}},
		toggle("ASCII only", &m.ASCII, func(s *lobby.Settings) *bool { return &s.ASCII }),
		toggle("No colour", &m.NoColor, func(s *lobby.Settings) *bool { return &s.NoColor }),
		toggle("Mute chat", new(bool), func(s *lobby.Settings) *bool { return &s.MuteChat }),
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
					return tea.Quit
				})
			}})
		}},
	)
}

func (m *Model) useLineMode() tea.Cmd {
	settings := m.Visitor.Profile().Settings
	settings.Plain = true
	if err := m.Visitor.Configure(settings); err != nil {
		return m.report(err)
	}
	return m.quit(Exit{LineMode: true})
}

func (m *Model) offerLink() tea.Cmd {
	code, err := m.Visitor.OfferLink()
	if err != nil {
		return m.report(err)
	}
	return m.say(fmt.Sprintf("Within %.0f minutes, run this on the other machine: %s link %s", lobby.LinkLasts.Minutes(), m.Visitor.Comeback(), code))
}

package lobby

import "tictacssh/lobby/store"

// Settings is a player's display choices.
type Settings = store.Settings

// Setting names one of them, as the set command does.
type Setting string

// The settings.
const (
	Plain    Setting = "plain"
	ASCII    Setting = "ascii"
	NoColor  Setting = "no-color"
	MuteChat Setting = "mute"
)

func (s Setting) in(all *Settings) *bool {
	return map[Setting]*bool{Plain: &all.Plain, ASCII: &all.ASCII, NoColor: &all.NoColor, MuteChat: &all.MuteChat}[s]
}

// Has reports whether a setting is on.
func (p Profile) Has(setting Setting) bool { return *setting.in(&p.Settings) }

// Switch turns one setting on or off, and stores that if the visitor's key is stored. The others
// stay as they are stored, whatever another connection has made of them.
func (v *Visitor) Switch(setting Setting, on bool) error {
	return v.changeProfile(func() error {
		profile := v.Profile()
		if profile.Stored() {
			return v.amend(func(p *store.Player) { *setting.in(&p.Settings) = on })
		}
		*setting.in(&profile.Settings) = on
		v.become(profile)
		return nil
	})
}

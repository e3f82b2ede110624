package tui

import (
	"cmp"
	"strconv"

	"tictacssh/lobby/account"
	"tictacssh/lobby/wording"
)

func openSettings(env) action { return &listScreen{title: "Settings", items: settingItems} }

func settingItems(e *env) []item {
	visitor, profile := e.Visitor, e.Visitor.Profile()
	// A choice made on the command line shows as on.
	toggle := func(label string, forced bool, setting account.Setting) item {
		on := forced || profile.Has(setting)
		return item{label: label, detail: onOff(on), change: func(int) action { return switchSetting{setting, !on} }}
	}
	items := []item{
		{label: "Name", detail: profile.Name, open: func(env) action {
			return newPrompt("Name:", "save", profile.Name, func(name string) action { return visitor.Keep(&name, nil) })
		}},
		{label: "Mark", detail: cmp.Or(profile.Mark, "X or O"), open: func(env) action {
			return newPrompt("A letter, or nothing for X or O:", "save", "", func(mark string) action { return visitor.Keep(nil, &mark) })
		}},
		toggle("ASCII only", e.ASCII, account.ASCII),
		toggle("No colour", e.NoColor, account.NoColor),
		toggle("Mute chat", false, account.MuteChat),
		toggle("Known challengers only", false, account.KnownOnly),
		{label: "Blocked players", detail: strconv.Itoa(len(profile.Blocked())), open: openBlocked},
		{label: "Line mode", detail: "for screen readers", open: func(env) action {
			return ask("Use line mode from now on? Typing \"set plain off\" there undoes it.", choice{bind("y", "switch", ""), useLineMode{}})
		}},
	}
	if profile.Guest() {
		return items
	}
	return append(items,
		item{label: "Add a key", detail: "to play from elsewhere", open: func(e env) action {
			code, err := visitor.OfferLink()
			return orError(say(wording.LinkSteps(code, e.Transport)), err)
		}},
		item{label: "Forget me", detail: "erase this player", open: func(env) action {
			forget := job(func() action { return orError(&Exit{Farewell: profile.Name + " is erased."}, visitor.Forget()) })
			return ask("Erase your name, ratings and history for good, and resign your games?", choice{bind("e", "erase", ""), forget})
		}},
	)
}

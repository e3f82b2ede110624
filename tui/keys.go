package tui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
)

// binding is a key with its words for the help bar, and the longer ones for the help screen.
type binding struct {
	key.Binding
	detail string
}

// bind defines a key by the name that the help shows. That name is also what is pressed, unless keys are given.
func bind(name, does, detail string, keys ...string) *binding {
	if keys == nil {
		keys = []string{name}
	}
	return &binding{key.NewBinding(key.WithKeys(keys...), key.WithHelp(name, does)), detail}
}

func (b *binding) name() string { return b.Help().Key }

// as words the key for a help bar where it does something more particular.
func (b *binding) as(does string) key.Help { return key.Help{Key: b.name(), Desc: does} }

// explained words the key for the help screen.
func (b *binding) explained() key.Help { return b.as(cmp.Or(b.detail, b.Help().Desc)) }

// keyPress is the name of a pressed key, in lower case and as on a US keyboard. It is empty for a paste or a click.
type keyPress string

func (k keyPress) String() string { return string(k) }

func (k keyPress) is(b *binding) bool { return b != nil && key.Matches(k, b.Binding) }

// step returns -1, 1 or 0 as the key goes back, forward or nowhere along an axis, whose keys alternate in that order.
func (k keyPress) step(axis *binding) int {
	return [...]int{0, -1, 1, -1, 1}[1+slices.Index(axis.Keys(), string(k))]
}

var (
	keyAcross = bind("←→", "change", "change (or h, l)", "left", "right", "h", "l")
	keyUpDown = bind("↑↓", "move", "move (or k, j)", "up", "down", "k", "j")

	keyChoose     = bind("enter", "choose", "play (or space)", "enter", "space")
	keyBack       = bind("q", "back", "back (or esc)", "q", "esc")
	keyHelp       = bind("?", "help", "")
	keyMouse      = bind("m", "mouse", "mouse on or off")
	keyDisconnect = bind("ctrl+c", "quit", "disconnect; the seat waits")
	keyRedraw     = bind("ctrl+l", "redraw", "")

	// For the notice, on any screen.
	keyAccept  = bind("ctrl+y", "accept", "accept a challenge")
	keyDecline = bind("ctrl+n", "decline", "decline it")
	keyGoThere = bind("tab", "go there", "go to your move elsewhere")

	// Where text is typed, or a question is asked.
	keySubmit    = bind("enter", "accept", "")
	keyCancel    = bind("esc", "back", "")
	keyNextField = bind("tab", "name or mark", "", "tab", "shift+tab", "up", "down")

	// In a room.
	keyAim        = bind("←↑↓→", "aim", "aim (or hjkl)", slices.Concat(keyAcross.Keys(), keyUpDown.Keys())...)
	keyDigit      = bind("1-9", "play", "play that field", strings.Split("123456789", "")...)
	keyCell       = bind(":", "cell", "type a cell, such as b2")
	keyHint       = bind("i", "hint", "hint, against the computer")
	keyReview     = bind("v", "review", "review a finished game")
	keyChat       = bind("t", "chat", "chat")
	keyScrollChat = bind("pgup", "scroll", "scroll chat; pgdn goes back", "pgup", "pgdown")
	keyMute       = bind("s", "mute", "mute chat, or unmute")
	keyCopy       = bind("c", "copy", "copy the invite")
	keyWayBack    = bind("g", "way back", "show your way back here")
	keyOtherGame  = bind("f", "go there", "")
	keyPropose    = bind("o", "change game", "propose another game")
	keyComputer   = bind("b", "play the computer", "")
	keySwap       = bind("x", "swap", "swap: take the first colour")
	keyAdd        = bind("a", "add two", "add two stones, not choosing")
	keyLeave      = bind("q", "leave", "resign or leave")

	// Where a player is chosen.
	keyChallenge = bind(keyOf(command.Outside, "challenge"), "challenge", "challenge that player")
	keyProfile   = bind("o", "profile", "open their profile")
	keyBlock     = bind("b", "block", "")
	keyWatch     = bind("w", "watch", "")

	// On the home screen, and in replays.
	keyQuit      = bind(keyOf(command.Outside, "quit"), "quit", "")
	keyAllGames  = bind("u", "all that waits for you", "")
	keyNextLevel = bind("+", "play the next level", "", "+", "=")
	keyPrograms  = bind("b", "programs", "")
	keyMore      = bind("/", "more", "")
	keyFirstMove = bind("home", "start", "the empty board")
	keyLastMove  = bind("end", "end", "the last move")
)

// actionKey is a key that takes one of a room's actions.
type actionKey struct {
	action match.Action
	key    *binding
	accept string // for an offer: the help bar's word while the opponent has made it
}

// actionKeys are in the order of the help bar and of the help screen, where the last stands apart among the rarer keys.
var actionKeys = func() (keys []actionKey) {
	for _, c := range command.All(command.InRoom) {
		if c.Action != "" && c.Entry.Key != "" {
			keys = append(keys, actionKey{c.Action, bind(c.Entry.Key, c.Name, c.Help), c.Entry.Label})
		}
	}
	return keys
}()

// keyOf returns the key of a command.
func keyOf(scope command.Scope, name string) string { return command.Find(scope, name).Entry.Key }

package command

import (
	"cmp"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

var (
	forOption    = &Option{Name: "--for", Value: "7d", Help: "how long a ban or mute lasts, in m, h or d; for good if left out"}
	reasonOption = &Option{Name: "--reason", Value: "TEXT", Help: "what the banned or muted player is told", words: true}
)

// A target is a name, a session such as @12, a fingerprint, an address or a network.
var adminCommands = []Command{
	{Name: "who", Help: "list every session", run: sessions},
	{Name: "kick", Args: "TARGET...", Help: "disconnect a name, @session, fingerprint or address", run: func(c *Call) (Result, error) {
		kicked, err := c.Visitor.Lobby.Kick(c.arg(0))
		return Notice("Disconnected " + wording.Count(kicked, "session") + "."), err
	}},
	{Name: "close", Args: "TARGET...", Help: "close a room by its code, or all of a name or an address", run: func(c *Call) (Result, error) {
		closed, err := c.Visitor.Lobby.CloseRooms(c.arg(0))
		return Notice("Closed " + wording.Count(closed, "room") + "."), err
	}},
	{Name: "ban", Args: "TARGET...", Help: "keep a target out", Options: []*Option{forOption, reasonOption}, run: impose(account.Ban)},
	{Name: "unban", Args: "TARGET...", Help: "lift a ban", run: lift(account.Ban)},
	{Name: "mute", Args: "TARGET...", Help: "keep a target from chatting", Options: []*Option{forOption, reasonOption}, run: impose(account.Mute)},
	{Name: "unmute", Args: "TARGET...", Help: "lift a mute", run: lift(account.Mute)},
	{Name: "sanctions", Help: "list the bans and mutes", run: sanctions},
	{Name: "rename", Args: "TARGET NAME...", Help: "give a player another name", run: func(c *Call) (Result, error) {
		return Notice("Renamed."), c.Visitor.Lobby.Rename(c.arg(0), c.arg(1))
	}},
	{Name: "strike", Args: "NAME...", Help: "put a player's ratings back to the start", run: strike},
	{Name: "announce", Args: "TEXT...", Help: "tell everyone something", run: func(c *Call) (Result, error) {
		return notice("Told %s.", wording.Count(c.Visitor.Lobby.Announce(c.arg(0)), "session"))
	}},
	{Name: "stats", Help: "show the server in numbers", run: func(c *Call) (Result, error) { return Notice(wording.Table(c.Stats())), nil }},
}

// runAsAdmin guards every admin command in one place, and logs its use.
func (c *Call) runAsAdmin() (Result, error) {
	if !c.IsAdmin() {
		return nil, refusal.Forbidden.Refuse("Only the keys in the server's --admin-keys file can use admin.")
	}
	result, err := c.Command.run(c)
	slog.Info("admin command", "command", c.Command.Name, "key", c.Visitor.Key(), "refused", err != nil)
	return result, err
}

func sessions(c *Call) (Result, error) {
	rows := [][]string{{"Session", "Name", "Address", "Room", "For", "Key"}}
	for _, s := range c.Visitor.Lobby.Who() {
		rows = append(rows, []string{
			fmt.Sprintf("@%d", s.Number), cmp.Or(s.Name, "-"), s.Address.String(), cmp.Or(s.Room, "-"),
			time.Since(s.Arrived).Round(time.Second).String(), cmp.Or(s.Key, "guest"),
		})
	}
	return Notice(wording.Table(rows)), nil
}

var (
	inDays      = regexp.MustCompile(`^(\d{1,4})d$`)
	fingerprint = regexp.MustCompile(`^SHA256:[A-Za-z0-9+/]{43}$`)
)

func impose(penalty account.Penalty) func(*Call) (Result, error) {
	return func(c *Call) (Result, error) {
		if target := c.arg(0); strings.HasPrefix(target, "SHA256:") && !fingerprint.MatchString(target) {
			return nil, engine.BadOption.Refuse("%.60q is not a whole fingerprint. Copy one from admin who.", target)
		}
		var sanction account.Sanction
		if c.values[forOption] != "" {
			duration, err := c.duration(forOption)
			if err != nil {
				return nil, err
			}
			sanction.Until = time.Now().Add(duration)
		}
		covered, err := c.Visitor.Lobby.Impose(penalty, c.arg(0), sanction.Until, c.values[reasonOption])
		return Notice(fmt.Sprintf("A %s is on %s, %s.", penalty, strings.Join(covered, ", "), sanction.Lasts())), err
	}
}

func lift(penalty account.Penalty) func(*Call) (Result, error) {
	return func(c *Call) (Result, error) {
		covered, err := c.Visitor.Lobby.Lift(penalty, c.arg(0))
		return Notice(fmt.Sprintf("The %s on %s is lifted.", penalty, strings.Join(covered, ", "))), err
	}
}

func sanctions(c *Call) (Result, error) {
	rows := [][]string{{"Kind", "Target", "Lasts", "Reason"}}
	for _, s := range c.Visitor.Lobby.Sanctions() {
		for _, covered := range s.Covers {
			rows = append(rows, []string{string(s.Penalty), covered, s.Lasts(), s.Reason})
		}
	}
	return Notice(wording.Table(rows)), nil
}

package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/tui/plain"
)

// adminCommand is what the keys in --admin-keys may do. A target is a name, a session such as @12, a fingerprint, an address or a network.
type adminCommand struct {
	Who       adminWho       `cmd:"" help:"list every session"`
	Kick      adminKick      `cmd:"" help:"disconnect a name, @session, fingerprint or address"`
	Ban       adminBan       `cmd:"" help:"keep a target out"`
	Unban     adminUnban     `cmd:"" help:"lift a ban"`
	Mute      adminMute      `cmd:"" help:"keep a target from chatting"`
	Unmute    adminUnmute    `cmd:"" help:"lift a mute"`
	Sanctions adminSanctions `cmd:"" help:"list the bans and mutes"`
	Rename    adminRename    `cmd:"" help:"give a player another name"`
	Announce  adminAnnounce  `cmd:"" help:"tell everyone something"`
	Stats     adminStats     `cmd:"" help:"show the server in numbers"`
}

// asAdmin guards every admin command in one place, and logs its use.
type asAdmin struct {
	runner
	name string
}

func (a asAdmin) run(se *session) error {
	if !se.server.access.admin(se.key) {
		return errNotAdmin
	}
	err := a.runner.run(se)
	slog.Info("admin command", "command", a.name, "key", se.key, "refused", err != nil)
	return err
}

var errNotAdmin = lobby.Forbidden.Refuse("Only the keys in the server's --admin-keys file can use admin.")

type adminWho struct{}

func (*adminWho) run(se *session) error {
	rows := [][]string{{"Session", "Name", "Address", "Room", "For", "Key"}}
	for _, p := range se.server.lobby.Who() {
		rows = append(rows, []string{
			fmt.Sprintf("@%d", p.ID), cmp.Or(p.Name, "-"), p.Address.String(), cmp.Or(p.Room, "-"),
			time.Since(p.Arrived).Round(time.Second).String(), cmp.Or(p.Key, "guest"),
		})
	}
	return se.report().Say("%s", plain.Table(rows))
}

type target struct {
	Words []string `arg:"" name:"target"`
}

func (t target) String() string { return strings.Join(t.Words, " ") }

type adminKick struct {
	Target target `embed:""`
}

func (c *adminKick) run(se *session) error {
	kicked, err := se.server.lobby.Kick(c.Target.String())
	if err != nil {
		return err
	}
	return se.report().Say("Disconnected %s.", lobby.Count(kicked, "session"))
}

type sentence struct {
	Target target `embed:""`
	For    string `placeholder:"7d" help:"how long a ban or mute lasts, in m, h or d; for good if left out"`
	Reason string `placeholder:"TEXT" help:"what the banned or muted player is told"`
}

var (
	inDays      = regexp.MustCompile(`^(\d{1,4})d$`)
	fingerprint = regexp.MustCompile(`^SHA256:[A-Za-z0-9+/]{43}$`)
)

func (s sentence) impose(se *session, penalty lobby.Penalty) error {
	if target := s.Target.String(); strings.HasPrefix(target, "SHA256:") && !fingerprint.MatchString(target) {
		return engine.BadOption.Refuse("%.60q is not a whole fingerprint. Copy one from admin who.", target)
	}
	var until time.Time
	if length := strings.ToLower(s.For); length != "" {
		if days := inDays.FindStringSubmatch(length); days != nil {
			count, _ := strconv.Atoi(days[1]) // the pattern has vouched for it
			length = fmt.Sprintf("%dh", 24*count)
		}
		duration, err := time.ParseDuration(length)
		if err != nil || duration <= 0 {
			return engine.BadOption.Refuse("%.20q is not a length of time. Write one such as 30m, 12h or 7d.", s.For)
		}
		until = time.Now().Add(duration)
	}
	subjects, err := se.server.lobby.Impose(penalty, s.Target.String(), until, s.Reason)
	if err != nil {
		return err
	}
	return se.report().Say("A %s is on %s, %s.", penalty, strings.Join(subjects, ", "), lobby.Until(until))
}

func (t target) lift(se *session, penalty lobby.Penalty) error {
	subjects, err := se.server.lobby.Lift(penalty, t.String())
	if err != nil {
		return err
	}
	return se.report().Say("The %s on %s is lifted.", penalty, strings.Join(subjects, ", "))
}

type (
	adminBan    sentence
	adminMute   sentence
	adminUnban  target
	adminUnmute target
)

func (c *adminBan) run(se *session) error    { return sentence(*c).impose(se, lobby.Ban) }
func (c *adminMute) run(se *session) error   { return sentence(*c).impose(se, lobby.Mute) }
func (c *adminUnban) run(se *session) error  { return target(*c).lift(se, lobby.Ban) }
func (c *adminUnmute) run(se *session) error { return target(*c).lift(se, lobby.Mute) }

type adminSanctions struct{}

func (*adminSanctions) run(se *session) error {
	rows := [][]string{{"Kind", "Target", "Lasts", "Reason"}}
	for _, s := range se.server.lobby.Sanctions() {
		rows = append(rows, []string{string(s.Penalty), s.Target, lobby.Until(s.Until), s.Reason})
	}
	return se.report().Say("%s", plain.Table(rows))
}

type adminRename struct {
	Target string   `arg:""`
	Words  []string `arg:"" name:"name"`
}

func (c *adminRename) run(se *session) error {
	if err := se.server.lobby.Rename(c.Target, strings.Join(c.Words, " ")); err != nil {
		return err
	}
	return se.report().Say("Renamed.")
}

type adminAnnounce struct {
	Words []string `arg:"" name:"text" passthrough:""`
}

func (c *adminAnnounce) run(se *session) error {
	return se.report().Say("Told %s.", lobby.Count(se.server.lobby.Announce(strings.Join(c.Words, " ")), "session"))
}

type adminStats struct{}

func (*adminStats) run(se *session) error {
	s := se.server
	rows := [][]string{{"uptime", time.Since(s.started).Round(time.Second).String()}}
	for _, figure := range s.figures() {
		rows = append(rows, []string{strings.TrimSuffix(figure.name, "_total"), strconv.FormatFloat(figure.read(), 'f', 0, 64)})
	}
	return se.report().Say("%s", plain.Table(rows))
}

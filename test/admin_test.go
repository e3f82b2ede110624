package test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"tictacssh/keys"
	"tictacssh/server"
	"tictacssh/test/rig"
)

var administrator = rig.Keyed("administrator")

func withAdministrator(t *testing.T) func(*server.Config) {
	t.Helper()
	path := keyListFile(t, authorizedLine("administrator"))
	return func(c *server.Config) { c.AdminKeys = path }
}

func TestOnlyAdministratorsCanUseOrSeeAdmin(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t))
	pair := seatTicAndTac(t, s.Address)
	menu := rig.Open(t, s.Address, rig.Login{}, "menu --name Nosy")
	for _, command := range []string{"who", "kick Tic", "close Tic", "ban Tic", "unban Tic", "mute Tic", "unmute Tic", "sanctions", "rename Tic Toe", "announce hi", "stats"} {
		commandRefused(t, s.Address, rig.Keyed("tac"), "admin "+command, "Only the keys")
		menu.Type("admin " + command + "\n")
		menu.Expect("Only the keys")
	}
	wantNoMatch(t, commandPrints(t, s.Address, rig.Keyed("tac"), "help", `(?s).+`)[0], "admin|--reason")
	commandPrints(t, s.Address, administrator, "help", `(?s)admin ban TARGET.*--reason TEXT`)
	pair.playOut()
}

func TestAdministratorListsAnnouncesRenamesMutesAndKicks(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t))
	admin := func(command, pattern string) []string {
		t.Helper()
		return commandPrints(t, s.Address, administrator, command, pattern)
	}
	pair := seatLinePair(t, s.Address, rig.Keyed("tic"), rig.Login{From: "127.0.0.2"}, "Mary Ann", "Tac")
	admin("Admin WHO", `Mary Ann +127.0.0.1 +`+pair.code+` .*`+regexp.QuoteMeta(keys.Fingerprint(rig.Key("tic").PublicKey())))
	guest := admin("admin who", `(@\d+) +Tac +127.0.0.2 .*guest`)[1]
	admin("admin stats", `rooms +1\n`)
	admin("--plain admin announce Back in 5 -- don't go", "Told 3 sessions")
	pair.guest.Expect("Announcement: Back in 5 -- don't go\n")

	admin("admin mute mary ann --for 1h --reason too much talk", "mute is on SHA256")
	pair.host.Type("/say one\n")
	pair.host.Expect("muted you until .*: too much talk")
	admin("admin unmute Mary Ann", "lifted")
	admin("admin rename "+guest+" Polite Name", "Renamed")
	pair.host.Type("/say two\n")
	pair.guest.Expect("says: two")
	pair.guest.Type("/say three\n")
	pair.host.Expect("Polite Name says: three")
	wantNoMatch(t, pair.guest.Stdout(), "says: one")

	admin("admin kick "+guest, "Disconnected 1 session")
	endedWith(t, pair.guest, "administrator has disconnected you.*resume-")
	commandRefused(t, s.Address, administrator, "admin kick Nobody", "Nobody here is")
	commandRefused(t, s.Address, administrator, "admin ban Mary Ann --for ever", "not a length of time")
	commandRefused(t, s.Address, administrator, "admin unban Mary Ann", "No ban is on")
}

func TestBansOutlastARestartUntilLiftedOrExpired(t *testing.T) {
	t.Parallel()
	config := withAdministrator(t)
	s := rig.Serve(t, config)
	pair := seatTicAndTac(t, s.Address)
	commandPrints(t, s.Address, administrator, "admin ban Tic --reason spam", "for good")
	endedWith(t, pair.host, "banned from this server: spam")
	endedWith(t, rig.OpenOn(t, pair.host.Client, rig.Login{}, ""), "banned")
	commandPrints(t, s.Address, administrator, "admin ban 127.0.0.8/30 --for 7D", "until")
	commandPrints(t, s.Address, administrator, "admin ban 127.0.0.20 --for 200ms", "until")
	pair.host.Drop()
	pair.guest.Drop()
	s.Stop()

	s = rig.ServeFrom(t, s.Data, config)
	commandRefused(t, s.Address, rig.Keyed("tic"), "whoami", "banned from this server: spam")
	commandRefused(t, s.Address, rig.Login{From: "127.0.0.9"}, "whoami", "banned from this server until")
	rig.Eventually(t, "the short ban expires", func() bool { return len(s.Lobby.Sanctions()) == 2 })
	commandPrints(t, s.Address, rig.Login{From: "127.0.0.20"}, "whoami", "guest")
	commandPrints(t, s.Address, rig.Login{Key: administrator.Key, From: "127.0.0.9"}, "admin sanctions", `ban +127.0.0.8/30 +until`)
	commandPrints(t, s.Address, administrator, "admin unban tic", "lifted")
	commandPrints(t, s.Address, rig.Keyed("tic"), "whoami", "You are Tic")
}

func wantShutOut(t *testing.T, address string, logins ...rig.Login) {
	t.Helper()
	for _, login := range logins {
		if client, err := login.Dial(address); err == nil {
			_ = client.Close()
			t.Fatalf("%+v got in", login)
		} else if !strings.Contains(err.Error(), "unable to authenticate") {
			t.Fatal(err)
		}
	}
}

func TestPrivateServerAdmitsOnlyItsList(t *testing.T) {
	t.Parallel()
	list := keyListFile(t, "\ufeff# friends\r\n\r\n", "no-X11-forwarding "+strings.TrimSpace(authorizedLine("tic"))+" a comment\r\n",
		`from="192.0.2.1" `+authorizedLine("restricted"), "cert-authority "+authorizedLine("authority"), authorizedLine("tac"))
	s := rig.Serve(t, withAdministrator(t), func(c *server.Config) { c.AllowKeys = list })
	wantShutOut(t, s.Address, rig.Login{}, rig.Keyed("stranger"), rig.Keyed("restricted"), rig.Keyed("authority"))
	commandPrints(t, s.Address, administrator, "admin stats", "uptime")
	pair := seatTicAndTac(t, s.Address)

	var agent []ssh.Signer
	for _, label := range []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "tic"} {
		agent = append(agent, rig.Key(label))
	}
	client, err := handshakeWith(s.Address, ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(agent...)}})
	if err != nil {
		t.Fatal(err)
	}
	rig.OpenOn(t, client, rig.Login{}, "whoami").Expect("You are Tic")

	if err := os.Remove(list); err != nil {
		t.Fatal(err)
	}
	if err := s.Reload(); err == nil {
		t.Error("a missing list was not reported")
	}
	wantShutOut(t, s.Address, rig.Login{}, rig.Keyed("stranger"))
	pair.playOut()

	saveFile(t, list, "\x00\xff not a key\n")
	if err := s.Reload(); err != nil {
		t.Fatal(err)
	}
	endedWith(t, pair.host, "no longer on its list")
	endedWith(t, rig.OpenOn(t, pair.host.Client, rig.Login{}, "whoami"), "no longer on its list")
	wantShutOut(t, s.Address, rig.Login{}, rig.Keyed("stranger"), rig.Keyed("tic"))
}

func TestClientGetsSoManyTriesAtAPrivateServer(t *testing.T) {
	t.Parallel()
	list := keyListFile(t, authorizedLine("tic"))
	s := rig.Serve(t, func(c *server.Config) { c.AllowKeys = list })
	for wrong, admitted := range map[int]bool{63: true, 64: false} {
		var agent []ssh.Signer
		for i := range wrong {
			agent = append(agent, rig.Key(strconv.Itoa(i)))
		}
		client, err := handshakeWith(s.Address, ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(append(agent, rig.Key("tic"))...)}})
		if err == nil {
			_ = client.Close()
		}
		if (err == nil) != admitted {
			t.Errorf("after %d unlisted keys: %v", wrong, err)
		}
	}
}

func TestSanctionNeedsAWholeFingerprintAndFollowsThePlayer(t *testing.T) {
	t.Parallel()
	admins := keyListFile(t, authorizedLine("admin"))
	s := rig.Serve(t, func(c *server.Config) { c.AdminKeys = admins })
	commandRefused(t, s.Address, rig.Keyed("admin"), "admin ban SHA256:typo", "not a whole fingerprint")
	commandPrints(t, s.Address, rig.Keyed("ann"), "name Ann", "Ann")
	code := commandPrints(t, s.Address, rig.Keyed("ann"), "link", `localhost link (\w+)`)[1]
	commandPrints(t, s.Address, rig.Keyed("admin"), "admin mute Ann", "for good")
	commandRefused(t, s.Address, rig.Keyed("fresh"), "link "+code, "banned or muted")
}

func TestAdministratorClosesARoom(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t))
	pair := seatTicAndTac(t, s.Address)
	commandRefused(t, s.Address, administrator, "admin close Nobody", "No room is found")
	commandPrints(t, s.Address, administrator, "admin close "+strings.ToLower(pair.code), "Closed 1 room")
	pair.host.Expect(`(?s)Aborted: the game was cancelled.*An administrator has closed the room`)
	commandRefused(t, s.Address, rig.Keyed("tac"), "resume", "no unfinished game")
}

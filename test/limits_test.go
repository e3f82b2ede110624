package test

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"tictacssh/keys"
	"tictacssh/server"
	"tictacssh/test/rig"
)

func TestThirtyPupilsBehindOneAddressAllPlay(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	var pairs []linePair
	for i := 0; i < 30; i += 2 {
		first, second := fmt.Sprint("Pupil", i), fmt.Sprint("Pupil", i+1)
		commandRefused(t, s.Address, rig.Keyed(second), "join MISTYPED", "No room has the code")
		pairs = append(pairs, seatLinePair(t, s.Address, rig.Keyed(first), rig.Keyed(second), first, second))
	}
	for _, pair := range pairs {
		pair.playOut()
	}
}

func TestFullServerSaysSoAndLetsItsPlayersReturn(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t), func(c *server.Config) { c.MaxSessions = 2 })
	dropped := seatLinePair(t, s.Address, rig.Keyed("away"), rig.Login{}, "Keyed", "Keyless")
	token := dropped.guest.Expect(`(resume-\w+)@`)[1]
	dropped.host.Drop()
	dropped.guest.Drop()
	awaitMetric(t, s, "sessions", 0)

	playing := seatTicAndTac(t, s.Address)
	commandRefused(t, s.Address, rig.Keyed("late"), "", "The server is full")
	commandRefused(t, s.Address, rig.Login{From: "127.0.0.2"}, "join "+dropped.code, "The server is full")
	commandPrints(t, s.Address, rig.Login{}, "join "+dropped.code, "Keyless is O") // the guest, known by how they come
	commandPrints(t, s.Address, administrator, "admin stats", `max_sessions +2`)
	returned := linePair{host: rig.Open(t, s.Address, rig.Keyed("away"), ""), guest: rig.Open(t, s.Address, rig.Login{User: token}, "")}
	returned.playOut()
	playing.playOut()
	if refused := metricOf(t, s, `refused_total{stage="session"}`); refused != 2 {
		t.Errorf("%d refusals were counted", refused)
	}
}

func greetingOf(t *testing.T, address string) (io.Closer, string) {
	t.Helper()
	socket := rig.Socket(t, address, "")
	line, _ := bufio.NewReader(socket).ReadString('\n')
	return socket, line
}

func TestCrowdedAddressIsToldSoAndOthersGetIn(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.MaxPerIP = 2 })
	pair := seatTicAndTac(t, s.Address)
	endedWith(t, rig.OpenOn(t, pair.host.Client, rig.Login{}, ""), "Your address has 2 connections")
	commandRefused(t, s.Address, rig.Login{}, "", "Your address has 2 connections")
	awaitMetric(t, s, "connections", 2)
	for range 9 {
		greetingOf(t, s.Address)
	}
	_, line := greetingOf(t, s.Address)
	wantMatch(t, line, "^Your address has 2 connections")
	commandPrints(t, s.Address, rig.Login{From: "127.0.0.2"}, "whoami", "guest")
	pair.playOut()
}

func TestIdleSocketsGiveWayToPlayers(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.MaxSessions, c.MaxPerIP, c.Timeouts.Greeting = 3, 0, c.Timeouts.Handshake })
	pair := seatTicAndTac(t, s.Address)
	for range 200 {
		_, line := greetingOf(t, s.Address)
		wantMatch(t, line, "^SSH-2.0-tictacssh")
	}
	if open := metricOf(t, s, "connections"); open != 3+64 {
		t.Errorf("%d connections are open", open)
	}
	commandPrints(t, s.Address, rig.Login{}, "whoami", "guest")
	pair.playOut()
}

func TestAddressThatConnectsTooOftenIsRefusedEvenOnASharedConnection(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	shared := dialGuest(t, s.Address)
	var opened int
	rig.Eventually(t, "a further session is refused", func() bool {
		for range 100 {
			channel, requests, err := shared.OpenChannel("session", nil)
			if err != nil {
				return strings.Contains(err.Error(), "connecting too often")
			}
			opened++
			_ = channel.Close()
			<-requests // the server has closed it too
		}
		return false
	})
	if opened < 599 {
		t.Errorf("refused after only %d", opened)
	}
	rig.Eventually(t, "a connection is refused", func() bool {
		socket, line := greetingOf(t, s.Address)
		_ = socket.Close()
		return strings.Contains(line, "connecting too often")
	})
	commandPrints(t, s.Address, rig.Login{From: "127.0.0.2"}, "whoami", "guest")
}

func TestWrongCodesSlowAnAddressWithoutLockingItOut(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	host := rig.Open(t, s.Address, rig.Keyed("tic"), "new --name Tic --first me")
	code := host.Expect(`join-(\w+)@`)[1]
	guesser := rig.Open(t, s.Address, rig.Login{}, "menu --name Guesser")
	for range 30 {
		guesser.Type("join AAAAAAAA\n")
		guesser.Expect("No room")
	}
	guesser.Type(strings.Repeat("join AAAAAAAA\n", 100))

	neighbour := rig.Open(t, s.Address, rig.Keyed("tac"), "join --name Tac "+code)
	host.Expect("Your turn")
	linePair{host: host, guest: neighbour}.playOut()
	if answered := strings.Count(guesser.Stdout(), "No room"); answered > 50 {
		t.Errorf("%d guesses were answered while a neighbour waited for one", answered)
	}
}

func TestOversizeLinesChatAndBacklogsAreRefused(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	commandRefused(t, s.Address, rig.Login{}, "room "+strings.Repeat("x", 1024), "at most 1024 bytes")
	player := rig.Open(t, s.Address, rig.Login{}, "local --name Tic")
	player.Type(strings.Repeat("x", 100_000) + "\n/say " + strings.Repeat("x", 201) + "\n" + strings.Repeat("/say hi\n", 50))
	player.Expect("longer than 4096 bytes")
	player.Expect("at most 200 characters")
	player.Expect("chatting too fast")
	_, _ = io.WriteString(player.Stdin, strings.Repeat("\n", 20_000))
	endedWith(t, player, "more than 1000 lines")
}

func TestOtherPlayersSeeNothingPrivate(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	keyed, guest := rig.Login{User: "secretlogin", Key: rig.Key("tic"), From: "127.0.0.77"}, rig.Login{User: "secretguest", From: "127.0.0.77"}
	private := seatLinePair(t, s.Address, keyed, guest, "Tic", "Tac")
	secrets := []string{"secretlogin", "secretguest", `127\.0\.0\.77`, "SHA256:", keys.Fingerprint(keyed.Key.PublicKey())[7:], private.code, private.guest.Expect(`resume-(\w+)@`)[1]}
	welcomed := rig.Open(t, s.Address, guest.Screen(), "")
	welcomed.See("secretguest")
	host := rig.Open(t, s.Address, guest, "new --public --json")
	state := host.Expect(`"room":"(\w+)".*resume-(\w+)@`)
	secrets = append(secrets, state[2])

	menu := rig.Open(t, s.Address, rig.Keyed("menu").Screen(), "menu --name Browser")
	menu.See("Public games: 1")
	others := []*rig.Session{menu}
	for i, command := range []string{"join " + state[1] + " --json", "watch " + state[1] + " --json", "watch " + state[1] + " --name Eye", "rooms", "rooms --json", "menu --name Text"} {
		other := rig.Open(t, s.Address, rig.Keyed(fmt.Sprint("other", i)), command)
		other.Expect(state[1] + "|Quit")
		others = append(others, other)
	}
	host.Type("/say hello\n/resign\n")
	id := others[1].Expect(`"id":"(\w+)".*"status":"over"`)[1]
	seen := commandPrints(t, s.Address, rig.Keyed("other0"), "replay --json "+id, `(?s).+`)[0] + commandPrints(t, s.Address, rig.Keyed("other0"), "leaderboard", `(?s).+`)[0]
	for _, other := range others {
		seen += other.Stdout()
	}
	wantNoMatch(t, seen, strings.ReplaceAll(strings.Join(secrets, "|"), "+", `\+`))
	wantNoMatch(t, private.host.Stdout(), "secretguest|resume-")
	wantNoMatch(t, private.guest.Stdout(), "secretlogin|SHA256:")
}

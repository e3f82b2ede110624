package test

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/server"
	"tictacssh/test/rig"
)

func TestSocketsThatNeverFinishTheHandshakeAreCut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		sent                string
		greeting, handshake time.Duration
	}{
		"silent":          {"", 50 * time.Millisecond, time.Hour},
		"only a version":  {"SSH-2.0-slow\r\n", 50 * time.Millisecond, 200 * time.Millisecond},
		"another service": {strings.Repeat("GET / HTTP/1.1\r\n", 2000), time.Hour, time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := rig.Serve(t, func(config *server.Config) {
				config.Timeouts.Greeting, config.Timeouts.Handshake = c.greeting, c.handshake
			})
			socket := rig.Socket(t, s.Address, "")
			_, _ = io.WriteString(socket, c.sent)
			readUntilCut(t, socket)
			awaitMetric(t, s, "connections", 0)
		})
	}
}

func handshakeWith(address string, config ssh.ClientConfig) (*ssh.Client, error) {
	if config.HostKeyCallback == nil {
		config.HostKeyCallback = ssh.InsecureIgnoreHostKey()
	}
	if config.Auth == nil {
		config.Auth = []ssh.AuthMethod{rig.Guest}
	}
	return ssh.Dial("tcp", address, &config)
}

func TestPersonHasTimeToAnswerTheHostKeyQuestion(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Greeting = time.Second })
	client, err := handshakeWith(s.Address, ssh.ClientConfig{HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error {
		time.Sleep(2 * time.Second)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	rig.OpenOn(t, client, rig.Login{}, "whoami").Expect("guest")
}

func TestLongLoginNamesAreRefused(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	commandRefused(t, s.Address, rig.Login{User: strings.Repeat("x", 129)}, "", "at most 128 bytes")
	if client, err := (rig.Login{User: strings.Repeat("x", 200_000)}).Dial(s.Address); err == nil {
		_ = client.Close()
		t.Error("a 200 kB login name got through the handshake")
	}
}

func TestOneConnectionHasFewChannelsAndFewRefusals(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	client := dialGuest(t, s.Address)
	for range 10 {
		if _, err := client.NewSession(); err != nil {
			t.Fatal(err)
		}
	}
	for range 100 {
		if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "at most 10 sessions") {
			t.Fatalf("one more session: %v", err)
		}
	}
	_, _, _ = client.OpenChannel("x11", nil)
	awaitCut(t, client)
}

func TestEndlessRequestsEndTheConnection(t *testing.T) {
	t.Parallel()
	client := dialGuest(t, rig.Serve(t).Address)
	session, err := client.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	for i := range 257 {
		if err := session.Setenv("LANG", "C"); (err == nil) != (i < 256) {
			t.Fatalf("request %d: %v", i+1, err)
		}
	}
	awaitCut(t, client)
}

func TestInputThatNothingWaitsForIsBounded(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	client := dialGuest(t, s.Address)
	var last ssh.Channel
	for range 2 { // the limit is the connection's
		channel, requests, err := client.OpenChannel("session", nil)
		if err != nil {
			t.Fatal(err)
		}
		go ssh.DiscardRequests(requests)
		if _, err := channel.Write(make([]byte, 200<<10)); err != nil {
			t.Fatal(err)
		}
		last = channel
	}
	if _, err := last.SendRequest("shell", true, nil); err != nil {
		t.Fatal(err)
	}
	refusal, _ := io.ReadAll(last.Stderr())
	wantMatch(t, string(refusal), "KB that nothing was waiting for")
}

func TestDataOnTheStderrStreamEndsTheConnection(t *testing.T) {
	t.Parallel()
	client := dialGuest(t, rig.Serve(t).Address)
	channel, requests, err := client.OpenChannel("session", nil)
	if err != nil {
		t.Fatal(err)
	}
	go ssh.DiscardRequests(requests)
	_, _ = channel.Stderr().Write(make([]byte, 128<<10)) // the cut may come first
	awaitCut(t, client)
}

func TestConnectionWithNoSessionIsCut(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Keepalive, c.Timeouts.Unused = time.Second, 2*time.Second })
	pair := seatTicAndTac(t, s.Address)
	bare, unstarted := dialGuest(t, s.Address), dialGuest(t, s.Address)
	if _, err := unstarted.NewSession(); err != nil {
		t.Fatal(err)
	}
	finished := rig.Open(t, s.Address, rig.Login{}, "whoami")
	finished.Wait()
	for _, client := range []*ssh.Client{bare, unstarted, finished.Client} {
		awaitCut(t, client)
	}
	pair.playOut() // they were as quiet, but answered the keepalives
}

// offeredOnly shows a public key whose private half it lacks.
type offeredOnly struct{ key ssh.PublicKey }

func (o offeredOnly) PublicKey() ssh.PublicKey { return o.key }

func (offeredOnly) Sign(io.Reader, []byte) (*ssh.Signature, error) {
	return nil, errors.New("no private key")
}

func TestKeyThatIsOnlyOfferedGrantsNothing(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, withAdministrator(t))
	commandPrints(t, s.Address, administrator, "name Boss", "Boss")
	client, err := handshakeWith(s.Address, ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(offeredOnly{administrator.Key.PublicKey()}), rig.Guest}})
	if err != nil {
		t.Fatal(err)
	}
	rig.OpenOn(t, client, rig.Login{}, "whoami").Expect("You are a guest")
	endedWith(t, rig.OpenOn(t, client, rig.Login{}, "admin who"), "Only the keys")
}

func TestGuestIsAskedNothingAndNoPasswordIsOffered(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	client, err := handshakeWith(s.Address, ssh.ClientConfig{Auth: []ssh.AuthMethod{
		ssh.PasswordCallback(func() (string, error) { t.Error("asked for a password"); return "", nil }),
		ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
			if len(questions) > 0 {
				t.Errorf("asked %q", questions)
			}
			return nil, nil
		}),
	}})
	if err != nil {
		t.Fatal(err)
	}
	rig.OpenOn(t, client, rig.Login{}, "whoami").Expect("You are a guest")
}

func TestSilentClientIsDroppedAndItsSeatKept(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Keepalive = 500 * time.Millisecond })
	socket := rig.NewDeafenable(t, s.Address)
	rig.OpenOn(t, handshakeOver(t, socket, rig.Keyed("tic")), rig.Login{}, "local --name Tic").Expect("Room ")
	socket.Deafen()
	awaitMetric(t, s, "connections", 0)
	commandPrints(t, s.Address, rig.Keyed("tic"), "whoami", "resume")
}

func TestEndingWaitsForAPlayerWhoseLinkHadDied(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Keepalive = time.Second })
	socket := rig.NewDeafenable(t, s.Address)
	tic := rig.OpenOn(t, handshakeOver(t, socket, rig.Keyed("tic")), rig.Login{}, "room ours --name Tic")
	tic.Expect("Waiting for an opponent")
	tac := rig.Open(t, s.Address, rig.Keyed("tac"), "room ours --name Tac")
	tac.Expect("coin toss")
	socket.Deafen()
	tac.Type("/resign\n/quit\n")
	tac.Wait()
	tac.Drop()
	awaitMetric(t, s, "connections", 0)
	commandPrints(t, s.Address, rig.Keyed("tic"), "", "Aborted")
}

func TestOneMissedKeepaliveIsForgiven(t *testing.T) {
	t.Parallel()
	const interval = 2 * time.Second
	s := rig.Serve(t, func(c *server.Config) { c.Timeouts.Keepalive = interval })
	conn, channels, pings, err := ssh.NewClientConn(rig.Socket(t, s.Address, ""), "", &ssh.ClientConfig{Auth: []ssh.AuthMethod{rig.Guest}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		t.Fatal(err)
	}
	none := make(chan *ssh.Request)
	close(none)
	player := rig.OpenOn(t, ssh.NewClient(conn, channels, none), rig.Login{}, "local --name Tic")
	ping := <-pings
	time.Sleep(interval + interval/10)
	if err := ping.Reply(false, nil); err != nil {
		t.Fatal(err)
	}
	player.Type("/say still here\n")
	player.Expect("still here")
}

func TestProxyHeadersCountOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, func(c *server.Config) {
		c.TrustedProxies, c.MaxPerIP = []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}, 1
	})
	through := func(from, header string) *rig.Session {
		socket := rig.Socket(t, s.Address, from)
		_, _ = io.WriteString(socket, header)
		return rig.OpenOn(t, handshakeOver(t, socket, rig.Login{}), rig.Login{}, "menu --name Tic")
	}
	through("127.0.0.2", "PROXY TCP4 192.0.2.1 192.0.2.99 1000 22\r\n").Expect("Menu")
	through("127.0.0.2", "\r\n\r\n\x00\r\nQUIT\n\x21\x11\x00\x0c\xc0\x00\x02\x02\xc0\x00\x02\x63\x03\xe8\x00\x16").Expect("Menu")
	through("127.0.0.2", "PROXY TCP6 2001:db8::1 2001:db8:9::9 1000 22\r\n").Expect("Menu")
	endedWith(t, through("127.0.0.2", "PROXY TCP6 2001:db8::2 2001:db8:9::9 1000 22\r\n"), "Your address has 1 connection,")
	through("127.0.0.3", "PROXY TCP4 192.0.2.3 192.0.2.99 1000 22\r\n").Expect("Menu")
	var addresses []string
	for _, session := range s.Lobby.Who() {
		addresses = append(addresses, session.Address.String())
	}
	wantMatch(t, strings.Join(addresses, " "), `^192.0.2.1 192.0.2.2 2001:db8::1 127.0.0.3$`)

	for _, opening := range []string{"SSH-2.0-direct\r\n", "PROXY TCP4 nonsense\r\n"} {
		socket := rig.Socket(t, s.Address, "127.0.0.2")
		_, _ = io.WriteString(socket, opening)
		wantMatch(t, readUntilCut(t, socket), "^Your address is in --trusted-proxy")
	}
}

func TestInviteShowsAnAddressThatAFriendCanUse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ public, route, want string }{
		{"", "127.0.0.1 127.0.0.1 1000 2222", `ssh -p 2222 join-\w+@localhost\nIt works on this machine only.\n`},
		{"", "192.168.1.7 192.168.1.2 1000 2222", `ssh -p 2222 join-\w+@192.168.1.2\nWaiting`},
		{"", "192.0.2.7 192.0.2.99 1000 22", `ssh join-\w+@192.0.2.99\nWaiting`},
		{"", "192.0.2.7 10.0.0.5 1000 2222", `ssh -p 2222 join-\w+@HOST\n.*the same host that you connected to`},
		{"", "192.168.1.7 127.0.0.1 1000 2222", `join-\w+@HOST\n`},
		{"ttt.example", "192.0.2.7 10.0.0.5 1000 2222", `ssh -p 2222 join-\w+@ttt.example\nWaiting`},
		{" ttt.example:22 ", "127.0.0.1 127.0.0.1 1000 2222", `ssh join-\w+@ttt.example\nWaiting`},
		{"[2001:db8::9]:23", "127.0.0.1 127.0.0.1 1000 2222", `ssh -p 23 join-\w+@2001:db8::9\n`},
	} {
		// The header only tells the server of a route. All of the traffic is on loopback.
		s := rig.Serve(t, func(config *server.Config) {
			config.PublicAddress, config.TrustedProxies = c.public, []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
		})
		socket := rig.Socket(t, s.Address, "")
		_, _ = io.WriteString(socket, "PROXY TCP4 "+c.route+"\r\n")
		host := rig.OpenOn(t, handshakeOver(t, socket, rig.Login{}), rig.Login{}, "new --name Tic")
		host.Expect(c.want)
		host.Drop()
	}
}

func TestKeyExchangeIsModernAndNothingUsesSHA1(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	exchange := func(name string) ssh.Config { return ssh.Config{KeyExchanges: []string{name}} }
	mac := func(name string) ssh.Config {
		return ssh.Config{Ciphers: []string{ssh.CipherAES128CTR}, MACs: []string{name}}
	}
	for accepted, configs := range map[bool][]ssh.Config{
		true:  {exchange(ssh.KeyExchangeMLKEM768X25519), exchange(ssh.KeyExchangeCurve25519), mac(ssh.HMACSHA256ETM)},
		false: {exchange(ssh.InsecureKeyExchangeDH14SHA1), exchange(ssh.InsecureKeyExchangeDHGEXSHA1), mac(ssh.HMACSHA1), mac(ssh.InsecureHMACSHA196)},
	} {
		for _, config := range configs {
			client, err := handshakeWith(s.Address, ssh.ClientConfig{Config: config})
			if err == nil {
				_ = client.Close()
			}
			if (err == nil) != accepted {
				t.Errorf("%v %v: %v", config.KeyExchanges, config.MACs, err)
			}
		}
	}
}

func TestOtherUsesOfSSHAreRefusedInWords(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for command, program := range map[string]string{
		"mosh-server 'new' '-c' '256' '-s'": "mosh", "scp -t .": "scp", "rsync --server .": "rsync", "git-upload-pack 'x'": "git-upload-pack",
	} {
		commandRefused(t, s.Address, rig.Login{}, command, "game server, which "+program+" cannot use")
	}
	client := dialGuest(t, s.Address)
	if _, err := client.Dial("tcp", s.Address); err == nil || !strings.Contains(err.Error(), "forwards nothing") {
		t.Errorf("forwarding: %v", err)
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("the server agreed to listen for a client")
	}
}

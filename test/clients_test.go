//go:build unix

package test

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"tictacssh/keys"
	"tictacssh/test/rig"
)

// newestOpenSSH is where .ci/run installs OpenSSH 10.
const newestOpenSSH = "../.tools/openssh/bin/ssh"

// desk is a computer with SSH clients, which read and write nothing outside its own folder.
type desk struct {
	t          *testing.T
	server     *rig.Server
	home, port string
	hostKey    ssh.PublicKey
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{t: t, server: rig.Serve(t)}
	var err error
	if d.home, err = os.MkdirTemp("", "desk"); err != nil { //nolint:usetesting // a test's own folder is too long a path for sockets
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(d.home) })
	signer, err := keys.HostKey(d.server.Data)
	if err != nil {
		t.Fatal(err)
	}
	_, d.port, _ = net.SplitHostPort(d.server.Address)
	d.hostKey = signer.PublicKey()
	saveFile(t, d.file("known_hosts"), "game "+string(ssh.MarshalAuthorizedKey(d.hostKey)))
	return d
}

func (d *desk) file(name string) string { return filepath.Join(d.home, name) }

func (d *desk) start(words ...string) rig.Program {
	d.t.Helper()
	need(d.t, words[0])
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = []string{"HOME=" + d.home, "PUTTYDIR=" + d.home, "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8", "SHELL=/bin/sh"}
	return rig.StartProgram(d.t, cmd)
}

func (d *desk) run(words ...string) string {
	d.t.Helper()
	program := d.start(words...)
	if status := program.Wait(); status != 0 {
		d.t.Fatalf("%q: status %d: %s", words, status, program.Stderr())
	}
	return program.Stdout()
}

// newKeys saves keys in OpenSSH's format, and returns their paths and the first one's fingerprint.
func (d *desk) newKeys(count int) (paths []string, first string) {
	for i := range count {
		public, private, _ := ed25519.GenerateKey(nil)
		block, _ := ssh.MarshalPrivateKey(private, "")
		paths = append(paths, saveFile(d.t, d.file(fmt.Sprint("key", count, "-", i)), string(pem.EncodeToMemory(block))))
		if key, _ := ssh.NewPublicKey(public); i == 0 {
			first = keys.Fingerprint(key)
		}
	}
	return paths, first
}

// openSSH returns the start of a command line for ssh, scp or sftp.
func (d *desk) openSSH(program string, keyFiles ...string) []string {
	words := []string{program, "-F", "none"}
	for _, option := range []string{
		"Port=" + d.port, "HostKeyAlias=game", "UserKnownHostsFile=" + d.file("known_hosts"), "GlobalKnownHostsFile=/dev/null",
		"StrictHostKeyChecking=yes", "IdentityAgent=none", "IdentityFile=none",
	} {
		words = append(words, "-o", option)
	}
	for _, key := range keyFiles {
		words = append(words, "-i", key)
	}
	return slices.Clip(words)
}

// realClients returns, for each client, the start of its command line with some keys.
func realClients() map[string]func(*desk, []string) []string {
	return map[string]func(*desk, []string) []string{
		"OpenSSH":    func(d *desk, keyFiles []string) []string { return d.openSSH("ssh", keyFiles...) },
		"OpenSSH 10": func(d *desk, keyFiles []string) []string { return d.openSSH(newestOpenSSH, keyFiles...) },
		"PuTTY": func(d *desk, keyFiles []string) []string {
			words := []string{"plink", "-ssh", "-noagent", "-no-antispoof", "-P", d.port, "-hostkey", keys.Fingerprint(d.hostKey)}
			for _, key := range keyFiles[:min(1, len(keyFiles))] { // it takes only one
				d.run("puttygen", key, "-o", key+".ppk")
				words = append(words, "-i", key+".ppk")
			}
			return words
		},
		"Dropbear": func(d *desk, keyFiles []string) []string {
			words := []string{"dbclient", "-y", "-y", "-p", d.port}
			for _, key := range keyFiles {
				d.run("dropbearconvert", "openssh", "dropbear", key, key+".db")
				words = append(words, "-i", key+".db")
			}
			if len(keyFiles) == 0 {
				words = append(words, "-i", d.file("absent"))
			}
			return words
		},
	}
}

func TestRealClientsPlayWithOneKeyTenKeysOrNone(t *testing.T) {
	t.Parallel()
	for name, client := range realClients() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			for _, count := range []int{1, 10, 0} {
				keyFiles, identity := d.newKeys(count)
				words := slices.Clip(append(client(d, keyFiles), "tester@127.0.0.1"))
				if count == 0 {
					identity = "You are a guest"
				}
				wantMatch(t, d.run(append(words, "whoami")...), regexp.QuoteMeta(identity))

				player := d.start(append(words, "local", "--first", "me", "--name", fmt.Sprint("Mary O'Brien", count))...)
				player.Type("a1\na2\nb1\nb2\nc1\n")
				_ = player.Stdin.Close()
				player.Expect(`Mary O'Brien\d+ wins`)
				if status := player.Wait(); status != 0 || strings.HasPrefix(name, "OpenSSH") && player.Stderr() != "" {
					t.Errorf("%d keys: status %d, stderr %q", count, status, player.Stderr())
				}
				refused := d.start(append(words, "jion")...)
				if status := refused.Wait(); status != 1 {
					t.Errorf("a refusal gave status %d", status)
				}
				wantMatch(t, refused.Stderr(), "Did you mean join")
			}
		})
	}
}

func TestRealClientsPlayFullScreenInsideTmux(t *testing.T) {
	t.Parallel()
	for name, client := range realClients() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			host := rig.Open(t, d.server.Address, rig.Keyed("tic"), "new --name Tic --first them")
			words := append(client(d, nil), host.Expect(`join-\w+@`)[0]+"127.0.0.1")
			need(d.t, words[0])
			need(d.t, "tmux")
			tmux := func(more ...string) string {
				return d.run(append([]string{"env", "TMUX_TMPDIR=" + d.home, "tmux", "-u", "-L", "desk", "-f", "/dev/null"}, more...)...)
			}
			directory, _ := os.Getwd()
			tmux(append([]string{"new-session", "-d", "-x", "80", "-y", "24", "-c", directory, "sh", "-c", `"$@"; echo "status $?"; read -r _`, "sh"}, words...)...)
			t.Cleanup(func() { tmux("kill-session") })
			see := func(text string) {
				t.Helper()
				rig.Eventually(t, "tmux shows "+text, func() bool { return strings.Contains(tmux("capture-pane", "-p"), text) })
			}
			see("You are invited")
			tmux("send-keys", "Enter")
			host.Type("a2\nb2\n")
			for i, field := range []string{"1", "2", "3"} {
				see("Your turn")
				tmux("send-keys", field)
				rig.Eventually(t, "the move is answered", func() bool { return d.server.Lobby.Stats().Moves == uint64(min(2*i+2, 5)) })
			}
			see("wins with a line")
			tmux("resize-window", "-x", "44", "-y", "14")
			see("wins")
			tmux("send-keys", "C-c")
			see("status 0")
			if state := tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}"); state != "0 1\n" {
				t.Errorf("alternate screen and cursor: %q", state)
			}
		})
	}
}

func TestOpenSSHPlaysAWholeGameOverASlowLink(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	keyFiles, _ := d.newKeys(1)
	host := d.start(append(d.openSSH("ssh", keyFiles...), "-tt", "Tic@127.0.0.1", "menu", "--first", "me")...)
	host.See(`Name +Tic`)
	host.Type("\r")
	host.See("Play a friend")
	host.Type("\r")
	invite := host.See(`join-\w+@`)[0]

	_, d.port, _ = net.SplitHostPort(rig.SlowLink(t, d.server.Address, 150*time.Millisecond))
	friend := d.start(append(d.openSSH("ssh"), "-tt", invite+"127.0.0.1")...)
	friend.See("You are invited")
	friend.Type("\r")
	for i, keys := range []string{"1", "\r", "2", "\x1b[B\r", "3"} {
		mover, other := []rig.Program{host, friend}[i%2], []rig.Program{friend, host}[i%2]
		mover.See("Your turn")
		other.SeeNo("Your turn")
		mover.Type(keys)
	}
	for _, player := range []rig.Program{friend, host} {
		player.See("Tic wins with a line")
		player.Type("\x03")
		if status := player.Wait(); status != 0 {
			t.Errorf("status %d: %s", status, player.Stderr())
		}
		wantTerminalReset(t, player.Session)
	}
}

func TestSessionsThroughControlMasterComeAndGoAlone(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	keyFiles, _ := d.newKeys(1)
	shared := slices.Clip(append(d.openSSH("ssh", keyFiles...), "-S", d.file("master")))
	d.start(append(shared, "-M", "-N", "127.0.0.1")...)
	rig.Eventually(t, "the master listens", func() bool { _, err := os.Stat(d.file("master")); return err == nil })

	host := d.start(append(shared, "-tt", "127.0.0.1", "new", "--first", "me", "--name", "Tic")...)
	second := d.start(append(shared, "-tt", "127.0.0.1", "join", host.See(`join-(\w+)@`)[1])...)
	host.See("Your turn")
	host.Type("5")
	second.See("Your turn")
	awaitMetric(t, d.server, "connections", 1)
	_ = second.Stdin.Close()
	second.Wait()
	awaitMetric(t, d.server, "sessions", 1)
	host.Type("tstill here\r")
	host.See(": still here")
	host.Type("\x03")
	host.Wait()
	awaitMetric(t, d.server, "sessions", 0)
	wantMatch(t, d.run(append(shared, "127.0.0.1", "whoami")...), "You are Tic")
}

func TestFileTransferAndForwardingAreRefusedHelpfully(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	file := saveFile(t, d.file("note"), "hello")
	for _, c := range []struct {
		words []string
		want  string
	}{
		{append(d.openSSH("scp"), file, "127.0.0.1:"), "This is a game server"},
		{append(d.openSSH("scp"), "-O", file, "127.0.0.1:"), "which scp cannot use"},
		{append(d.openSSH("sftp"), "127.0.0.1"), "which sftp cannot use"},
		{append(d.openSSH("ssh"), "-W", d.server.Address, "127.0.0.1"), "It forwards nothing"},
		{append(d.openSSH("ssh"), "-o", "ExitOnForwardFailure=yes", "-N", "-R", "0:"+d.server.Address, "127.0.0.1"), "forwarding failed"},
	} {
		client := d.start(c.words...)
		if status := client.Wait(); status == 0 {
			t.Errorf("%q succeeded", c.words)
		}
		wantMatch(t, client.Stderr(), c.want)
	}
}

func TestLineModeHonoursTheModesOfThePTY(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for name, c := range map[string]struct {
		modes  ssh.TerminalModes
		typed  string
		echoed bool
	}{
		"none given": {nil, "/say a#@x\x7f\r", true},
		"no echo":    {ssh.TerminalModes{ssh.ECHO: 0}, "/say a#@\r", false},
		"own keys":   {ssh.TerminalModes{ssh.ECHO: 1, ssh.VERASE: '~', ssh.VKILL: 0x18, ssh.VWERASE: 0x01}, "junk\x18/say word\x01a#@x~\r", true},
		"unusable":   {ssh.TerminalModes{ssh.VERASE: 0x100 + 'a', ssh.VKILL: '\r', ssh.VINTR: 255}, "/say a#@\r", true},
	} {
		player := rig.Open(t, s.Address, rig.Login{Term: "dumb", Modes: c.modes}, "local --name Tic")
		player.Expect("Room ")
		player.Type(c.typed)
		player.Expect(": a#@\r\n")
		if echoed := strings.Contains(player.Stdout(), "/say a#@") || strings.Contains(player.Stdout(), "/say word"); echoed != c.echoed {
			t.Errorf("%s: %q", name, player.Stdout())
		}
	}
	for _, mode := range []uint8{ssh.VINTR, ssh.VEOF} {
		player := rig.Open(t, s.Address, rig.Login{Term: "dumb", Modes: ssh.TerminalModes{mode: 0x07}}, "menu --name Tic")
		player.Type("\x07")
		if status := player.Wait(); status != 0 {
			t.Errorf("the key of mode %d gave status %d", mode, status)
		}
	}
}

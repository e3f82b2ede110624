//go:build unix

package test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"tictacssh/keys"
	"tictacssh/lobby/store"
	"tictacssh/test/rig"
)

func launchWith(t *testing.T, environment []string, flags ...string) *rig.Process {
	t.Helper()
	cmd := exec.Command(binary(t), flags...)
	cmd.Env, cmd.Dir = append([]string{"HOME=" + t.TempDir()}, environment...), t.TempDir()
	cmd.Stdout = &strings.Builder{}
	p, err := rig.Launch(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Stop(os.Kill) })
	return p
}

func awaitLog(t *testing.T, p *rig.Process, pattern string) []string {
	t.Helper()
	rig.Eventually(t, "the log has "+pattern, func() bool { return regexp.MustCompile(pattern).MatchString(p.Log()) })
	return wantMatch(t, p.Log(), pattern)
}

func fetchPage(t *testing.T, url string) string {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: rig.Patience}
	response, err := client.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return response.Status + "\n" + string(page)
}

func TestEveryOperatorFlagWorksAlsoFromTheEnvironment(t *testing.T) {
	t.Parallel()
	for _, form := range []string{"flags", "environment"} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			data := filepath.Join(t.TempDir(), "new", "folder")
			var flags, environment []string
			for name, value := range map[string]string{
				"listen": "127.0.0.1:0", "data": data, "public-address": "ttt.example:22", "max-sessions": "77", "max-per-ip": "1",
				"admin-keys": keyListFile(t, authorizedLine("administrator")), "allow-keys": keyListFile(t, authorizedLine("tic")),
				"trusted-proxy": "127.0.0.8/30, 127.0.0.7", "metrics": "127.0.0.1:0", "motd": "Mind the gap",
			} {
				if form == "flags" {
					flags = append(flags, "--"+name, value)
				} else {
					environment = append(environment, "TICTACSSH_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+value)
				}
			}
			p := launchWith(t, environment, flags...)
			wantShutOut(t, p.Address, rig.Login{})
			player := rig.Open(t, p.Address, rig.Keyed("tic"), "menu --name Tic")
			player.Type("new\n")
			player.Expect(`(?s)Mind the gap.*\nssh join-\w+@ttt.example\n`)
			commandRefused(t, p.Address, rig.Keyed("tic"), "", "Your address has 1 connection,")

			socket := rig.Socket(t, p.Address, "127.0.0.7")
			_, _ = io.WriteString(socket, "PROXY TCP4 192.0.2.1 192.0.2.99 1000 22\r\n")
			rig.OpenOn(t, handshakeOver(t, socket, administrator), rig.Login{}, "admin who").Expect("192.0.2.1")

			_, _ = io.WriteString(rig.Socket(t, p.Address, "127.0.0.9"), "SSH-2.0-direct\r\n")
			awaitLog(t, p, "WARN.*had no PROXY header")

			monitor := "http://" + awaitLog(t, p, `serving metrics" address=(\S+)`)[1]
			wantMatch(t, fetchPage(t, monitor+"/healthz"), "^200 OK\nok\n$")
			metrics := fetchPage(t, monitor+"/metrics")
			wantMatch(t, metrics, `(?s)tictacssh_max_sessions 77\n.*tictacssh_rooms 1\n.*tictacssh_visits_total\{interface="line"\} 1\n`)
			wantNoMatch(t, metrics, `Tic\b|127\.0\.0|SHA256`)
			wantMatch(t, fetchPage(t, monitor+"/debug/pprof/"), "^404")
			wantMatch(t, describeFolder(t, data), `(?s)^\. drwx------.*host_key -rw-------`)
		})
	}
}

func TestBlankVariablesMeanTheDefaults(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	p := launchWith(t, []string{"XDG_DATA_HOME=" + home, "TICTACSSH_DATA=", "TICTACSSH_MAX_PER_IP=", "TICTACSSH_MAX_SESSIONS= ", "TICTACSSH_TRUSTED_PROXY="},
		"serve", "--listen", "127.0.0.1:0")
	commandPrints(t, p.Address, rig.Login{}, "whoami", "guest")
	wantMatch(t, describeFolder(t, home), "tictacssh/host_key")
}

func TestSignalsStopCleanlyAndTheHostKeyLasts(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		p := launchWith(t, nil, "--listen", "127.0.0.1:0", "--data", data)
		hostKey, err := keys.HostKey(data)
		if err != nil {
			t.Fatal(err)
		}
		var players []*rig.Session
		for range 6 {
			players = append(players, openLocalScreen(t, p.Address, rig.Login{}.Screen()))
		}
		rig.Socket(t, p.Address, "")
		// The players keep their connections open, which must not keep the server alive.
		if err := p.Stop(signal); err != nil {
			t.Fatalf("%v: %v\n%s", signal, err, p.Log())
		}
		for _, player := range players {
			endedWith(t, player, "The server is stopping.*resume-")
			wantTerminalReset(t, player)
		}
		fingerprint := regexp.QuoteMeta(keys.Fingerprint(hostKey.PublicKey()))
		wantMatch(t, p.Log(), `(?s)host_key="?`+fingerprint+`.*msg=stopped`)
		wantMatch(t, fmt.Sprint(p.Cmd.Stdout), `(?s)ssh -p \d+ localhost\n.*`+fingerprint)
		wantMatch(t, describeFolder(t, p.Cmd.Dir), `^\. \S+ \n$`)
	}
}

func TestHangUpSignalReadsTheKeyListsAgain(t *testing.T) {
	t.Parallel()
	admins, allowed := keyListFile(t), keyListFile(t, authorizedLine("tic"))
	p := launchWith(t, nil, "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--admin-keys", admins, "--allow-keys", allowed)
	wantShutOut(t, p.Address, administrator)
	player := rig.Open(t, p.Address, rig.Keyed("tic"), "menu --name Tic")
	player.Expect("Menu")

	saveFile(t, admins, authorizedLine("administrator"))
	saveFile(t, allowed, authorizedLine("tac")+`from="192.0.2.1" `+authorizedLine("tic"))
	_ = p.Cmd.Process.Signal(syscall.SIGHUP)
	endedWith(t, player, "no longer on its list")
	awaitLog(t, p, "grants nothing.* line=2 cause=.*from")
	commandPrints(t, p.Address, administrator, "admin stats", "uptime")

	_ = os.Remove(allowed)
	_ = p.Cmd.Process.Signal(syscall.SIGHUP)
	awaitLog(t, p, "stays as it was.*--allow-keys")
	wantShutOut(t, p.Address, rig.Login{}, rig.Keyed("tic"))
	commandPrints(t, p.Address, rig.Keyed("tac"), "whoami", "new here")
}

func TestReloadCommandReachesOnlyARunningServer(t *testing.T) {
	t.Parallel()
	data, admins := t.TempDir(), keyListFile(t)
	operatorSays(t, 1, "no server here", "reload", "--data", data)
	p := launchWith(t, nil, "--listen", "127.0.0.1:0", "--data", data, "--admin-keys", admins)
	saveFile(t, admins, authorizedLine("administrator"))
	operatorSays(t, 0, "reading its key lists again", "reload", "--data", data)
	awaitLog(t, p, "read a key list.* keys=1")
	commandPrints(t, p.Address, administrator, "admin stats", "uptime")
	_ = p.Stop(os.Kill)
	operatorSays(t, 1, "no server here", "reload", "--data", data)
}

func TestLogsHoldNoSecretsAndStayQuietUnderScanners(t *testing.T) {
	t.Parallel()
	for _, verbose := range []bool{false, true} {
		p := launchWith(t, nil, "--listen", "127.0.0.1:0", "--data", t.TempDir(), fmt.Sprint("--verbose=", verbose))
		for _, probe := range []string{"", "GET / HTTP/1.1\r\n\r\n", "SSH-2.0-scan\r\n\xff\xff\xff\xff\xff", "\x16\x03\x01"} {
			for range 10 {
				socket := rig.Socket(t, p.Address, "127.0.0.2")
				_, _ = io.WriteString(socket, probe)
				_ = socket.CloseWrite()
				readUntilCut(t, socket)
			}
		}
		commandRefused(t, p.Address, rig.Login{User: "root\nlevel=ERROR forged"}, "uname -a\nforged", "no command")
		pair := seatLinePair(t, p.Address, rig.Login{User: "forged"}, rig.Login{}, "Tic", "Tac")
		token := pair.guest.Expect(`resume-(\w+)@`)[1]
		pair.host.Drop()
		pair.guest.Drop()
		back := rig.Open(t, p.Address, rig.Login{User: "resume-" + token}, "")
		back.Type("/say whispered\n")
		back.Expect("whispered")
		back.Drop()
		if err := p.Stop(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		wantNoMatch(t, p.Log(), "forged|whispered|"+token+"|"+pair.code)
		if lines := strings.Count(p.Log(), "\n"); (lines > 2) != verbose {
			t.Errorf("verbose %v, %d lines:\n%s", verbose, lines, p.Log())
		}
	}
}

// describeFolder lists every file with its mode and content.
func describeFolder(t *testing.T, dir string) (listing string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		content, _ := os.ReadFile(filepath.Join(dir, path)) // a folder has none
		listing += fmt.Sprintf("%s %s %.200x\n", path, info.Mode(), content)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

func runOperator(t *testing.T, arguments ...string) (output string, status int) {
	t.Helper()
	path := binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, arguments...)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	printed, _ := cmd.CombinedOutput()
	return string(printed), cmd.ProcessState.ExitCode()
}

// operatorSays runs the binary, and checks its status and what it prints.
func operatorSays(t *testing.T, wantStatus int, pattern string, arguments ...string) {
	t.Helper()
	output, status := runOperator(t, arguments...)
	if status != wantStatus {
		t.Errorf("%q: status %d, want %d:\n%s", arguments, status, wantStatus, output)
	}
	wantMatch(t, output, pattern)
}

func TestRefusedStartNamesItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	taken, dir := rig.Serve(t), t.TempDir()
	damaged, readOnly, file := filepath.Join(dir, "damaged"), filepath.Join(dir, "read-only"), saveFile(t, filepath.Join(dir, "file"), "x")
	if os.Mkdir(damaged, 0o700) != nil || os.Mkdir(readOnly, 0o500) != nil {
		t.Fatal("cannot make the folders")
	}
	saveFile(t, filepath.Join(damaged, keys.HostKeyFile), "half a key")
	garbled := t.TempDir()
	saveFile(t, filepath.Join(garbled, store.File), strings.Repeat("not a database\n", 1000))
	before := describeFolder(t, dir)
	causes := map[[2]string]string{
		{"--listen", taken.Address}:                "address already in use.*--listen",
		{"--listen", "everywhere"}:                 `--listen "everywhere" is not HOST:PORT`,
		{"--listen", ":99999"}:                     `--listen ":99999" is not HOST:PORT`,
		{"--metrics", "::1:9222"}:                  `--metrics "::1:9222" is not HOST:PORT`,
		{"--lisen", ":2222"}:                       "unknown flag",
		{"--metrics", taken.Address}:               "address already in use.*--metrics",
		{"--data", filepath.Join(file, "data")}:    "data folder.*not a directory",
		{"--data", damaged}:                        "host key.*restore it",
		{"--data", garbled}:                        "database.*damaged.*restore a backup",
		{"--data", taken.Data}:                     "another",
		{"--allow-keys", filepath.Join(dir, "no")}: "--allow-keys.*no such file",
		{"--admin-keys", dir}:                      "--admin-keys.*is a directory",
		{"--public-address", "ssh://x y"}:          "--public-address.*not HOST",
		{"--trusted-proxy", "everyone"}:            "--trusted-proxy.*not an address",
		{"--max-per-ip", "many"}:                   "--max-per-ip",
	}
	if os.Geteuid() != 0 { // nothing is unwritable to root
		causes[[2]string{"--data", readOnly}] = "permission denied"
	}
	for flag, cause := range causes {
		output, status := runOperator(t, "--listen", "127.0.0.1:0", "--data", filepath.Join(dir, "fresh"), flag[0], flag[1])
		if wantMatch(t, output, cause); status <= 0 || strings.Count(output, "\n") != 1 {
			t.Errorf("%v: status %d:\n%s", flag, status, output)
		}
		if passing := flag[1] == taken.Address || flag[1] == taken.Data || flag[1] == readOnly; passing == (status == 78) {
			t.Errorf("%v: status %d", flag, status)
		}
		if after := describeFolder(t, dir); after != before {
			t.Fatalf("%v changed the folder to:\n%s", flag, after)
		}
	}
}

func TestOperatorHelpAndVersion(t *testing.T) {
	t.Parallel()
	for arguments, want := range map[string]string{
		"--help":       `(?s)serve.*classic.*backup.*restore.*reload.*version`,
		"serve --help": `(?s)--listen=ADDR.*:2222.*\$TICTACSSH_LISTEN.*--max-per-ip=N.*64.*\$TICTACSSH_MOTD`,
		"version":      `^tictacssh \S+\n$`,
	} {
		output, status := runOperator(t, strings.Fields(arguments)...)
		if wantMatch(t, output, want); status != 0 {
			t.Errorf("%s: status %d", arguments, status)
		}
	}
}

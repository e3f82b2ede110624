package test

import (
	"context"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// protocolSection returns what docs/protocol.md has under a heading.
func protocolSection(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), heading+"\n")
	section, _, _ := strings.Cut(rest, "\n## ")
	return section
}

// sortedGroups returns the first group of every match, each once.
func sortedGroups(pattern, text string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// shippedSource returns the Go files under some folders, without their tests.
func shippedSource(t *testing.T, folders ...string) string {
	t.Helper()
	var source []byte
	for _, folder := range folders {
		err := filepath.WalkDir(filepath.Join("..", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := os.ReadFile(path)
			source = append(source, text...)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return string(source)
}

func TestProtocolListsEveryErrorCode(t *testing.T) {
	t.Parallel()
	declared := sortedGroups(`\bCode += "(\w+)"`, shippedSource(t, "engine", "lobby", "server", "tui"))
	listed := sortedGroups("(?m)^\\| `(\\w+)`", protocolSection(t, "## Errors"))
	if len(declared) == 0 || !slices.Equal(declared, listed) {
		t.Errorf("declared: %q\nlisted:   %q", declared, listed)
	}
}

func TestProtocolNamesEveryFieldEndingAndCommand(t *testing.T) {
	t.Parallel()
	page := protocolSection(t, "## Input") + protocolSection(t, "## Objects") + protocolSection(t, "## Reports")
	help := printedBy(t, rig.Serve(t).Address, rig.Login{}, "local", "/help\n")
	for _, names := range [][]string{
		sortedGroups("`json:\"(\\w+)", shippedSource(t, "lobby/command", "lobby/protocol")),
		sortedGroups(`\bReason += "(\w+)"`, shippedSource(t, "engine", "lobby")),
		sortedGroups(`(?m)^(/\w+)`, help),
	} {
		if len(names) == 0 {
			t.Error("a pattern found nothing to look for")
		}
		for _, name := range names {
			if !regexp.MustCompile("`" + name + "[` ]").MatchString(page) {
				t.Errorf("docs/protocol.md does not name %s", name)
			}
		}
	}
}

// startExampleBot runs the documented bot as a guest. The function that it returns waits for it, and checks all that it printed.
func startExampleBot(t *testing.T, address, command, pattern string) (check func()) {
	t.Helper()
	need(t, "python3", "ssh")
	program := sortedGroups("(?s)```python\n(.*?)```", protocolSection(t, "## A complete bot"))[0]
	host, port, _ := net.SplitHostPort(address)
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	t.Cleanup(cancel)
	var output strings.Builder
	bot := exec.CommandContext(ctx, "python3", append([]string{
		"-c", program, "-F", os.DevNull, "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=" + os.DevNull,
		"-o", "LogLevel=ERROR", "-o", "PubkeyAuthentication=no", "-p", port, host,
	}, strings.Fields(command)...)...)
	bot.Stdout, bot.Stderr = &output, &output
	mustNotFail(t, bot.Start())
	return func() {
		if err := bot.Wait(); err != nil || !regexp.MustCompile(pattern).MatchString(output.String()) {
			t.Errorf("%s: %v\n%s", command, err, &output)
		}
	}
}

const exampleBotsGame = `Winner: .+ \((line|full)\)\. Replay: \w+\n`

func TestProtocolsExampleBotPlays(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	for _, command := range []string{"bot hard", "quick --game ultimate", "quick --game ultimate"} {
		defer startExampleBot(t, s.Address, command, "^"+exampleBotsGame+"$")()
	}
}

// Package test plays the whole product through real SSH connections on loopback.
package test

import (
	"flag"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"tictacssh/test/rig"
)

var scratch string

// built compiles the real binary, once, for the tests that need it.
var built = sync.OnceValues(func() (binary string, err error) {
	if scratch, err = os.MkdirTemp("", "tictacssh-test-"); err != nil {
		return "", err
	}
	return rig.Build("tictacssh", scratch)
})

func binary(t testing.TB) string {
	t.Helper()
	path, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("skipped: %s is not installed; .ci/run installs it", program)
		}
	}
}

// TestMain fails the run if any way of leaving has left a goroutine behind.
func TestMain(m *testing.M) {
	slog.SetLogLoggerLevel(slog.LevelError) // routine lines from the servers would bury a failure
	// Most of these tests wait more than they compute. A -parallel flag is parsed later, and still counts.
	_ = flag.Set("test.parallel", strconv.Itoa(max(6, runtime.GOMAXPROCS(0))))
	// The library keeps one of these for each authority, for as long as the process runs.
	authorities := goleak.IgnoreAnyFunction("github.com/caddyserver/certmagic.(*RingBufferRateLimiter).loop")
	goleak.VerifyTestMain(m, authorities, goleak.Cleanup(func(status int) {
		_ = os.RemoveAll(scratch)
		os.Exit(status)
	}))
}

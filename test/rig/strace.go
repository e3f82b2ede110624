package rig

import (
	"fmt"
	"time"
)

// Syncs is the system calls that wait for the disk.
const Syncs = "fsync,fdatasync"

// Slowed returns the words to put before a command so that some of its system calls each take longer.
// The command stays the caller's own child, and no other call is slowed. It needs strace.
func Slowed(calls string, by time.Duration) []string {
	return []string{
		"strace", "--daemonize", "--follow-forks", "--seccomp-bpf", "--output=/dev/null", "--signal=none",
		"--trace=" + calls, fmt.Sprintf("--inject=%s:delay_enter=%d", calls, by.Microseconds()),
	}
}

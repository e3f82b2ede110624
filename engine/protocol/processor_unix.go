//go:build unix

package protocol

import (
	"syscall"
	"time"
)

// ProcessorTime is a Now for the processor time that this process has used, which other programs do not stretch.
func ProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

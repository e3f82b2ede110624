package protocol

import (
	"syscall"
	"time"
)

// ProcessorTime is a Now for the processor time that this process has used, which other programs do not stretch.
func ProcessorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call can fail for one's own process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	return time.Duration(ticks(kernel)+ticks(user)) * 100
}

func ticks(t syscall.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }

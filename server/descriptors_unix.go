//go:build unix

package server

import (
	"math"
	"syscall"
)

// descriptorLimit returns the limit in force. Go has already raised it as far as it may.
func descriptorLimit() int64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return 1024
	}
	return int64(min(limit.Cur, math.MaxInt32))
}

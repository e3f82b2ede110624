package server

import (
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"tictacssh/server/gate"
)

// What the default limits are worked out from. docs/performance.md has the measurements behind them.
const (
	fixedMemory      = 128 << 20 // the program, SQLite's caches, the computer's tables, and room for the system
	memoryPerSession = 128 << 10 // with its share of rooms, spare sockets and kernel buffers
	ownDescriptors   = 64
	minSessions      = 16
)

// FitToMachine sets the garbage collector for the memory that the process really has, its
// cgroup's limit included, and returns how many sessions fit there and within the descriptor limit.
func FitToMachine() int {
	memory, err := memlimit.FromSystem()
	if err != nil {
		memory = 512 << 20
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		memory = min(memory, limit)
	}
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(memory / 4 * 3))
	}
	return sessionsThatFit(int64(memory), descriptorLimit())
}

func sessionsThatFit(memory, descriptors int64) int {
	sockets := int(min(descriptors, 1<<20) - ownDescriptors)
	return max(minSessions, min(int((memory-fixedMemory)/memoryPerSession), sockets-gate.SpareSockets(sockets)))
}

// MaxRooms returns how many rooms a server of some size holds. Most wait for an absent player, and cost little.
func MaxRooms(maxSessions int) int { return max(1000, 4*maxSessions) }

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

const (
	megabyte    = 1 << 20
	memoryLimit = 512 * megabyte
	// What server.FitToMachine works out from that limit.
	fittedHeap, fittedSessions = memoryLimit / 4 * 3, 3072
)

// limit holds a server to its memory: by a cgroup, or failing that by the settings that it would derive from one.
type limit struct {
	cgroup string
	whyNot error
}

var ownCgroup = regexp.MustCompile(`(?m)^\d+:memory:(.*)$`)

// confine makes the cgroup beneath this process's own, so every limit on that still holds. Version 2 forbids this.
func confine(try bool) limit {
	own, _ := os.ReadFile("/proc/self/cgroup") // then nothing matches
	path := ownCgroup.FindSubmatch(own)
	switch {
	case !try:
		return limit{whyNot: errors.New("--no-cgroup")}
	case path == nil:
		return limit{whyNot: errors.New("no version 1 memory controller")}
	}
	dir, err := os.MkdirTemp(filepath.Join("/sys/fs/cgroup/memory", string(path[1])), "tictacssh-soak")
	if err != nil {
		return limit{whyNot: err}
	}
	if err := os.WriteFile(filepath.Join(dir, "memory.limit_in_bytes"), []byte(strconv.Itoa(memoryLimit)), 0); err != nil {
		return limit{whyNot: errors.Join(err, os.Remove(dir))}
	}
	return limit{cgroup: dir}
}

func (l limit) command(words ...string) *exec.Cmd {
	if l.cgroup != "" {
		// The server must be inside before it starts, since it reads its limit once.
		return exec.Command("sh", append([]string{"-c", `echo $$ > "$0/cgroup.procs" && exec "$@"`, l.cgroup}, words...)...)
	}
	cmd := exec.Command(words[0], append(words[1:], "--max-sessions", strconv.Itoa(fittedSessions))...)
	cmd.Env = append(os.Environ(), "GOMEMLIMIT="+strconv.Itoa(fittedHeap))
	return cmd
}

func (l limit) release() error {
	if l.cgroup == "" {
		return nil
	}
	return os.Remove(l.cgroup)
}

func (l limit) String() string {
	if l.cgroup != "" {
		return "The server was held to 512 MB by a cgroup."
	}
	return fmt.Sprintf("No cgroup (%v): the server had GOMEMLIMIT=%dMiB and --max-sessions %d, as it would under one of 512 MB.", l.whyNot, fittedHeap/megabyte, fittedSessions)
}

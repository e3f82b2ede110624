package rig

import (
	"errors"
	"os/exec"
	"testing"

	"github.com/charmbracelet/x/vt"
)

// Program is an SSH client in a process of its own, such as OpenSSH. Its output goes through an 80x24
// emulator. It has no connection to drop or resize.
type Program struct {
	*Session
	cmd *exec.Cmd
}

// StartProgram starts a client, which is killed with the test at the latest.
func StartProgram(t testing.TB, cmd *exec.Cmd) Program {
	t.Helper()
	s := &Session{t: t, done: make(chan struct{}), changed: make(chan struct{}), screen: vt.NewEmulator(80, 24)}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stream{s, &s.stdout}, stream{s, &s.stderr}, Patience
	var err error
	if s.Stdin, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(s.done)
		if err := cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			s.err = err
		}
	}()
	p := Program{s, cmd}
	t.Cleanup(p.Drop)
	return p
}

// Drop kills the client.
func (p Program) Drop() {
	_ = p.cmd.Process.Kill() // fails only if it has ended already
	<-p.done
}

// Wait returns the client's exit status.
func (p Program) Wait() int {
	p.t.Helper()
	if p.Session.Wait() != 0 {
		p.t.Fatal(p.err)
	}
	return p.cmd.ProcessState.ExitCode()
}

package rig

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Build compiles one of the module's commands, such as "tictacssh", into a folder and returns its path.
func Build(command, dir string) (string, error) {
	binary := filepath.Join(dir, filepath.Base(command))
	if output, err := exec.Command("go", "build", "-o", binary, command).CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build %s: %w\n%s", command, err, output)
	}
	return binary, nil
}

// Process is a server in a process of its own.
type Process struct {
	Cmd     *exec.Cmd
	Address string
	ended   chan struct{}
	err     error

	mu  sync.Mutex
	log strings.Builder
}

var listening = regexp.MustCompile(`msg=listening address=(\S+)`)

// Launch starts a server and waits until it logs its address. It must be told to listen on loopback, and be stopped.
func Launch(cmd *exec.Cmd) (*Process, error) {
	p := &Process{Cmd: cmd, ended: make(chan struct{})}
	log, err := cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	address := make(chan string, 1)
	go p.follow(log, address)
	select {
	case p.Address = <-address:
		return p, nil
	case <-p.ended:
	case <-time.After(Patience):
		_ = p.Stop(os.Kill)
	}
	return nil, fmt.Errorf("the server did not start: %w\n%s", p.err, p.Log())
}

func (p *Process) follow(log io.Reader, address chan<- string) {
	defer close(p.ended)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		p.mu.Lock()
		p.log.WriteString(lines.Text() + "\n")
		p.mu.Unlock()
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			address <- match[1]
		}
	}
	p.err = p.Cmd.Wait()
}

// Log returns what the server has written to stderr.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// Stop sends a signal and waits for the process to end, killing it if it does not. It may be called again.
func (p *Process) Stop(signal os.Signal) error {
	_ = p.Cmd.Process.Signal(signal) // fails only if it has ended already
	defer time.AfterFunc(Patience, func() { _ = p.Cmd.Process.Kill() }).Stop()
	<-p.ended
	return p.err
}

// Package rig is what the end-to-end tests, the soak test and the benchmark share: servers on
// loopback, and real SSH clients for them. Nothing here is in the shipped binary.
package rig

import (
	"crypto/ed25519"
	"crypto/sha256"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

// Patience is how long anything is waited for. It is a guard against hanging, not a measure.
const Patience = 30 * time.Second

// Key returns the same key for the same label.
func Key(label string) ssh.Signer {
	seed := sha256.Sum256([]byte(label))
	signer, _ := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:])) // fails only for an unknown kind of key
	return signer
}

// Guest is how a client with no key authenticates.
var Guest = ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
	return make([]string, len(questions)), nil
})

// Login is who connects, and with what terminal.
type Login struct {
	User          string     // "tester" if empty
	Key           ssh.Signer // nil for a guest
	From          string     // a loopback address to come from, such as 127.0.0.2
	Term          string     // empty for no PTY
	Width, Height int
	Modes         ssh.TerminalModes
}

// Dial opens an SSH connection.
func (l Login) Dial(address string) (*ssh.Client, error) {
	dialer := net.Dialer{Timeout: Patience, LocalAddr: &net.TCPAddr{IP: net.ParseIP(l.From)}}
	socket, err := dialer.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	return l.Over(socket)
}

// Over speaks SSH on a socket that is already open.
func (l Login) Over(socket net.Conn) (*ssh.Client, error) {
	config := &ssh.ClientConfig{User: l.User, Auth: []ssh.AuthMethod{Guest}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	if l.User == "" {
		config.User = "tester"
	}
	if l.Key != nil {
		config.Auth = []ssh.AuthMethod{ssh.PublicKeys(l.Key)}
	}
	_ = socket.SetDeadline(time.Now().Add(Patience)) // the handshake fails too if this does
	conn, channels, requests, err := ssh.NewClientConn(socket, socket.RemoteAddr().String(), config)
	if err != nil {
		return nil, err
	}
	_ = socket.SetDeadline(time.Time{})
	return ssh.NewClient(conn, channels, requests), nil
}

// Start asks for the login's terminal, if it has one, and runs a command, or with none the shell.
func (l Login) Start(session *ssh.Session, command string) error {
	if l.Term != "" {
		if err := session.RequestPty(l.Term, l.Height, l.Width, l.Modes); err != nil {
			return err
		}
	}
	if command == "" {
		return session.Shell()
	}
	return session.Start(command)
}

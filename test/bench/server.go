package main

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"tictacssh/engine"
	"tictacssh/test/load"
	"tictacssh/test/rig"
)

// The servers.
const (
	ours  = "ours"
	stock = "stock"
	relay = "relay"
)

var classic = engine.Classic.Variant()

// server is a running server, and the mode that gives it a 120x40 terminal.
type server struct {
	load.Server
	kind string
	mode load.Mode
}

// setup is how a server differs from a new one with the shipped settings.
type setup struct {
	data    string
	wrapper []string // a command to run it under
	flags   []string
}

// serve starts a server for as long as a measurement takes.
func (b *bench) serve(kind string, with setup, measure func(server) error) (err error) {
	if !slices.Contains(b.Servers, kind) {
		return nil
	}
	if with.data == "" {
		if with.data, err = os.MkdirTemp(b.dir, kind); err != nil {
			return err
		}
	}
	s, words := server{kind: kind, mode: load.Screen}, []string{b.baseline, kind}
	switch kind {
	case ours:
		words = []string{b.Binary, "serve", "--listen", "127.0.0.1:0", "--max-sessions", "16000", "--max-per-ip", "0"}
	case relay:
		s.mode = load.Relay
	}
	words = slices.Concat(with.wrapper, words, []string{"--data", with.data}, with.flags)
	if s.Process, err = rig.Launch(exec.Command(words[0], words[1:]...)); err != nil {
		return err
	}
	b.say("  %s, process %d", kind, s.Cmd.Process.Pid)
	err = measure(s)
	_ = s.Stop(os.Kill) // which is its error
	if b.Logs || err != nil {
		b.say("%s", s.Log())
	}
	return err
}

// compare measures some servers, one after another.
func (b *bench) compare(kinds []string, measure func(server) error) (err error) {
	for _, kind := range kinds {
		err = errors.Join(err, b.serve(kind, setup{}, measure))
	}
	return err
}

// host keeps games connected for as long as a measurement takes.
func (s server) host(games load.Games, measure func(load.Games) error) error {
	defer games.Close()
	if err := games.Connect(s.Address); err != nil {
		return err
	}
	settle(games.Players())
	return measure(games)
}

// settle waits until nothing more arrives.
func settle(clients load.Clients) {
	quiet := 20*time.Millisecond + time.Duration(len(clients))*100*time.Microsecond
	for before, deadline := int64(-1), time.Now().Add(rig.Patience); time.Now().Before(deadline); time.Sleep(quiet) {
		received, _ := clients.Received()
		if received == before {
			return
		}
		before = received
	}
}

// cost is what a stretch of work took.
type cost struct {
	cpu, elapsed  time.Duration
	bytes, frames int64
}

// cost measures the server's CPU, and what some clients receive, during some work.
func (s server) cost(clients load.Clients, work func() error) (cost, error) {
	runtime.GC() // now, so that it is not due during the work
	bytesBefore, framesBefore := clients.Received()
	cpuBefore, errBefore := s.CPU()
	start := time.Now()
	err := work()
	elapsed := time.Since(start)
	cpu, errAfter := s.CPU()
	bytes, frames := clients.Received()
	return cost{cpu - cpuBefore, elapsed, bytes - bytesBefore, frames - framesBefore}, errors.Join(err, errBefore, errAfter)
}

// play is cost for moves. The bytes are the moves' alone, but the CPU time has the rematches in it too.
func (s server) play(games load.Games, pace load.Pace) (load.Tally, cost, error) {
	spent, err := s.cost(nil, func() error { return games.Play(pace) })
	tally := games.Total()
	spent.bytes = tally.Bytes
	return tally, spent, err
}

func (c cost) percentOfCore() float64 { return 100 * c.cpu.Seconds() / c.elapsed.Seconds() }

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

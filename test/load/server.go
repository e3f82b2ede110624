package load

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tictacssh/test/rig"
)

// Server is a server's process, watched from outside through Linux's /proc.
type Server struct{ *rig.Process }

// CPU returns the time that its threads have run. Unlike the process's own count of ticks, this is exact.
func (s Server) CPU() (total time.Duration, err error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.Cmd.Process.Pid)) // the pattern is valid
	for _, thread := range threads {
		var ran time.Duration
		text, _ := os.ReadFile(thread) // a thread may have ended
		_, _ = fmt.Sscan(string(text), &ran)
		total += ran
	}
	if total == 0 {
		return 0, errors.New("cannot read the server's CPU time from /proc")
	}
	return total, nil
}

// The sizes that Memory can read.
const (
	Resident     = "VmRSS"
	PeakResident = "VmHWM"
)

// Memory returns a size in KB.
func (s Server) Memory(size string) (kb float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Cmd.Process.Pid))
	if err == nil {
		_, rest, _ := strings.Cut(string(status), size+":")
		_, err = fmt.Sscan(rest, &kb)
	}
	return kb, err
}

var metricsAddress = regexp.MustCompile(`msg="serving metrics" address=(\S+)`)

// Metrics returns the values of a server that was started with --metrics.
func (s Server) Metrics() (map[string]float64, error) {
	address := metricsAddress.FindStringSubmatch(s.Log())
	if address == nil {
		return nil, errors.New("the server serves no metrics")
	}
	web := http.Client{Timeout: rig.Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := web.Get("http://" + address[1] + "/metrics")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	values := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			values[name] = number
		}
	}
	return values, err
}

// Lost returns how many moves of a tally a player never saw, or the server never stored.
// It must have stored no others since Moves returned before.
func (s Server) Lost(tally Tally, before int) (int, error) {
	stored, err := s.Moves()
	return tally.Sent - min(len(tally.Latency), stored-before), err
}

// Moves returns how many moves the server has stored since it started.
func (s Server) Moves() (int, error) {
	values, err := s.Metrics()
	return int(values["tictacssh_moves_total"]), err
}

// PublicRoom returns the code of the newest public game.
func (s Server) PublicRoom() (string, error) {
	conn, err := JSON.Login("Lister").Dial(s.Address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	defer time.AfterFunc(rig.Patience, func() { _ = conn.Close() }).Stop()
	session, err := conn.NewSession()
	if err != nil {
		return "", err
	}
	rooms, err := session.Output("rooms --json")
	if err != nil {
		return "", err
	}
	var newest struct{ Room string }
	line, _, _ := strings.Cut(string(rooms), "\n")
	err = json.Unmarshal([]byte(line), &newest)
	return newest.Room, err
}

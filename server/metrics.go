package server

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Every label value is one of these, so nothing that a client sends can add a series.
const (
	fullScreenLabel = "full_screen"
	lineModeLabel   = "line"
	jsonLabel       = "json"
	classicLabel    = "classic"
	browserLabel    = "browser"

	refusedConnection = "connection"
	refusedSession    = "session"
)

type metrics struct {
	registry          *prometheus.Registry
	sessions, refused *prometheus.CounterVec
}

// figure is a number that both the metrics and admin stats show.
type figure struct {
	name, help string
	read       func() float64
}

func (s *Server) figures() []figure {
	return []figure{
		{"connections", "Open TCP connections.", func() float64 { n, _ := s.gate.Counts(); return float64(n) }},
		{"sessions", "Open sessions.", func() float64 { _, n := s.gate.Counts(); return float64(n) }},
		{"max_sessions", "The limit on sessions.", func() float64 { return float64(s.config.MaxSessions) }},
		{"rooms", "Open rooms, with or without anyone in them.", func() float64 { return float64(s.lobby.Stats().Rooms) }},
		{"searches", "The computer's searches under way.", func() float64 { return float64(s.lobby.Stats().Searches) }},
		{"moves_total", "Moves played.", func() float64 { return float64(s.lobby.Stats().Moves) }},
		{"games_total", "Games finished.", func() float64 { return float64(s.lobby.Stats().Games) }},
		{"storage_faults_total", "Database calls that failed.", func() float64 { return float64(s.lobby.Stats().StorageFaults) }},
	}
}

// stats returns the figures as admin stats shows them.
func (s *Server) stats() [][]string {
	rows := [][]string{{"uptime", time.Since(s.started).Round(time.Second).String()}}
	for _, f := range s.figures() {
		rows = append(rows, []string{strings.TrimSuffix(f.name, "_total"), strconv.FormatFloat(f.read(), 'f', 0, 64)})
	}
	return rows
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	options := func(name, help string) prometheus.Opts {
		return prometheus.Opts{Namespace: "tictacssh", Name: name, Help: help}
	}
	counter := func(name, help, label string, values ...string) *prometheus.CounterVec {
		vector := prometheus.NewCounterVec(prometheus.CounterOpts(options(name, help)), []string{label})
		for _, value := range values {
			vector.WithLabelValues(value)
		}
		registry.MustRegister(vector)
		return vector
	}
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for _, f := range s.figures() {
		if strings.HasSuffix(f.name, "_total") {
			registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts(options(f.name, f.help)), f.read))
		} else {
			registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts(options(f.name, f.help)), f.read))
		}
	}
	return &metrics{
		registry: registry,
		sessions: counter("visits_total", "Sessions that opened an interface.", "interface", fullScreenLabel, lineModeLabel, jsonLabel, classicLabel, browserLabel),
		refused:  counter("refused_total", "Clients turned away by a limit.", "stage", refusedConnection, refusedSession),
	}
}

// Monitor returns the handler of /metrics and /healthz.
func (s *Server) Monitor() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.serving.Err() != nil {
			http.Error(w, "stopping", http.StatusServiceUnavailable)
			return
		}
		if s.lobby.Stats().Unsynced {
			http.Error(w, "cannot sync the database", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	return mux
}

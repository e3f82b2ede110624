// Command tictacssh hosts multiplayer tic-tac-toe over SSH.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/lobby/store"
	"tictacssh/server"
	"tictacssh/tui/classic"
)

// version is set by the release build.
var version string

func main() {
	var cli struct {
		Serve   serveCommand   `cmd:"" default:"withargs" help:"Host games. This is the default."`
		Classic classicCommand `cmd:"" help:"Play a classic console here, two at one keyboard."`
		Backup  backupCommand  `cmd:"" help:"Save the database and the host key in one file. Safe while the server runs."`
		Version versionCommand `cmd:"" help:"Print the version."`
	}
	command := kong.Parse(&cli, kong.Name("tictacssh"), kong.Description("Multiplayer tic-tac-toe over SSH. The server's flags: tictacssh serve --help"),
		kong.DefaultEnvars("TICTACSSH"), kong.Vars{"data": filepath.Join(xdg.DataHome, "tictacssh")})
	command.FatalIfErrorf(command.Run())
}

type dataFlag struct {
	Data string `default:"${data}" type:"path" placeholder:"DIR" help:"Folder of the host key and the database (${default})."`
}

type serveCommand struct {
	Listen string `default:":2222" placeholder:"ADDR" help:"Address to listen on (${default})."`
	dataFlag
	PublicAddress string         `placeholder:"HOST[:PORT]" help:"What invites show. By default, the address that the player connected to."`
	MaxSessions   uint32         `placeholder:"N" help:"Sessions at once. By default, what fits the memory and the descriptor limit."`
	MaxPerIP      uint32         `name:"max-per-ip" default:"64" placeholder:"N" help:"Connections per address (${default}). 0 lifts every per-address limit."`
	AdminKeys     string         `placeholder:"FILE" help:"Keys that may use admin, in authorized_keys format."`
	AllowKeys     string         `placeholder:"FILE" help:"Make the server private, to these keys."`
	TrustedProxy  []netip.Prefix `placeholder:"CIDR" help:"Believe PROXY headers from these networks."`
	Metrics       string         `placeholder:"ADDR" help:"Serve /metrics and /healthz over HTTP here."`
	MOTD          string         `placeholder:"TEXT" help:"A line on the menu."`
	Verbose       bool           `help:"Log each session too."`
}

func (c *serveCommand) Run() (err error) {
	level := slog.LevelInfo
	if c.Verbose {
		level = slog.LevelDebug
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
	config := server.Config{
		PublicAddress: c.PublicAddress, MaxSessions: server.FitToMachine(), MaxPerIP: int(c.MaxPerIP), AdminKeys: c.AdminKeys,
		AllowKeys: c.AllowKeys, TrustedProxies: c.TrustedProxy, MOTD: c.MOTD, Timeouts: server.DefaultTimeouts(),
	}
	if c.MaxSessions > 0 {
		config.MaxSessions = int(c.MaxSessions)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	reload := make(chan os.Signal, 1)
	signal.Notify(reload, syscall.SIGHUP)

	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen, such as --listen :2223", err)
	}
	db, err := store.Open(c.Data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if config.HostKey, err = keys.HostKey(c.Data); err != nil {
		return err
	}
	games, err := lobby.New(db, lobby.Limits{Rooms: server.MaxRooms(config.MaxSessions), PerAddress: c.MaxPerIP > 0})
	if err != nil {
		return err
	}
	defer games.Close()
	host, err := server.New(config, games)
	if err != nil {
		return err
	}
	if err := c.monitor(host); err != nil {
		return err
	}

	fingerprint := keys.Fingerprint(config.HostKey.PublicKey())
	slog.Info("listening", "address", listener.Addr(), "host_key", fingerprint, "data", c.Data, "max_sessions", config.MaxSessions)
	fmt.Printf("tictacssh is ready. Play with:\n\n    %s\n\nHost key: %s\n", host.ConnectCommand(listener.Addr()), fingerprint)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		host.Serve(ctx, listener)
	}()
	for {
		select {
		case <-reload:
			if err := host.Reload(); err != nil {
				slog.Error("a key list stays as it was", "error", err)
			}
		case err = <-db.Damage():
			stop()
		case <-stopped:
			slog.Info("stopped")
			return err
		}
	}
}

// monitor serves the metrics, if asked to, for as long as the process runs.
func (c *serveCommand) monitor(host *server.Server) error {
	if c.Metrics == "" {
		return nil
	}
	listener, err := net.Listen("tcp", c.Metrics)
	if err != nil {
		return fmt.Errorf("cannot serve --metrics: %w", err)
	}
	slog.Info("serving metrics", "address", listener.Addr())
	web := &http.Server{Handler: host.Monitor(), ReadTimeout: 5 * time.Second, WriteTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10}
	go func() { slog.Error("metrics stopped", "error", web.Serve(listener)) }()
	return nil
}

type classicCommand struct {
	Style string `arg:"" help:"toss, coords or fields."`
}

func (c *classicCommand) Run() error {
	style, err := classic.ParseStyle(c.Style)
	if err != nil {
		return err
	}
	return classic.Play(style, classic.Console{In: os.Stdin, Out: os.Stdout, CleanName: lobby.CleanName})
}

type backupCommand struct {
	File string `arg:"" type:"path" help:"The tar file to write."`
	dataFlag
}

func (c *backupCommand) Run() error {
	if err := store.Backup(c.Data, c.File, keys.HostKeyFile); err != nil {
		return err
	}
	_, err := fmt.Printf("Saved %s. It holds the host key, so keep it private.\n", c.File)
	return err
}

type versionCommand struct{}

func (versionCommand) Run() error {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	_, err := fmt.Println("tictacssh", version)
	return err
}

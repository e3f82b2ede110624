// Command tictacssh hosts multiplayer tic-tac-toe over SSH.
package main

import (
	"cmp"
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
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"tictacssh/engine/protocol"
	"tictacssh/keys"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/store"
	"tictacssh/server"
	"tictacssh/server/web"
	"tictacssh/tui/classic"
)

// version is set by the release build.
var version string

func main() {
	// A service's settings file often leaves a value blank, which must mean the default.
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TICTACSSH_") && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name) // the name came from the environment, so it is a valid one
		}
	}
	var cli struct {
		Serve   serveCommand   `cmd:"" default:"withargs" help:"Host games. This is the default."`
		Classic classicCommand `cmd:"" help:"Play a classic console here, two at one keyboard."`
		Backup  backupCommand  `cmd:"" help:"Save the database and the host key in one file. Safe while the server runs."`
		Restore restoreCommand `cmd:"" help:"Check a backup and put it in the data folder, keeping what it replaces. Stop the server first."`
		Reload  reloadCommand  `cmd:"" help:"Have the running server read its key lists again."`
		Engine  engineCommand  `cmd:"" help:"Play gomoku or Ultimate under a tournament's manager, on standard input and output."`
		Version versionCommand `cmd:"" help:"Print the version."`
	}
	parser := kong.Must(&cli, kong.Name("tictacssh"), kong.Description("Multiplayer tic-tac-toe over SSH. The server's flags: tictacssh serve --help"),
		kong.DefaultEnvars("TICTACSSH"), kong.Vars{"data": filepath.Join(xdg.DataHome, "tictacssh"), "acme": web.LetsEncrypt})
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = lastingError{err}
	} else if err = command.Run(); errors.As(err, new(store.UnusableError)) || errors.Is(err, syscall.ENOTDIR) {
		err = lastingError{err}
	}
	parser.FatalIfErrorf(err)
}

type dataFlag struct {
	Data string `default:"${data}" type:"path" placeholder:"DIR" help:"Folder of the host key and the database (${default})."`
}

type serveCommand struct {
	Listen string `default:":2222" placeholder:"ADDR" help:"Address to listen on (${default})."`
	dataFlag
	PublicAddress string    `placeholder:"HOST[:PORT]" help:"What invites show. By default, the address that the player connected to."`
	MaxSessions   uint32    `placeholder:"N" help:"Sessions at once. By default, what fits the memory and the descriptor limit."`
	MaxPerIP      uint32    `name:"max-per-ip" default:"64" placeholder:"N" help:"Sessions per address (${default}). 0 lifts every per-address limit."`
	AdminKeys     string    `placeholder:"FILE" help:"Keys that may use admin, in authorized_keys format."`
	AllowKeys     string    `placeholder:"FILE" help:"Make the server private, to these keys."`
	TrustedProxy  []network `placeholder:"CIDR" help:"Take connections from these networks as a proxy's, each with a PROXY header, or on --web with X-Forwarded-For."`
	webFlags
	Metrics string `placeholder:"ADDR" help:"Serve /metrics and /healthz over HTTP here."`
	MOTD    string `placeholder:"TEXT" help:"A line on the menu."`
	Verbose bool   `help:"Log each session too."`
}

func (c *serveCommand) Run() (err error) {
	level := slog.LevelInfo
	if c.Verbose {
		level = slog.LevelDebug
	}
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
	config := server.Config{
		PublicAddress: c.PublicAddress, MaxSessions: server.FitToMachine(), MaxPerIP: int(c.MaxPerIP), AdminKeys: c.AdminKeys,
		AllowKeys: c.AllowKeys, MOTD: c.MOTD, Timeouts: server.DefaultTimeouts(), Web: c.webConfig(c.Data),
	}
	if int(c.MaxSessions) > config.MaxSessions {
		slog.Warn("--max-sessions is more than fits the memory and the descriptor limit", "fits", config.MaxSessions)
	}
	config.MaxSessions = cmp.Or(int(c.MaxSessions), config.MaxSessions)
	for _, proxies := range c.TrustedProxy {
		config.TrustedProxies = append(config.TrustedProxies, netip.Prefix(proxies))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	reload := make(chan os.Signal, 1)
	signal.Notify(reload, syscall.SIGHUP)

	// Whatever can be refused comes before the data folder is touched.
	if err := config.Check(); err != nil {
		return lastingError{err}
	}
	if err := checkHostKey(c.Data); err != nil {
		return err
	}
	listener, err := listen("--listen", c.Listen)
	if err != nil {
		return err
	}
	var monitor net.Listener
	if c.Metrics != "" {
		if monitor, err = listen("--metrics", c.Metrics); err != nil {
			return err
		}
	}
	if err := c.listenForBrowsers(&config.Web); err != nil {
		return err
	}
	db, err := store.Open(c.Data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if config.HostKey, err = keys.HostKey(c.Data); err != nil {
		return err
	}
	beacon, err := server.OfferReload(c.Data)
	if err != nil {
		return err
	}
	defer beacon.Close()
	games, err := lobby.New(db, lobby.Limits{Rooms: server.MaxRooms(config.MaxSessions), PerAddress: c.MaxPerIP > 0})
	if err != nil {
		return err
	}
	defer games.Close()
	host, err := server.New(config, games)
	if err != nil {
		return err
	}
	if monitor != nil {
		slog.Info("serving metrics", "address", monitor.Addr())
		scrapes := &http.Server{Handler: host.Monitor(), ReadTimeout: 5 * time.Second, WriteTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10}
		go func() { slog.Error("metrics stopped", "error", scrapes.Serve(monitor)) }()
	}

	fingerprint := keys.Fingerprint(config.HostKey.PublicKey())
	slog.Info("listening", "address", listener.Addr(), "host_key", fingerprint, "data", c.Data, "max_sessions", config.MaxSessions)
	connect, link := host.ConnectCommand(listener.Addr())
	fmt.Printf("tictacssh is ready. Play with:\n\n    %s\n\nHost key: %s\n", strings.TrimSpace(connect+"\n    "+link), fingerprint)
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

type webFlags struct {
	Web           string `placeholder:"ADDR" help:"Serve a page for browsers here, over plain HTTP: for a LAN, or behind a proxy that does TLS."`
	WebURL        string `name:"web-url" placeholder:"URL" help:"What links show. By default from --https, or from the invite's host and the port of --web."`
	HTTPS         string `name:"https" placeholder:"HOST" help:"Serve the page on ports 443 and 80, with a certificate for this name or IP address. That accepts the authority's terms, which the log names."`
	ACMEDirectory string `name:"acme-directory" default:"${acme}" placeholder:"URL" help:"The authority for --https. By default, Let's Encrypt."`
	HTTPSListen   string `name:"https-listen" default:":443" placeholder:"ADDR" help:"Where port 443 arrives, for --https (${default})."`
	HTTPListen    string `name:"http-listen" default:":80" placeholder:"ADDR" help:"Where port 80 arrives, for --https (${default})."`
}

func (f *webFlags) webConfig(data string) server.WebConfig {
	return server.WebConfig{Wanted: f.Web != "", URL: strings.TrimSpace(f.WebURL), HTTPS: web.HTTPS{
		Host: strings.ToLower(strings.Trim(f.HTTPS, " []")), Directory: f.ACMEDirectory, Folder: filepath.Join(data, "certificates"),
	}}
}

// listenForBrowsers opens the ports that were asked for. A failure of HTTPS stops nothing else.
func (f *webFlags) listenForBrowsers(config *server.WebConfig) (err error) {
	if f.Web != "" {
		if config.Listener, err = listen("--web", f.Web); err != nil {
			return err
		}
		slog.Info("serving the page", "address", config.Listener.Addr())
	}
	if f.HTTPS == "" {
		return nil
	}
	if config.HTTPS.Secure, err = listen("--https-listen", f.HTTPSListen); err != nil {
		slog.Error("HTTPS is off, and SSH goes on", "error", err)
	} else if config.HTTPS.Plain, err = listen("--http-listen", f.HTTPListen); err != nil {
		slog.Warn("HTTPS goes on without its redirect from plain HTTP", "error", err)
	}
	return nil
}

// lastingError is one that starting again cannot mend. Its status, EX_CONFIG, tells a service manager so.
type lastingError struct{ error }

func (lastingError) ExitCode() int { return 78 }

// listen takes HOST:PORT, :PORT or a bare port.
func listen(flag, address string) (net.Listener, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, ":") {
		if _, err := strconv.ParseUint(address, 10, 16); err != nil {
			return nil, lastingError{fmt.Errorf("%s %q is not HOST:PORT, :PORT or PORT", flag, address)}
		}
		address = ":" + address
	}
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil {
		return nil, lastingError{fmt.Errorf("%s %q is not HOST:PORT, :PORT or PORT: %w", flag, address, err)}
	}
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, os.ErrPermission) {
		return nil, lastingError{fmt.Errorf("%w; a port below 1024 needs root or CAP_NET_BIND_SERVICE, so grant that or choose another with %s", err, flag)}
	} else if err != nil { // a port in use may come free, and an address or a name may appear once the network is up
		return nil, fmt.Errorf("%w; choose another address with %s, such as %[2]s :2223", err, flag)
	}
	return listener, nil
}

var hostKey = store.HostKey{File: keys.HostKeyFile, Check: checkHostKey}

// checkHostKey refuses a key that is damaged or cannot be read, and makes none.
func checkHostKey(data string) (err error) {
	if _, missing := os.Lstat(filepath.Join(data, keys.HostKeyFile)); missing == nil {
		_, err = keys.HostKey(data)
	}
	if err != nil && !errors.As(err, new(*os.PathError)) {
		return lastingError{err}
	}
	return err
}

// network is a CIDR, or an address that stands for itself alone.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	typed := strings.TrimSpace(string(text))
	if address, err := netip.ParseAddr(typed); err == nil {
		typed = netip.PrefixFrom(address, address.BitLen()).String()
	}
	prefix, err := netip.ParsePrefix(typed)
	if err != nil {
		return fmt.Errorf("%q is not an address or a network such as 10.0.0.0/8", typed)
	}
	*n = network(prefix)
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
	return classic.Play(style, classic.Console{In: os.Stdin, Out: os.Stdout, CleanName: account.CleanName})
}

type engineCommand = protocol.Command

type backupCommand struct {
	File string `arg:"" type:"path" help:"The tar file to write."`
	dataFlag
}

func (c *backupCommand) Run() error {
	if err := store.Backup(c.Data, c.File, hostKey); err != nil {
		return err
	}
	_, err := fmt.Printf("Saved %s. It holds the host key, so keep it private.\n", c.File)
	return err
}

type restoreCommand struct {
	File *os.File `arg:"" help:"The backup, or - for standard input."`
	dataFlag
}

func (c *restoreCommand) Run() error {
	if err := server.BecomeOwnerOf(c.Data); err != nil {
		return err
	}
	kept, err := store.Restore(c.Data, c.File, hostKey)
	if kept != "" {
		fmt.Printf("The earlier data is in %s. Delete that once you no longer need it.\n", kept)
	}
	if err == nil {
		_, err = fmt.Printf("Restored into %s.\n", c.Data)
	}
	return err
}

type reloadCommand struct{ dataFlag }

func (c *reloadCommand) Run() error {
	if err := server.RequestReload(c.Data); err != nil {
		return err
	}
	_, err := fmt.Println("The server is reading its key lists again. Its log has the result.")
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

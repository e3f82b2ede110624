package test

import (
	"bytes"
	"cmp"
	"fmt"
	"image/color"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"github.com/coder/websocket"
	"github.com/skip2/go-qrcode"

	"tictacssh/server"
	"tictacssh/test/rig"
)

func get(t *testing.T, url string, header http.Header) (*http.Response, string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if header != nil {
		request.Header = header
	}
	response, err := (&http.Transport{DisableCompression: true}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func addressOf(page string) string { return strings.Trim(strings.TrimPrefix(page, "http:"), "/") }

func wantDialStatus(t *testing.T, page string, browser rig.Browser, want int) {
	t.Helper()
	conn, status, err := browser.Dial(page)
	if status != want {
		t.Errorf("%+v: status %d, want %d: %v", browser, status, want, err)
	}
	if err == nil {
		_ = conn.CloseNow()
	}
}

func TestPageIsSmallCachedAndUnderAPolicy(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	page, html := get(t, s.Page, nil)
	wantMatch(t, page.Header.Get("Content-Security-Policy"), `^default-src 'none'; script-src 'self';.*frame-ancestors 'none'`)
	wantMatch(t, page.Header.Get("Referrer-Policy"), "^no-referrer$")
	cookie := wantMatch(t, page.Header.Get("Set-Cookie"), `^(tictacssh=\w{26}); Path=/; Max-Age=\d+; HttpOnly; SameSite=Lax$`)[1]
	if again, body := get(t, s.Page, http.Header{"If-None-Match": {page.Header.Get("ETag")}, "Cookie": {cookie}}); again.StatusCode != http.StatusNotModified || body != "" {
		t.Errorf("the page came again: %s", again.Status)
	} else {
		wantMatch(t, again.Header.Get("Set-Cookie"), cookie)
	}

	size, files := len(html), sortedGroups(`(?:src|href)="([^"]+)"`, html)
	for _, name := range files {
		file, body := get(t, s.Page+name, http.Header{"Accept-Encoding": {"gzip"}})
		wantMatch(t, file.Status+file.Header.Get("Cache-Control")+file.Header.Get("Content-Encoding"), "^200 .*immutablegzip$")
		size += len(body)
	}
	if t.Logf("%d bytes", size); len(files) != 3 || size > 50_000 {
		t.Errorf("%q come to %d bytes", files, size)
	}
}

func TestLinksComeWithThePageAndNameItsAddress(t *testing.T) {
	t.Parallel()
	wantNoMatch(t, printedBy(t, rig.Serve(t).Address, rig.Login{}, "new --json", "/invite\n"), "link|browser")
	for want, adjust := range map[string]func(*server.Config){
		`http://127.0.0.1:\d+/`:           func(*server.Config) {},
		`http://play.example.com:\d+/`:    func(c *server.Config) { c.PublicAddress = "play.example.com:22" },
		`http://\[2001:db8::1\]:\d+/`:     func(c *server.Config) { c.PublicAddress = "2001:db8::1" },
		`https://example.com/games/play/`: func(c *server.Config) { c.Web.URL = "https://example.com/games/play" },
	} {
		s := rig.Serve(t, rig.WithPage(t), adjust)
		link := rig.Open(t, s.Address, rig.Login{}, "new --json").Expect(`"link":"(` + want + `#join-\w{8})"`)[1]
		rig.Open(t, s.Address, rig.Login{}, link+" --json").Expect(`"playing"`) // it can be pasted, as the line can
	}

	s := rig.Serve(t, rig.WithPage(t))
	rig.Open(t, s.Address, rig.Login{}, "new --name Tic").Expect(`Or in a browser:\nhttp://127.0.0.1:\d+/#join-`)
	b := rig.OpenSocket(t, s.Page, rig.Browser{Label: "Tac", Header: http.Header{"Host": {"attic.lan:8080"}}})
	b.Type("new")
	b.Expect(`"link":"http://attic.lan:8080/#join-.*"invite":"ssh -p \d+ join-\w+@attic.lan"`)
}

func TestWaitingRoomShowsAQRCodeUntilTheFriendComes(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host := rig.Open(t, s.Address, rig.Keyed("Tic").Screen(), "new --name Tic")
	code := host.See(`(?s)#join-(\w+).*p QR code`)[1]
	host.Type("p")
	host.See(`(?s)▄▄▄▄▄.*#join-` + code)
	rig.OpenSocket(t, s.Page, rig.Browser{}).Type("join " + code)
	host.See("turn")
}

// qrOn returns the pixels of a screen as a camera sees them, two to a cell: # is dark.
func qrOn(screen *vt.Emulator, ink, paper color.Color) (pixels []string) {
	for y := range 2 * screen.Height() {
		row := ""
		for x := range screen.Width() {
			cell := screen.CellAt(x, y/2)
			seen := cmp.Or(cell.Style.Bg, paper)
			if (cell.Content == "█" || cell.Content == []string{"▀", "▄"}[y%2]) != (cell.Style.Attrs&uv.AttrReverse != 0) {
				seen = cmp.Or(cell.Style.Fg, ink)
			}
			row += map[bool]string{true: "#", false: " "}[color.GrayModel.Convert(seen).(color.Gray).Y < 128]
		}
		pixels = append(pixels, row)
	}
	return pixels
}

func TestQRCodeIsDarkOnLightOnAnyTerminal(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	for _, c := range []struct {
		term, keys string
		ink, paper color.Color
	}{
		{"xterm-256color", "p", color.White, color.Black}, {"xterm-256color", "p", color.Black, color.White},
		{"xterm", "p", color.White, color.Black}, {"xterm", "p", color.Black, color.White},
		{"xterm-mono", "p", color.White, color.Black}, {"xterm-mono", "pp", color.Black, color.White},
	} {
		login := rig.Login{}.Screen()
		login.Term = c.term
		host := rig.Open(t, s.Address, login, "new --name Tic")
		code, err := qrcode.New(host.See(`http\S+#join-\w{8}`)[0], qrcode.Low)
		if err != nil {
			t.Fatal(err)
		}
		rows := strings.Split(strings.TrimSuffix(strings.NewReplacer("██", " ", "  ", "#").Replace(code.ToString(false)), "\n"), "\n")
		want := regexp.MustCompile(strings.Join(rows, fmt.Sprintf(".{%d}", login.Width-len(rows))))
		host.Type(c.keys)
		rig.Eventually(t, fmt.Sprint("the code shows on ", c), func() (shown bool) {
			host.Inspect(func(screen *vt.Emulator) { shown = want.MatchString(strings.Join(qrOn(screen, c.ink, c.paper), "")) })
			return shown
		})
		host.Drop()
	}
}

func TestBrowserIsStoredOnlyOnceItPlaysAndOnlyAsAHash(t *testing.T) {
	t.Parallel()
	s, browser := rig.Serve(t, rig.WithPage(t)), rig.Browser{Label: "Tac"}
	visit := func(hello, lines, answer string) {
		t.Helper()
		b := rig.OpenSocket(t, s.Page, browser)
		defer b.Drop()
		b.Expect(hello)
		b.Type(lines)
		b.Expect(answer)
	}
	visit(`"stored":false,"guest":false`, "rooms\ngames\nwhoami", `"type":"player"`)
	visit(`"stored":false`, "bot --name Tac", `"playing"`)
	s.Stop()
	files, _ := filepath.Glob(filepath.Join(s.Data, "*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte(browser.Token())) {
			t.Errorf("%s holds the token", file)
		}
	}
	s = rig.ServeFrom(t, s.Data, rig.WithPage(t))
	visit(`"name":"Tac","stored":true`, "resume\n/menu\nforget", "Tac is erased")
	visit(`"stored":false`, "resume", "no unfinished game")
}

func TestCookiesTokenIsNeverSentOnItsSocket(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	// The last browsers are past the limit on an address's new players, and are told their way back as guests.
	for i, guest := 0, false; !guest; i++ {
		browser := rig.Browser{Label: fmt.Sprint(i)}
		b := rig.OpenSocket(t, s.Page, browser)
		b.Type("local\n/invite\n/resign\n/menu\nwhoami\nlink\nquit")
		b.Expect("Your own way back: " + s.Page)
		b.Wait()
		wantNoMatch(t, b.Stdout(), "(?i)#resume|"+browser.Token())
		guest = strings.Contains(b.Stdout(), `"guest":true`)
	}
}

func TestSocketWithNoCookieIsAGuestWithAWayBack(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	first := rig.OpenSocket(t, s.Page, rig.Browser{})
	first.Type("local --name Dice")
	token := first.Expect(`(?s)"guest":true.*"resume":"http\S+#resume-(\w+)"`)[1]
	first.Drop()
	again := rig.OpenSocket(t, s.Page, rig.Browser{Header: http.Header{"Sec-Websocket-Protocol": {"token." + token}}})
	again.Type("resume\n/menu\nadmin who\nclassic toss\nquit")
	again.Expect(`(?s)"name":"Dice".*"playing".*"forbidden".*no JSON form`)
	if status := again.Wait(); status != websocket.StatusNormalClosure {
		t.Error(status)
	}
}

func TestBansAndKicksReachABrowser(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t), withAdministrator(t))
	for i, target := range []string{"Tac", `browser:\w+`, "127.0.0.4"} {
		browser := rig.Browser{Label: target, From: netip.AddrFrom4([4]byte{127, 0, 0, byte(2 + i)}).String()}
		b := rig.OpenSocket(t, s.Page, browser)
		b.Expect("hello")
		if i == 0 {
			b.Type("name Tac")
			b.Expect("You are now")
		}
		commandPrints(t, s.Address, administrator, "admin ban "+commandPrints(t, s.Address, administrator, "admin who", target)[0], ".")
		for _, banned := range []rig.WebSocket{b, rig.OpenSocket(t, s.Page, browser)} {
			if banned.Expect(`"forbidden".*You are banned`); banned.Wait() != websocket.StatusNormalClosure {
				t.Error("a banned browser is asked to try again")
			}
		}
	}
}

func TestOnlyOurOwnPageOpensASocket(t *testing.T) {
	t.Parallel()
	plain := rig.Serve(t, rig.WithPage(t))
	proxied := rig.Serve(t, rig.WithPage(t), func(c *server.Config) { c.Web.URL = "https://play.example.com" })
	for _, c := range []struct {
		page, origin string
		want         int
	}{
		{plain.Page, strings.TrimSuffix(plain.Page, "/"), 101}, {plain.Page, "http://other.example", 403}, {plain.Page, "http://127.0.0.1:1", 403}, {plain.Page, "null", 403},
		{proxied.Page, "https://play.example.com", 101}, {proxied.Page, "http://play.example.com", 403}, {proxied.Page, strings.TrimSuffix(proxied.Page, "/"), 403},
	} {
		wantDialStatus(t, c.page, rig.Browser{Label: "Tac", Header: http.Header{"Origin": {c.origin}}}, c.want)
	}
	page, _ := get(t, proxied.Page, nil)
	wantMatch(t, page.Header.Get("Set-Cookie"), `^__Host-tictacssh=.*HttpOnly; Secure; SameSite=Lax$`)
}

func TestForwardedForCountsOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	const proxy = "127.0.0.2"
	s := rig.Serve(t, rig.WithPage(t), func(c *server.Config) {
		c.TrustedProxies, c.MaxPerIP = []netip.Prefix{netip.MustParsePrefix(proxy + "/32")}, 1
	})
	for _, c := range []struct{ from, header, want string }{
		{proxy, "192.0.2.1", "hello"},
		{proxy, "192.0.2.2:4000, " + proxy, "hello"},
		{proxy, "192.0.2.3, 192.0.2.1", "Your address has 1 connection"},
		{"127.0.0.3", "192.0.2.4", "hello"},
		{"127.0.0.3", "192.0.2.5", "Your address has 1 connection"},
	} {
		rig.OpenSocket(t, s.Page, rig.Browser{From: c.from, Header: http.Header{"X-Forwarded-For": {c.header}}}).Expect(c.want)
	}
	wantDialStatus(t, s.Page, rig.Browser{From: proxy}, http.StatusBadRequest)
	wantDialStatus(t, s.Page, rig.Browser{From: proxy, Header: http.Header{"X-Forwarded-For": {"192.0.2.6, unknown"}}}, http.StatusBadRequest)
}

func TestBrowsersAndSSHShareTheLimitsOnSessionsAndAddresses(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t), func(c *server.Config) { c.MaxSessions, c.MaxPerIP = 2, 8 })
	player := rig.OpenSocket(t, s.Page, rig.Browser{Label: "Tac"})
	player.Type("room ours")
	player.Expect("waiting")
	rig.Open(t, s.Address, rig.Login{}, "room ours --json").Expect("playing")
	commandRefused(t, s.Address, rig.Login{}, "whoami", "full")
	late := rig.OpenSocket(t, s.Page, rig.Browser{})
	if late.Expect("The server is full"); late.Wait() != websocket.StatusTryAgainLater {
		t.Error("a browser is not asked to try again")
	}
	rig.OpenSocket(t, s.Page, rig.Browser{Label: "Tac"}).Expect("hello") // a player has a place in the reserve

	awaitMetric(t, s, "connections", 3)
	for range 16 {
		rig.Socket(t, s.Address, "127.0.0.2")
	}
	awaitMetric(t, s, "connections", 19)
	wantMatch(t, readUntilCut(t, rig.Socket(t, addressOf(s.Page), "127.0.0.2")), `(?s)^HTTP/1.1 503 .*Your address has 8 connections`)
}

func TestRequestsThatAreSlowOrLargeAreCut(t *testing.T) {
	t.Parallel()
	for sent, c := range map[string]struct {
		greeting time.Duration
		answer   string
	}{
		"":                       {50 * time.Millisecond, "^$"},
		"GET / HTTP/1.1\r\nHost": {50 * time.Millisecond, ""},
		"GET / HTTP/1.1\r\nHost: x\r\nX: " + strings.Repeat("x", 17<<10): {0, "^HTTP/1.1 431"},
		"POST / HTTP/1.1\r\nHost: x\r\n\r\n":                             {0, "^HTTP/1.1 405"},
		"GET /static/ HTTP/1.1\r\nHost: x\r\n\r\n":                       {0, "^HTTP/1.1 404"},
		"GET /socket HTTP/1.1\r\nHost: x\r\n\r\n":                        {0, "^HTTP/1.1 426"},
	} {
		s := rig.Serve(t, rig.WithPage(t), func(config *server.Config) {
			config.Timeouts.Greeting, config.Timeouts.Handshake = cmp.Or(c.greeting, time.Hour), 2*time.Hour
		})
		socket := rig.Socket(t, addressOf(s.Page), "")
		_, _ = io.WriteString(socket, sent)
		wantMatch(t, readUntilCut(t, socket), c.answer)
		awaitMetric(t, s, "connections", 0)
	}
}

func TestSocketsInputIsBounded(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	b := rig.OpenSocket(t, s.Page, rig.Browser{})
	b.Type(strings.Repeat("x", 5000))
	b.Expect("too_long")
	b.Type(strings.Repeat("x", 17<<10))
	if status := b.Wait(); status != websocket.StatusMessageTooBig {
		t.Error(status)
	}
	b = rig.OpenSocket(t, s.Page, rig.Browser{})
	b.Type(strings.Repeat("x\n", 2000))
	b.Expect("ahead of the game")
	b.Wait()
	awaitMetric(t, s, "connections", 0)
}

func TestSocketsProbesGetOnlySoManyAnswers(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	// Frames are written by hand, since the library sends a ping only after the last one's answer.
	const upgrade = "GET /socket HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	const sent, ping, pong, text, closing, empty = 5000, "\x89", "\x8a", "\x81", "\x88", "\x80mask"
	for probe, answer := range map[string]string{ping: pong, text: text} {
		socket := rig.Socket(t, addressOf(s.Page), "")
		_, _ = io.WriteString(socket, upgrade+strings.Repeat(probe+empty, sent)+closing+empty)
		if answers := strings.Count(readUntilCut(t, socket), answer+"\x00"); answers < 100 || answers > sent/2 {
			t.Errorf("%d frames %q got %d answers", sent, probe, answers)
		}
	}
}

func TestSocketsThatAreSilentIdleOrUnreadAreEnded(t *testing.T) {
	t.Parallel()
	serve := func(adjust func(*server.Timeouts)) *rig.Server {
		return rig.Serve(t, rig.WithPage(t), func(c *server.Config) { adjust(&c.Timeouts) })
	}
	unread := func(s *rig.Server, lines string) {
		conn, _, err := rig.Browser{}.Dial(s.Page)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.CloseNow() }()
		_ = conn.Write(t.Context(), websocket.MessageText, []byte(lines))
		awaitMetric(t, s, `visits_total{interface="browser"}`, 1)
		awaitMetric(t, s, "connections", 0)
	}
	unread(serve(func(limits *server.Timeouts) { limits.Keepalive = 100 * time.Millisecond }), "local")
	unread(serve(func(limits *server.Timeouts) { limits.Stall = 300 * time.Millisecond }), strings.Repeat("help\n", 900))

	s := serve(func(limits *server.Timeouts) { limits.Keepalive, limits.Idle = 500*time.Millisecond, 2*time.Second })
	rig.OpenSocket(t, s.Page, rig.Browser{}).Expect("without a key press") // it has answered the keepalives
}

func TestStoppingServerAsksBrowsersToComeBack(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	b := rig.OpenSocket(t, s.Page, rig.Browser{})
	b.Expect("hello")
	rig.Socket(t, addressOf(s.Page), "")
	s.Stop()
	if b.Expect("The server is stopping"); b.Wait() != websocket.StatusTryAgainLater {
		t.Error("a browser is not asked to try again")
	}
}

// freeAddress returns a port on loopback that nothing listens on.
func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestWebFlagsThatCannotWorkStopTheStart(t *testing.T) {
	t.Parallel()
	data, players := filepath.Join(t.TempDir(), "data"), keyListFile(t, authorizedLine("Tic"))
	for flags, cause := range map[string]string{
		"--web 127.0.0.1:0 --allow-keys " + players: "private.*any browser",
		"--https localhost --allow-keys " + players: "private.*any browser",
		"--https https://localhost":                 "--https.*not a name",
		"--https localhost:8443":                    "--https.*not a name",
		"--web-url https://example.com":             "add --web",
		"--web 127.0.0.1:0 --web-url example.com":   "--web-url.*not a URL",
		"--web nowhere":                             "--web.*not HOST:PORT",
	} {
		operatorSays(t, 78, cause, append(httpsOnLoopback(data, "127.0.0.1:0", "127.0.0.1:0", "127.0.0.1:1"), strings.Fields(flags)...)...)
		if _, err := os.Stat(data); err == nil {
			t.Fatalf("%s made the data folder", flags)
		}
	}
	wantNoMatch(t, launchWith(t, nil, "--listen", "127.0.0.1:0").Log(), regexp.QuoteMeta("the page"))
}

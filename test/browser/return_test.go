package browser

import (
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"tictacssh/test/rig"
)

func TestReloadAndAKilledServerReturnToTheSeat(t *testing.T) {
	t.Parallel()
	b, data := newTab(t, "about:blank"), t.TempDir()
	binary, err := rig.Build("tictacssh", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	launch := func(web string) *rig.Process {
		p, err := rig.Launch(exec.Command(binary, "--listen", "127.0.0.1:0", "--web", web, "--data", data))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = p.Stop(os.Kill) })
		return p
	}
	// No other test binds this address, so the port stays free between the two servers.
	first := launch("127.0.0.17:0")
	page := regexp.MustCompile(`the page" address=(\S+)`).FindStringSubmatch(first.Log())[1]
	host := rig.Open(t, first.Address, rig.Keyed("Tic"), "new --json --name Tic --first them --clock 5+0")
	b.do(chromedp.Navigate(nextState(t, host, `"waiting"`).Link))
	b.tap("Play")
	b.tap("a1")
	nextState(t, host, after(1))
	host.Type("b1\n")

	b.do(chromedp.Reload())
	b.tap("a2")
	nextState(t, host, after(3))

	_ = first.Stop(os.Kill)
	b.see("Offline")
	b.inspect("offline")
	host = rig.Open(t, launch(page).Address, rig.Keyed("Tic"), "resume --json")
	nextState(t, host, after(3))
	host.Type("b2\n")
	b.tap("a3")
	b.see("You win!")

	host.Drop()
	b.see("has left")
	b.do(chromedp.Reload()) // the room closes with its last player, or is there still
	b.seeBoard("XO.", "XO.", "X..")
}

// relay passes connections on to an address. Those that are open when lose is called fall silent, and stay open.
func relay(t *testing.T, to string) (address string, lose func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var losses atomic.Int32
	var running sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); running.Wait() })
	running.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			defer near.Close()
			far, err := net.Dial("tcp", to)
			if err != nil {
				continue
			}
			defer far.Close()
			born := losses.Load()
			pass := func(to io.Writer, from io.Reader) {
				buffer := make([]byte, 4096)
				for n, err := from.Read(buffer); err == nil && losses.Load() == born; n, err = from.Read(buffer) {
					_, _ = to.Write(buffer[:n]) // the next read fails too
				}
			}
			running.Go(func() { pass(near, far) })
			running.Go(func() { pass(far, near) })
		}
	})
	return listener.Addr().String(), func() { losses.Add(1) }
}

func TestSleepingPhoneReturnsThoughItsSocketNeverClosed(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	address, lose := relay(t, strings.Trim(strings.TrimPrefix(s.Page, "http:"), "/"))
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "new --json --name Tic --first me")
	b := newTab(t, "http://"+address+"/#join-"+nextState(t, host, `"waiting"`).Room)
	b.tap("Play")
	b.see("Tic's turn")

	lose()
	host.Type("b2\n")
	// The page would also find out by its own probes, in time, so see that each event sends one.
	b.await(`(() => {
		let probes = 0;
		const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (data) { probes++; send.call(this, data) };
		document.dispatchEvent(new Event("visibilitychange"));
		dispatchEvent(new Event("pageshow"));
		return probes;
	})()`, "^2$")
	b.tap("a1")
	nextState(t, host, after(2))
}

func TestOpeningALinkTakesNoSeatAndStoresNobody(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "new --json --name Tic --game gomoku --clock 5+3")
	b := newTab(t, nextState(t, host, `"waiting"`).Link)
	b.see("Tic invites you")
	b.inspect("invited")
	name := b.eval(`document.querySelector("input").value`)
	if _, err := s.Lobby.Archive.Player(name); err == nil || strings.Contains(host.Stdout(), "playing") {
		t.Fatalf("%s is stored or seated before the tap:\n%s", name, host.Stdout())
	}
	b.tap("Play")
	nextState(t, host, `"playing".*"name":"`+name+`"`)
	b.await("document.cookie", "^$")

	b.follow("join-AAAAAAAA")
	b.see("No room has the code")
	b.inspect("dead-link")
}

func TestGameGoesOnInAnotherBrowserByALinkToSelect(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "new --json --name Tic --first them")
	inChat := newTab(t, strings.Replace(nextState(t, host, `"waiting"`).Link, "127.0.0.1", "lan.test", 1))
	inChat.tap("Play")
	inChat.tap("Links")
	inChat.see("A friend can come")
	inChat.inspect("links")
	inChat.tap("Go on in another browser")
	inChat.tap("Add a browser")
	link := inChat.see(`http://lan.test:\d+/#link-\w+`)[0]
	inChat.inspect("link-code")
	inChat.await("[navigator.clipboard, navigator.share, /Copy|Share/.test(document.body.innerText)]", "^,,false$")
	inChat.do(chromedp.Click(chromedp.CSS(".copyable:first-of-type code")))
	inChat.await("getSelection()", "^"+link+`\s*$`)

	other := newTab(t, link)
	other.tap("Link")
	other.tap("Your move")
	other.tap("b2")
	nextState(t, host, after(1))

	late := newTab(t, link)
	late.tap("Link")
	late.see("wrong, used or expired")
}

func TestOpeningAGuestsWayBackLeavesTheVisitorWhoTheyAre(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	guest := rig.OpenSocket(t, s.Page, rig.Browser{})
	guest.Type("bot --name Toe")
	wayBack := guest.Expect(`#(resume-\w+)`)[1]
	b := newTab(t, s.Page+"#account")
	b.fill("name", "Tac")
	b.tap("Save")
	b.see("You are now")

	b.follow(wayBack)
	b.see("Take this way back")
	b.follow("")
	b.see("You are Tac")
	b.follow(wayBack)
	b.see("Take this way back")
	b.inspect("way-back")
	b.tap("Play as them")
	b.await("location.hash", "^$")
	b.tap("Your move")
	guest.Expect("seat_moved")
	b.tap("Links")
	if text := b.see(`(?s).*A friend can come.*`)[0]; strings.Contains(text, "#resume-") {
		t.Errorf("the secret is shown beside the invite:\n%s", text)
	}
	b.tap("Show my secret way back")
	b.see(wayBack)
	b.follow("account")
	b.see("You came by a way back")
}

func TestBrokenLinksSendNoCommand(t *testing.T) {
	t.Parallel()
	b := newTab(t, rig.Serve(t, rig.WithPage(t)).Page)
	b.tap("Play the computer")
	b.see("turn")
	b.eval(`(send => {
		WebSocket.prototype.send = function (data) { sent += data; send.call(this, data) };
		const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
		Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) { set.call(this, hear && (message => (hear(message), greeted = true))) } });
	})(WebSocket.prototype.send)`)
	for _, place := range []string{
		"join", "join-", "JOIN--", "join---help", "join-%20", "join-" + strings.Repeat("A", 20_000), "watch", "replay", "link", "resume",
		"resume-" + rig.Browser{Label: "Toe"}.Token(), "constructor", "nonsense-AAAAAAAA",
	} {
		b.eval(`sent = "", greeted = false`)
		b.follow(place)
		b.await(`[greeted, sent, document.querySelector("h1").textContent]`, "^true,,This link is broken$")
	}
	b.inspect("broken-link")
}

func TestFrontPageListsAGameThatAwaitsAMoveOnce(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host, b := invite(t, s.Address, "--first them")
	b.do(chromedp.Navigate("about:blank"))
	host.Expect(`"connected":false`)
	b.do(chromedp.Navigate(s.Page)) // the reminder of the move has the page ask for its lists a second time
	b.see("Your move")
	// A refusal comes after every answer that was asked for before it.
	b.eval(`document.querySelector("button[value=new]").value = "nonsense"`)
	b.tap("Play a friend")
	b.see("nonsense")
	if rows := b.eval(`document.querySelectorAll(".list li").length`); rows != "1" {
		t.Errorf("one game has %s rows", rows)
	}
}

func TestLinkJoinsABrowserAndAKeyInEitherDirection(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	rig.Run(t, s.Address, rig.Keyed("Tic"), "name Tic", "")
	b := newTab(t, rig.Open(t, s.Address, rig.Keyed("Tic"), "link").Expect(`http\S+#link-\w+`)[0])
	b.see("Link this browser")
	b.inspect("link")
	b.tap("Link")
	b.see("You are Tic")

	b.follow("account")
	b.see("Your player")
	b.inspect("account")
	b.tap("Add a browser or an SSH key")
	rig.Open(t, s.Address, rig.Keyed("laptop"), b.see(`link [A-Z\d]{12}`)[0]).Expect("is now Tic's too")

	b.tap("Close")
	b.tap("Erase this player")
	b.tap("Really erase")
	b.see("Tic is erased")
	if _, err := s.Lobby.Archive.Player("Tic"); err == nil {
		t.Error("Tic is still stored")
	}
}

package browser

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tictacssh/engine"
	"tictacssh/test/rig"
)

type state struct {
	Room, ID, Status, Link, Ending string
	You, Turn                      int
	Moves, Legal, Board            []string
}

// nextState waits for a state that matches a pattern.
func nextState(t *testing.T, s *rig.Session, pattern string) (next state) {
	t.Helper()
	if err := json.Unmarshal([]byte(s.Expect(`\{"type":"state".*` + pattern + `.*\n`)[0]), &next); err != nil {
		t.Fatal(err)
	}
	return next
}

// after is the pattern of a state with so many moves.
func after(moves int) string { return fmt.Sprintf(`"id":"\w+".*"moves":\[("\w+",?){%d}\]`, moves) }

// invite opens a room over SSH as Tic, and has Tac accept its link on a phone.
func invite(t *testing.T, address, options string) (*rig.Session, tab) {
	t.Helper()
	host := rig.Open(t, address, rig.Keyed("Tic"), "new --json --name Tic "+options)
	return host, accept(t, host)
}

func accept(t *testing.T, host *rig.Session) tab {
	t.Helper()
	b := newTab(t, nextState(t, host, `"waiting"`).Link)
	b.see("Tic invites you")
	b.fill("name", "Tac")
	b.tap("Play")
	b.see("turn")
	return b
}

// board is a script that reads the board as a screen reader is told it.
const board = `[...document.querySelectorAll("[role=grid] tr")].map(row =>
	[...row.querySelectorAll("button")].map(cell => cell.ariaLabel.split(", ")[1].replace("empty", ".")).join("")).join(" ")`

func (b tab) seeBoard(rows ...string) {
	b.t.Helper()
	b.await(board, "^"+regexp.QuoteMeta(strings.Join(rows, " "))+"$")
}

// seeCells waits until just these cells are labelled with a word.
func (b tab) seeCells(word, cells string) {
	b.t.Helper()
	b.await(`[...document.querySelectorAll("td [aria-label*=`+word+`]")].map(cell => cell.name).join(" ")`, "^"+cells+"$")
}

// shortGame returns the shortest of many seeded random games.
func shortGame(variant engine.Variant) (shortest []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var moves []string
		for position := variant.Start(); !position.Outcome().Over(); {
			legal := position.Legal()
			move := legal[random.IntN(len(legal))]
			position, _ = position.Play(move) // it is legal
			moves = append(moves, variant.CellName(move))
		}
		if shortest == nil || len(moves) < len(shortest) {
			shortest = moves
		}
	}
	return shortest
}

func TestEveryGameOnAPhoneAgainstOpenSSH(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("skipped: ssh is not installed; .ci/run installs it")
	}
	for _, game := range []struct {
		name, options string
		moves         []string
		inspectAt     int
		fading, line  string // at that move; at the end
		large         bool
	}{
		{"classic", "--clock 3+2 --first them", strings.Fields("a1 b1 b2 c1 c3"), 4, "", "a1 b2 c3", false},
		{"misere", "--game misere --first me", strings.Fields("a1 b1 a2 b2 a3"), 0, "", "a1 a2 a3", false},
		{"vanish", "--game vanish --first them", strings.Fields("a1 b1 c1 b2 b3 a2 c3 a1 a3"), 6, "a1 b1", "a3 b3 c3", false},
		{"ultimate", "--game ultimate --clock 5+3 --first them", shortGame(engine.Ultimate.Variant()), 26, "", ".*", true},
		{"gomoku", "--game gomoku --first me", strings.Fields("a1 h8 a2 i9 a3 j10 a4 k11 o15 l12"), 0, "", "h8 i9 j10 k11 l12", true},
		{"swap2", "--game swap2 --first me", strings.Fields("h8 a1 h9 add a2 h10 swap a3 h11 a4 h12"), 3, "", "h8 h9 h10 h11 h12", true},
		{"custom", "--size 5x4 --line 3 --mark Z --first me", strings.Fields("a1 a2 b1 b2 c1"), 0, "", "a1 b1 c1", false},
	} {
		t.Run(game.name, func(t *testing.T) {
			t.Parallel()
			host, port, _ := net.SplitHostPort(rig.Serve(t, rig.WithPage(t)).Address)
			terminal := rig.StartProgram(t, exec.Command("ssh", "-T", "-F", os.DevNull, "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+os.DevNull,
				"-o", "PubkeyAuthentication=no", "-p", port, host, "new --json --name Tic "+game.options)).Session
			b := accept(t, terminal)
			now := nextState(t, terminal, after(0))
			for played, move := range game.moves {
				if now.Status == "over" {
					break
				} else if played == game.inspectAt && played > 0 {
					b.seeCells("fading", game.fading)
					b.inspect(game.name)
				}
				switch {
				case now.Turn == now.You:
					terminal.Type(move + "\n")
				case move == "add":
					b.see("Or press add")
					b.tap("Add two")
				case game.large:
					b.tap(move)
					b.seeCells("aimed", move)
					b.seeBoard(now.Board...)
					fallthrough
				default:
					b.tap(move)
				}
				now = nextState(t, terminal, after(played+1))
				b.seeBoard(now.Board...)
			}
			if now.Ending == "" {
				t.Fatalf("the game is not over: %+v", now)
			}
			b.see(regexp.QuoteMeta(now.Ending))
			b.seeCells("winning", game.line)
			if *shots != "" {
				b.inspect(game.name + "-over")
			}
		})
	}
}

func TestOffersChatRematchAndMatch(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	host, b := invite(t, s.Address, "--first me --clock 1+0")
	host.Type("b2\n")
	b.tap("a1")
	b.await(`document.querySelector(".moving [role=timer]").textContent`, `0:5\d`) // it runs by itself
	b.tap("Take back")
	host.Expect(`"offer":\{"kind":"undo"`)
	host.Type("/undo\n")
	b.seeBoard("...", ".X.", "...")
	b.tap("c3")
	nextState(t, host, `"c3"\],`)
	host.Type("/draw\n")
	b.see("Tic offers a draw")
	b.inspect("offer")
	b.tap("Decline")
	host.Expect("offer_declined")
	b.fill("text", "good luck\r")
	host.Expect(`"from":"Tac","text":"good luck"`)
	b.tap("Resign")
	b.tap("Really resign?")
	b.see("Tic wins by resignation")

	host.Type("/rematch --best-of 3\n")
	b.see("rematch at Classic, 1.0, best of 3")
	b.tap("Accept")
	b.tap("a1")
	nextState(t, host, after(1))
	host.Type("b2\n/resign\n")
	b.see("You win! Tac wins by resignation. The next game of the match")
	b.seeBoard("...", "...", "...")
}

func TestKeyboardAlonePlaysTheComputer(t *testing.T) {
	t.Parallel()
	b := newTab(t, rig.Serve(t, rig.WithPage(t)).Page)
	b.resize(desktop, "dark")
	b.see("Play the computer")
	tabTo := func(pattern string) {
		for range 30 {
			if b.do(chromedp.KeyEvent(kb.Tab)); regexp.MustCompile(pattern).MatchString(b.eval("document.activeElement.ariaLabel ?? document.activeElement.textContent")) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", pattern)
	}
	tabTo("^Play the computer")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see("Your turn")
	tabTo("^b2, ")
	cell, keys := "a2", kb.ArrowLeft
	if strings.Fields(b.eval(board))[1][0] != '.' {
		cell, keys = "b1", kb.ArrowUp
	}
	b.do(chromedp.KeyEvent(keys + " "))
	b.await("document.activeElement.ariaLabel", "^"+cell+", [XO]")
	b.await(`document.querySelector("[role=status]").textContent`, `Last move: \w+\. Your turn`)
	tabTo("^Hint")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.seeCells("suggested", b.see(`Hint: (\w+)`)[1])
}

func TestFrontPageLeadsToAFriendAQuickMatchAndAPublicGame(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	b := newTab(t, s.Page)
	_, port, _ := net.SplitHostPort(s.Address)
	b.see("ssh -p " + port + " localhost")
	b.fill("name", "Tac")
	b.tap("Ultimate")
	b.tap("Play a friend")
	code := b.see(`#join-(\w+)`)[1]
	b.inspect("waiting")
	friend := rig.Open(t, s.Address, rig.Keyed("Tic"), "join "+code+" --json --name Tic")
	friend.Expect(`"game":"ultimate","status":"playing"`)
	b.see("turn")

	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.see("Ultimate v Tic")
	b.tap("Quick match")
	b.see("Looking for an opponent")
	stranger := rig.Open(t, s.Address, rig.Keyed("Toe"), "quick --json --name Toe")
	game := nextState(t, stranger, after(0))
	b.await("location.hash", "#join-"+game.Room)

	watcher := newTab(t, s.Page)
	watcher.see("Watch")
	watcher.inspect("front")
	watcher.tap("Watch")
	watcher.see("'s turn")
	if game.Turn == game.You {
		stranger.Type("b2\n")
	} else {
		b.tap("b2")
	}
	watcher.seeBoard("...", ".X.", "...")
	watcher.inspect("watch")
}

func TestWaitingEndsWithTheComputerOrByCancelling(t *testing.T) {
	t.Parallel()
	b := newTab(t, rig.Serve(t, rig.WithPage(t)).Page)
	b.tap("Play a friend")
	b.tap("Cancel")
	b.see("The invite is withdrawn")
	b.tap("Go to the front page")
	b.tap("Quick match")
	b.tap("Play the computer instead")
	b.see("Your turn")
	b.tap("Rules")
	b.see("Three in a row wins")
}

func TestMarkupIsShownAsText(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	const name, chat = "<img src=x><i>Tic", `<script>alert(1)</script><b id="x">&amp;`
	host := rig.Open(t, s.Address, rig.Keyed("Tic"), "new --json --name '"+name+"'")
	b := newTab(t, nextState(t, host, `"waiting"`).Link)
	b.see(name + " invites you")
	b.fill("name", `<u>"Tac"`+"\r")
	host.Expect(`"name":"<u>\\"Tac\\""`)
	host.Type("/say " + chat + "\n")
	b.see(name + ": " + regexp.QuoteMeta(chat))
	b.await(`document.body.querySelectorAll("img, i, u, script, #x").length`, "^0$")
}

func TestDocumentedProgramPlaysOverTheSocket(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	page, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	program := regexp.MustCompile("(?s)```js\n(.*?)```").FindSubmatch(page)[1]
	here := strings.NewReplacer("ws://localhost:8080/", "ws"+strings.TrimPrefix(s.Page, "http"), "console.log", "print")
	b := newTab(t, s.Page)
	b.await("window.ending ??= new Promise(print => {"+here.Replace(string(program))+"})", "wins|Draw")
}

func TestButtonThatConfirmsAMoveCanBeSeen(t *testing.T) {
	t.Parallel()
	_, b := invite(t, rig.Serve(t, rig.WithPage(t)).Address, "--game ultimate --first them")
	b.tap("e5")
	b.await(`getComputedStyle(document.querySelector(".confirm") ?? document.body).backgroundColor`, `^rgb\(0, 175, 127\)$`)
	b.inspect("aimed")
}

func TestChatBelowAPhonesScreenIsGlimpsed(t *testing.T) {
	t.Parallel()
	host, b := invite(t, rig.Serve(t, rig.WithPage(t)).Address, "--first me")
	b.eval(`window.glimpse = "", new MutationObserver(() => {
		const shown = document.querySelector(".glimpse");
		if (shown?.getBoundingClientRect().bottom <= innerHeight) glimpse = shown.textContent;
	}).observe(document.body, {subtree: true, childList: true})`)
	host.Type("/say hello\n/say ready?\n/say good luck\n")
	b.await("glimpse", "^Tic: good luck$")
}

func TestChallengeIsPutOnceAndSaysWhatTheGameIs(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t, rig.WithPage(t))
	_, b := invite(t, s.Address, "--first me")
	b.follow("")
	b.see("Your games")
	rig.Open(t, s.Address, rig.Keyed("Toe"), "challenge Tac --json --name Toe --game misere")
	b.tap("Challenge")
	b.see(`(?s)Toe challenges you\n.*` + engine.Misere.Summary())
	b.await(`document.querySelector(".news").textContent`, "^$")
	b.inspect("challenge")
}

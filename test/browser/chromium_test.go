// Package browser plays the page in a real Chromium, against servers on loopback. Without Chromium its tests are skipped.
package browser

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"tictacssh/test/rig"
)

var shots = flag.String("shots", "", "a folder for screenshots of every view, small and large, light and dark")

var stopChromium = func() {}

// chromium starts the one browser that all tests share. It can reach nothing but loopback, which it also knows as
// lan.test: unlike localhost, that name is no secure context, as a LAN's address is none.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		return nil, nil
	}
	// The library adds --no-sandbox for root, and for nobody else.
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.17"),
	)...)
	ctx, cancel := chromedp.NewContext(allocator)
	stopChromium = func() { cancel(); stop() }
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	slog.SetLogLoggerLevel(slog.LevelError)
	defer func() { stopChromium() }()
	m.Run()
}

// tab is a browser with cookies of its own. It starts as a small phone.
type tab struct {
	t   *testing.T
	ctx context.Context
}

type screen struct {
	name          string
	width, height int64
}

var phone, desktop = screen{"phone", 320, 640}, screen{"desktop", 1280, 800}

// newTab opens a link. A script's error or a breach of the content policy fails the test.
func newTab(t *testing.T, link string) tab {
	t.Helper()
	browser, err := chromium()
	if err != nil {
		t.Fatal(err)
	} else if browser == nil {
		t.Skip("skipped: chromium is not installed; .ci/run installs it")
	}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	console := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range console {
			if text := fmt.Sprint(message); err == nil && !strings.Contains(text, "WebSocket") {
				t.Errorf("the console says: %s", text)
			}
		}
	})
	t.Cleanup(func() { cancel(); listening.Wait() })
	b := tab{t, ctx}
	b.resize(phone, "dark")
	b.do(chromedp.Navigate(link))
	return b
}

func run[T any](b tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, rig.Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

func (b tab) eval(script string) string {
	b.t.Helper()
	return run(b, chromedp.Evaluate[string]("(async () => String(await ("+script+")))()", chromedp.EvalAwaitPromise))
}

func (b tab) resize(to screen, scheme string) {
	b.t.Helper()
	var options []chromedp.EmulateViewportOption
	if to == phone {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.do(chromedp.EmulateViewport(to.width, to.height, options...))
	media := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: media}); err != nil {
		b.t.Fatal(err)
	}
}

// await waits until a script's value matches a pattern, and returns the match with its groups.
func (b tab) await(script, pattern string) []string {
	b.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(rig.Patience); ; time.Sleep(15 * time.Millisecond) {
		value := b.eval(script)
		if match := wanted.FindStringSubmatch(value); match != nil {
			return match
		} else if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s to match %s; it is:\n%s\nThe page says:\n%s", script, pattern, value, b.eval("document.body.innerText"))
		}
	}
}

func (b tab) see(pattern string) []string {
	b.t.Helper()
	return b.await("document.body.innerText", pattern)
}

// tap puts a finger on the enabled control with a text, a label or a name, once nothing covers it.
// If the page moves in between, the stray click is swallowed and the tap is made again.
func (b tab) tap(name string) {
	b.t.Helper()
	for range 5 {
		at := b.await(fmt.Sprintf(`(name => {
			const control = [...document.querySelectorAll("a, button:enabled:not([aria-disabled=true]), label")]
				.find(e => e.name === name || e.ariaLabel === name || e.textContent.startsWith(name));
			control?.scrollIntoView({block: "center"});
			const box = control?.getBoundingClientRect(), at = box && [box.x + box.width / 2, box.y + box.height / 2];
			if (!at || !control.contains(document.elementFromPoint(...at))) return "no such control";
			window.hit = new Promise(tell => addEventListener("click", click => {
				const hit = control.contains(click.target);
				if (!hit) click.preventDefault(), click.stopPropagation();
				tell(hit);
			}, {capture: true, once: true}));
			return at;
		})(%q)`, name), `^[\d.]+,[\d.]+$`)
		var x, y float64
		_, _ = fmt.Sscanf(at[0], "%g,%g", &x, &y) // the pattern has vouched for them
		if b.do(chromedp.TapXY(x, y)); b.eval("hit") == "true" {
			return
		}
	}
	b.t.Fatalf("every tap on %s missed", name)
}

// fill replaces the text in a field.
func (b tab) fill(field, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(e => (e?.focus(), e?.select(), !!e))(document.querySelector("input[name=%s]"))`, field), "true")
	b.do(chromedp.KeyEvent(text))
}

// follow goes to another place on the same page.
func (b tab) follow(place string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("location.hash = %q", place))
}

var axe = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../../server/web/page/node_modules/axe-core/axe.min.js") })

// inspect checks a view on a dark phone and a light desktop: it is no wider than the screen, and axe-core finds nothing.
func (b tab) inspect(view string) {
	b.t.Helper()
	script, missing := axe()
	switch {
	case missing != nil && os.Getenv("NEED_AXE") != "":
		b.t.Fatal(missing)
	case missing != nil:
		b.t.Log("axe-core is not run; go generate ./server/web installs it")
	case b.eval("typeof axe") == "undefined":
		b.do(chromedp.Evaluate[chromedp.Void](string(script)))
	}
	for _, look := range []struct {
		screen
		scheme  string
		checked bool
	}{{desktop, "dark", false}, {desktop, "light", true}, {phone, "light", false}, {phone, "dark", true}} {
		if !look.checked && *shots == "" {
			continue
		}
		b.resize(look.screen, look.scheme)
		name := view + "-" + look.name + "-" + look.scheme
		b.await("document.documentElement.scrollWidth", fmt.Sprint("^", look.width-15, "$|^", look.width, "$")) // a desktop may have a scroll bar
		if *shots != "" {
			if err := os.WriteFile(filepath.Join(*shots, name+".png"), run(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
				b.t.Fatal(err)
			}
		}
		if missing == nil && look.checked {
			const violations = `axe.run({preload: false, resultTypes: ["violations"]}).then(found => found.violations.map(v => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary))`
			if found := b.eval(violations); found != "" {
				b.t.Errorf("axe-core, on %s: %s", name, found)
			}
		}
	}
}

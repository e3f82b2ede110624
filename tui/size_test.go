package tui

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tictacssh/engine"
	"tictacssh/lobby"
)

func (d *client) checkFits() {
	d.t.Helper()
	rows := strings.Split(d.frame().Content, "\n")
	if len(rows) != d.height {
		d.t.Fatalf("%d rows in a window of %dx%d", len(rows), d.width, d.height)
	}
	for _, row := range rows {
		if ansi.StringWidth(row) > d.width {
			d.t.Fatalf("a row is wider than a window of %dx%d: %q", d.width, d.height, row)
		}
	}
}

func TestEveryScreenFitsAnyWindow(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				for _, width := range []int{1, 2, 5, 13, 27, 40, 59, 60, 76, 80, 113, 200, 400} {
					for _, height := range []int{1, 2, 3, 4, 7, 12, 17, 24, 40, 60, 150} {
						d.resize(width, height)
						d.checkFits()
					}
				}
			})
		})
	}
}

func TestPlainestThemeHasNoColourAndOnlyASCII(t *testing.T) {
	colour := regexp.MustCompile(`[;\[][349]\d[;m]`)
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				if !colour.MatchString(d.frame().Content) {
					t.Fatal("no colour to begin with")
				}
				d.NoColor, d.ASCII = true, true
				d.applySettings()
				for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 60}} {
					d.resize(size[0], size[1])
					frame := strings.NewReplacer("山田太郎の長い名前だ", "", "🎉", "").Replace(d.frame().Content)
					if colour.MatchString(frame) || strings.ContainsFunc(frame, func(r rune) bool { return r > '~' }) {
						t.Fatalf("at %v:\n%q", size, frame)
					}
				}
			})
		})
	}
}

// Whatever two people press, click or paste, in whatever window, the frame fits and nothing panics.
func TestRandomInputIsSafe(t *testing.T) {
	keys := []rune("123456789hjkl←→↑↓\r\r\r \x1b\t\b:tdunwrivgcmsq?fbp2oyxea⇞⇟")
	for seed, g := range append(engine.Presets(), engine.Custom, engine.Swap2) {
		inLobby(t, func(t *testing.T, l *lobby.Lobby) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			first, second := pair(t, l, [2]string{"山田太郎の長い名前だ", "Tac"}, game(g))
			for range 800 {
				d := [2]*client{first, second}[random.IntN(2)]
				switch key := keys[random.IntN(len(keys))]; {
				case random.IntN(20) == 0:
					d.resize(1+random.IntN(130), 1+random.IntN(45))
				case random.IntN(10) == 0:
					d.step(tea.MouseClickMsg{X: random.IntN(d.width), Y: random.IntN(d.height), Button: tea.MouseLeft})
				case random.IntN(40) == 0:
					d.step(tea.PasteMsg{Content: "q\r\n\x1b[2J日本語 e\u0301 👩‍👩‍👧"})
				case !g.Variant().HasFields() && strings.ContainsRune("biv", key):
					// Searches on large boards watch the clock, which stands still here.
				default:
					d.Request.Variant = engine.Classic.Variant()
					d.keys(string(key))
				}
				d.checkFits()
			}
		})
	}
}

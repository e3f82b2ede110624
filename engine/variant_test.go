package engine

import (
	"slices"
	"strings"
	"testing"
)

// Each key is a stored form, or "" for a refusal.
var typedVariants = map[string][]string{
	"classic":  {"classic", "CLASSIC", " Classic\r\n"},
	"misere":   {"misere", "misère", "MISÈRE"},
	"4x3/3":    {"4x3/3", "4X3/3", " 4 x 3 / 3 ", "4×3/3", "4*3/3", "4x3/3\r\n"},
	"19x19/19": {"19x19/19", "19/19"},
	"7x7/4":    {"7x7/4", "7x7/ 4", "7x7/4 ", "7x7/04"},
	"": {
		"", "chess", "custom", "fillup", "4x4", "/3", "2x3/3", "3x20/3", "4x4/2", "4x4/5", "4x4/-3", "4x4x4/3",
		"4x4/", "4x4/0", "4x4/three", "4x4/3/3", "4x4/99999999999999999999", "\x1b[2J", "\x1b/\x1b",
	},
}

func TestParseVariant(t *testing.T) {
	for want, forms := range typedVariants {
		for _, typed := range forms {
			v, err := ParseVariant(typed)
			if v.String() != want || (want == "") != (CodeOf(err) == BadOption) {
				t.Errorf("%q gives %q, %v; want %q", typed, v, err, want)
			}
		}
	}
}

func TestParseCustomPicksALine(t *testing.T) {
	for size, want := range map[string]string{"3": "3x3/3", "4x4": "4x4/4", "9x3": "9x3/3", "5": "5x5/5", "19x19": "19x19/5"} {
		if v, err := ParseCustom(size, 0); err != nil || v.String() != want {
			t.Errorf("%q gives %q, %v; want %q", size, v, err, want)
		}
	}
}

func TestCatalogue(t *testing.T) {
	if want := []Game{Classic, Misere, Vanish, Ultimate, Gomoku, Swap2}; !slices.Equal(Presets(), want) {
		t.Errorf("presets %v, want %v", Presets(), want)
	}
	_, refusal := ParseGame("chess")
	for _, v := range variants() {
		if v.Game == FillUp { // never listed or stored
			continue
		}
		checkStoredForm(t, v)
		if v.Title() == "" || v.Game.Summary() == "" || len(v.Game.Rules()) == 0 {
			t.Errorf("%s lacks a title, a summary or rules", v)
		}
		if v.Game.Preset() != strings.Contains(refusal.Error(), string(v.Game)) {
			t.Errorf("%s: preset is %t, yet the choice is %q", v, v.Game.Preset(), refusal)
		}
	}
}

func checkStoredForm(t *testing.T, v Variant) {
	t.Helper()
	if again, err := ParseVariant(v.String()); again != v || err != nil {
		t.Fatalf("%#v reads back as %#v, %v", v, again, err)
	}
}

// checkParsed holds that a parser gives a playable variant or a proper refusal.
func checkParsed(t *testing.T, v Variant, err error) {
	t.Helper()
	if CodeOf(err) == BadOption {
		checkSentence(t, err)
		return
	}
	long := max(v.Width, v.Height)
	if err != nil || min(v.Width, v.Height, v.Line) < MinSide || long > MaxSide || v.Line > long {
		t.Fatalf("got %#v, %v", v, err)
	}
	checkStoredForm(t, v)
	mustPlay(t, v.Start(), v.Centre())
}

func FuzzParseVariant(f *testing.F) {
	for _, forms := range typedVariants {
		for _, typed := range forms {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		v, err := ParseVariant(typed)
		checkParsed(t, v, err)
	})
}

func FuzzParseCustom(f *testing.F) {
	f.Add("4x3", 0)
	f.Add(" 19 X 19 ", 19)
	f.Add("999", -1)
	f.Fuzz(func(t *testing.T, size string, line int) {
		v, err := ParseCustom(size, line)
		checkParsed(t, v, err)
		if err == nil && line != 0 && v.Line != line {
			t.Fatalf("asked for a line of %d, got %s", line, v)
		}
	})
}

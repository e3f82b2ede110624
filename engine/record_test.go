package engine

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
)

func listed(tree *Tree) string { return strings.Join(tree.Variant.CellNames(tree.Moves()), " ") }

func treeOf(t *testing.T, v Variant, list string) *Tree {
	t.Helper()
	tree := NewTree(v)
	if err := tree.PlayList(list); err != nil {
		t.Fatalf("%q: %v", list, err)
	}
	return tree
}

func TestPastedMoves(t *testing.T) {
	for _, list := range []string{
		"h8 i9 j10", "h8i9j10", "H8, I9, J10.", "1. h8 i9 2. j10", "1.h8 2.i9 3.j10", "1) h8\r\n2) i9\r\n3) j10\r\n", "1 h8\t2 i9\t3 j10", "h8-i9-j10",
		"1. h8 1... i9 2. j10 1-0", "h8! i9?? j10", "1 X h8   2 O i9?\n3 X j10", "\ufeffｈ８\u00a0ｉ９　ｊ１０", `["h8","i9","j10"]`, "#1 h8 #2 i9 #3 j10",
	} {
		if got := listed(treeOf(t, Gomoku.Variant(), list)); got != "h8 i9 j10" {
			t.Errorf("%q gave %s", list, got)
		}
	}
	if got := listed(treeOf(t, Classic.Variant(), "5 1 9")); got != "b2 a1 c3" {
		t.Errorf("fields gave %s", got)
	}
	if got := listed(treeOf(t, Swap2.Variant(), "h8i9j10adda1a2swapo15")); got != "h8 i9 j10 add a1 a2 swap o15" {
		t.Errorf("swap2 gave %s", got)
	}
}

func TestABadListIsRefusedByNumberAndChangesNothing(t *testing.T) {
	for list, want := range map[string]string{
		"i9 h8": "Move 3: h8 is already taken.", "i9 p1": "Move 3: That is not on the board", "i9 oops j10": `Move 3: "oops" is not a move`,
		"2. i9 4. j10": "Move 3: the list numbers it 4", "i9 swap": `Move 3: "swap" is not a move`, "a1 i8 a2 j8 a3 k8 a4 l8 a5": "Move 10: The game is over",
	} {
		tree := treeOf(t, Gomoku.Variant(), "h8")
		if err := tree.PlayList(list); err == nil || !strings.HasPrefix(err.Error(), want) || len(tree.Line()) != 1 {
			t.Errorf("%q: %v, leaving %v", list, err, tree.Line())
		}
	}
}

func TestATreeKeepsVariations(t *testing.T) {
	tree := treeOf(t, Classic.Variant(), "b2 a1 c3")
	expect := func(want string) {
		t.Helper()
		if got := listed(tree); got != want {
			t.Fatalf("at %q, want %q", got, want)
		}
	}
	tree.Seek(1)
	_ = tree.PlayList("b1 a1")
	tree.Seek(0)
	tree.Seek(9)
	expect("b2 b1 a1")
	tree.Switch()
	expect("b2 a1")
	if text, _ := tree.SGF(SGFInfo{}); text != "(;FF[4]GM[4]CA[UTF-8]SZ[3];B[bb](;W[aa];B[cc])(;W[ba];B[aa]))" {
		t.Error(text)
	}
	tree.Delete()
	tree.Seek(9)
	if expect("b2 b1 a1"); tree.Switch() || tree.moves != 3 {
		t.Errorf("%d moves are left", tree.moves)
	}
}

func TestSGFIsWrittenAsSpecified(t *testing.T) {
	text, _ := treeOf(t, Gomoku.Variant(), "h8 c12").SGF(SGFInfo{[2]string{`T]c`, `Ta\`}, "B+"})
	if text != `(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[T\]c]PW[Ta\\]RE[B+];B[hh];W[cl])` {
		t.Error(text)
	}
	if _, err := NewTree(Ultimate.Variant()).SGF(SGFInfo{}); CodeOf(err) != BadOption {
		t.Errorf("Ultimate: %v", err)
	}
	for v, list := range map[Variant]string{
		Swap2.Variant(): "h8 i9 j10 add a1 a2 swap o15", Misere.Variant(): "b2", Classic.Variant(): "", {Custom, 7, 6, 4}: "g6 a1", {Custom, 15, 15, 5}: "a1", {Custom, 19, 19, 5}: "s19",
	} {
		text, _ := treeOf(t, v, list).SGF(SGFInfo{})
		if back, err := ReadSGF(strings.NewReader(text), Variant{}); err != nil || back.Variant != v || listed(back) != list {
			t.Errorf("%s came back as %+v (%v)", text, back, err)
		}
	}
}

var wildSGF = []string{
	"(;FF[4]GM[4]SZ[15];B[hh];W[ii];B[jh])",
	"\ufeff(\r\n;GM[4] FF[4]\r\nSZ[15]AP[Some:1.0]XX[a][b]\r\n;B[hh]BL[30.5]C[a (comment); with \\] and\\\nB[aa\\]]\r\n;W [ii]\r\n;B[jh]LB[aa:1])\r\n",
	"From: a friend (by mail)\n\n(;SZ[15];B[hh](;W[ii](;B[jh])(;B[aa]))(;W[bb]))(;SZ[9];B[aa])",
	"(;GaMe[4]SiZe[15];Black[hh];White[ii];Black[jh];White[])",
	"(;GM[4]RU[Renju]AB[hh][jh]AW[ii]PL[W])",
	"(;GM[4]SZ[15:15]B[HH];w[ii];C[no move];B[jh];W[resign])",
	"(;GM[4]CA[ISO-8859-1]PB[J\xfcrgen];B[hh];W[ii];B[jh])",
	"(;GM[4]CA[Shift_JIS]PB[\x95\x5c]PW[\xb1];B[hh];W[ii];B[jh])",
	"\xff\xfe" + strings.Join(strings.Split("(;B[hh];W[ii];B[jh])", ""), "\x00") + "\x00",
}

func TestSGFAsOtherProgramsSaveIt(t *testing.T) {
	for _, text := range wildSGF {
		tree, err := ReadSGF(iotest.OneByteReader(strings.NewReader(text)), Variant{})
		if err != nil || tree.Variant != Gomoku.Variant() || listed(tree) != "h8 i9 j8" {
			t.Errorf("%q: %+v (%v)", text, tree, err)
		}
	}
}

func TestBadSGFIsRefused(t *testing.T) {
	var wide strings.Builder
	for i := range MaxTreeMoves {
		fmt.Fprintf(&wide, "(;B[%ca];W[%c%c])", 'a'+i%15, 'a'+i/15%15, 'b'+i/225)
	}
	for text, want := range map[string]string{
		"":                               "no SGF record",
		"h8 i9":                          "no SGF record",
		"(;B[hh];W[ii]":                  "cut short",
		"(;B[hh]C[open)":                 "cut short",
		"(;B[hh];W[ii];B[hh])":           "Move 3: h8 is already taken",
		"(;B[hh](;W[ii])(;W[aa];B[aa]))": "Move 3: a1 is already taken",
		"(;B[hh];W[pp])":                 "Move 2: That is not on the board",
		"(;B[hh];W[];B[ii])":             "Move 2: The record has Black play out of turn",
		"(;AB[aa:cc])":                   "Move 2: The record has Black play out of turn",
		"(;B[h8])":                       `Move 1: "h8" is not a point`,
		"(;B[hh];AE[hh])":                "Move 2: The record takes stones off",
		"(;B[hh];W)":                     "no value",
		"(;B[hh]])":                      "stray",
		"(;GM[1]SZ[19];B[hh])":           "GM[1]",
		"(;SZ[25])":                      "sides run from 3 to 19",
		"(;SZ[3]RU[vanish])":             "games of lines",
		"(;" + wide.String() + ")":       "at most 2000 moves",
		"(;C[" + strings.Repeat("x", MaxSGFBytes) + "])":                         "at most 256 KB",
		strings.Repeat("(;", MaxSGFDepth+1) + strings.Repeat(")", MaxSGFDepth+1): "at most 400 deep",
	} {
		if _, err := ReadSGF(strings.NewReader(text), Variant{}); CodeOf(err) == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %s", text, err, want)
		}
	}
}

func FuzzReadSGF(f *testing.F) {
	for _, text := range append(wildSGF, "(;RU[swap2];B[aa];W[bb];B[cc](;SW[swap];W[dd])(;SW[add]))", "(;SZ[7:6]RU[4 in a row]AB[aa:ba]AW[cc])") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := ReadSGF(strings.NewReader(text), Variant{})
		if err != nil {
			if CodeOf(err) == "" {
				t.Fatalf("a fault: %v", err)
			}
			return
		}
		if _, err := tree.Variant.Replay(tree.Moves()); err != nil || tree.moves != tree.path[0].size()-1 {
			t.Fatalf("%d moves (%v)", tree.moves, err)
		}
		written, _ := tree.SGF(SGFInfo{Names: [2]string{text[:min(len(text), 99)]}})
		back, err := ReadSGF(strings.NewReader(written), Variant{})
		if err != nil {
			t.Fatalf("%s: %v", written, err)
		}
		if again, _ := back.SGF(SGFInfo{Names: [2]string{text[:min(len(text), 99)]}}); again != written {
			t.Fatalf("%s became %s", written, again)
		}
	})
}

func FuzzPlayList(f *testing.F) {
	f.Add("1. h8 i9 2. j10 swap 1-0")
	f.Fuzz(func(t *testing.T, text string) {
		tree := NewTree(Swap2.Variant())
		if err := tree.PlayList(text); err != nil && (CodeOf(err) == "" || tree.moves > 0) {
			t.Fatalf("%v, leaving %d moves", err, tree.moves)
		}
		if again := treeOf(t, tree.Variant, listed(tree)); listed(again) != listed(tree) {
			t.Fatalf("%s became %s", listed(tree), listed(again))
		}
	})
}

func TestResemblance(t *testing.T) {
	gomoku, classic := Gomoku.Variant(), Classic.Variant()
	const game, long = "h8 i9 j8 g7 k9", "h8 i9 j8 g7 k9 f6 e5 i8 i7 j6 l10 m11"
	for name, c := range map[string]struct {
		v       Variant
		studied string
		in      Variant
		game    string
		want    bool
	}{
		"itself":             {gomoku, game, gomoku, game, true},
		"in another order":   {gomoku, "k9 g7 h8 i9 j8", gomoku, game, true},
		"mirrored":           {gomoku, "h8 g9 f8 i7 e9", gomoku, game, true},
		"turned":             {gomoku, "h8 g9 h10 i7 g11", gomoku, game, true},
		"shifted":            {gomoku, "h9 i10 j9 g8 k10", gomoku, game, true},
		"recoloured":         {gomoku, "a1 h8 i9 j8 g7 k9", gomoku, game, true},
		"a move on":          {gomoku, game + " a1", gomoku, game, true},
		"a move back":        {gomoku, "h8 i9 j8 g7", gomoku, game, true},
		"with a stone moved": {gomoku, strings.Replace(long, "e5", "a1", 1), gomoku, long, true},
		"as another game":    {Swap2.Variant(), game, gomoku, game, true},
		"on a larger board":  {Variant{Custom, 19, 19, 5}, game, gomoku, game, true},
		"classic as custom":  {Variant{Custom, 3, 3, 3}, "c3 b2", classic, "a1 b2", true},
		"Ultimate, mirrored": {Ultimate.Variant(), "e5 f4", Ultimate.Variant(), "e5 d4", true},
		"any vanish":         {Vanish.Variant(), "b1", Vanish.Variant(), "b2 a1", true},
		"another game":       {gomoku, "h8 h9 i9 g7 j10", gomoku, game, false},
		"the empty board":    {gomoku, "", gomoku, game, false},
		"another opening":    {classic, "b1", classic, "a1 b2", false},
		"other rules":        {Misere.Variant(), "a1 b2", classic, "a1 b2", false},
	} {
		if got := Resembles(treeOf(t, c.v, c.studied).Position(), treeOf(t, c.in, c.game).Position()); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

package engine

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var (
	pairsFromZero = Notation{Pairs: true}
	fieldsOnly    = Notation{Fields: true}
)

// Each want is a cell, or the code of a refusal.
var typedMoves = []struct {
	notation Notation
	game     Game
	want     string
	typed    []string
}{
	{Standard, Classic, "c2", []string{
		"c2", "C2", " c2 ", "c 2", "c,2", "c, 2", "c02", "c2\r\n", "\ufeffc2", "\ufeff c2", `"c2"`, "'c2'", "(c2)", "[ C2 ]",
		"2 3", "2,3", "2, 3", "2 , 3", "2;3", "2\t3", "2   3", "2\u00a03", "(2, 3)", "( 2 3 )", "[2,3]", "{2,3}", "02 03",
		"[2][3]", "(2),(3)", "(2) (3)", `"2","3"`, `"2", "3"`, "2,3,", "c2;", "(2, 3),",
		"6", " 6\r", "[6]", "06", "６", "Ｃ２", "（２，３）", "２\u3000３",
	}},
	{Standard, Classic, string(OffBoard), []string{
		"d1", "a4", "a0", "z9", "0 0", "4 2", "2 4", "-1 2", "2,-1", "0", "10", "23", "-5",
		"65537", "a65537", "99999999999999999999", "a99999999999999999999", "1 -99999999999999999999",
	}},
	{Standard, Classic, string(BadMove), []string{
		"", " ", "()", "b", "bb2", "2b", "b2 c3", "1 2 3", "2,,3", "2.3", "2-3", ",3", "2,", "é2", "b2\x00", "\x1b[A", "\xff",
		strings.Repeat("x", 4096),
	}},
	{Standard, Gomoku, "o15", []string{"o15", "O 15", "15 15", "15,15"}},
	{Standard, Gomoku, "b11", []string{"b11", "11 2"}},
	{Standard, Gomoku, string(OffBoard), []string{"p1", "a16", "16 1"}},
	{Standard, Gomoku, string(BadMove), []string{"5", "88"}},
	{Standard, Ultimate, "i1", []string{"i1", "1 9"}},
	{pairsFromZero, FillUp, "a3", []string{"2,0", "2 0", "(2, 0)"}},
	{pairsFromZero, FillUp, string(OffBoard), []string{"3,0", "0,3", "-1,0"}},
	{pairsFromZero, FillUp, string(BadMove), []string{"a1", "5"}},
	{fieldsOnly, Classic, "c3", []string{"9"}},
	{fieldsOnly, Classic, string(BadMove), []string{"a1", "1 1"}},
}

func TestParseMovesAsTyped(t *testing.T) {
	for _, c := range typedMoves {
		v := c.game.Variant()
		for _, typed := range c.typed {
			move, err := c.notation.Parse(v, typed)
			got := string(CodeOf(err))
			if err == nil {
				got = v.CellName(move)
			}
			if got != c.want {
				t.Errorf("%s, %+v: %.30q gives %s, want %s", c.game, c.notation, typed, got, c.want)
			}
		}
	}
}

func TestEverySquareReadsBack(t *testing.T) {
	for _, v := range variants() {
		for square := range Move(v.Squares()) {
			column, row := v.Place(square)
			forms := []string{v.CellName(square), fmt.Sprint(row+1, column+1)}
			if v.HasFields() {
				forms = append(forms, strconv.Itoa(int(square)+1))
			}
			for _, form := range forms {
				if got, err := Standard.Parse(v, form); got != square || err != nil {
					t.Errorf("%s: %q gives %d, %v; want %d", v, form, got, err, square)
				}
			}
		}
	}
}

func TestBadMoveSaysWhatToType(t *testing.T) {
	for _, c := range []struct {
		notation Notation
		game     Game
		want     string
	}{
		{Standard, Classic, "a cell such as b2, or a row and a column such as 2 3, or a field from 1 to 9"},
		{Standard, Gomoku, "a cell such as h8, or a row and a column such as 2 3"},
		{pairsFromZero, FillUp, "a row and a column such as 1 2"},
	} {
		_, err := c.notation.Parse(c.game.Variant(), " hello ")
		if want := `"hello" is not a move. Type ` + c.want + "."; err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// checkSentence holds that a refusal is short and safe on a terminal, whatever was typed.
func checkSentence(t *testing.T, err error) {
	t.Helper()
	text := err.Error()
	if len(text) > 400 || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		t.Fatalf("unsafe refusal %q", text)
	}
}

func FuzzParseMove(f *testing.F) {
	for _, c := range typedMoves {
		for _, typed := range c.typed {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, v := range []Variant{Classic.Variant(), {Custom, MaxSide, 4, 4}} {
			for _, n := range []Notation{Standard, pairsFromZero, fieldsOnly} {
				move, err := n.Parse(v, typed)
				switch code := CodeOf(err); {
				case code == BadMove || code == OffBoard:
					checkSentence(t, err)
				case err != nil || move < 0 || int(move) >= v.Squares():
					t.Fatalf("%s: move %d, error %v", v, move, err)
				}
				if again, other := n.Parse(v, "\ufeff ("+typed+")\r\n"); again != move || CodeOf(other) != CodeOf(err) {
					t.Fatalf("%s: bare it gives %d, %v; wrapped, %d, %v", v, move, err, again, other)
				}
			}
		}
	})
}

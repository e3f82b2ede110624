package protocol

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"
)

// quick ends each search by its count of positions, as its clock stands still.
var quick = Options{Think: time.Second, Nodes: 50, Now: func() time.Duration { return 0 }}

const (
	// sixInARow wins for the computer at 7,7 unless only five count.
	sixInARow = "BOARD\n4,7,1\n5,7,1\n6,7,1\n8,7,1\n9,7,1\n0,0,2\n0,1,2\n0,2,2\n0,3,2\nDONE\n"
	move      = `\d+,\d+\n`
	refusal   = `ERROR .+\n`
)

// gomocupSessions maps inputs to patterns for their outputs.
var gomocupSessions = map[string]string{
	"START 15\nBEGIN\nTURN 0,0\nEND\nABOUT\n":                              "OK\n" + move + move,
	"start 15\rinfo timeout_turn 0\r\n\r\nbegin":                           "OK\n" + move,
	"ABOUT\nINFO folder C:\\x\nINFO rule\nYXSTOP\n":                        `name="tictacssh"\nUNKNOWN .+\n`,
	"START 15\n" + sixInARow:                                               "OK\n7,7\n",
	"START 15\nINFO rule 1\n" + sixInARow:                                  "OK\n0,4\n",
	"START 15\nINFO rule 4\nBEGIN\n":                                       "OK\n" + refusal,
	"START 4\nSTART 21\nSTART\nBEGIN\nRESTART\n":                           "(" + refusal + "){5}",
	"TURN 0,0\nTAKEBACK 0,0\nBOARD\n0,0,1\nDONE\n":                         "(" + refusal + "){3}",
	"START 20\nBOARD\n19,15,1\n19,16,1\n19,17,1\n19,18,1\n19,14,2\nDONE\n": "OK\n19,19\n",
	"RECTSTART 19,5\nTURN 4,18\nTURN 18,4\n":                               "OK\n" + refusal + move,
	"START 15\nTURN 0,0\nTURN 0,0\nTURN -1,0\n":                            "OK\n" + move + refusal + refusal,
	"START 15\nTURN 0,0\nTAKEBACK 0,0\nTURN 0,0\n":                         "(OK\n" + move + "){2}",
	"START 15\nTURN 0,0\nRESTART\nTURN 0,0\n":                              "(OK\n" + move + "){2}",
	"START 15\nBOARD\n1,1,3\n2,2,1\nDONE\nRESTART\n":                       "OK\n" + refusal + "OK\n",
	"START 15\nBOARD\n1,1,1\n1,1,2\nDONE\nBOARD\n1,1":                      "OK\n" + refusal + refusal,
	"START 5\n" + strings.Repeat("BEGIN\n", 26):                            "OK\n(" + move + "){25}" + refusal,
}

func TestGomocup(t *testing.T) {
	for input, want := range gomocupSessions {
		var output strings.Builder
		if err := Gomocup(strings.NewReader(input), &output, quick); err != nil || !regexp.MustCompile("^"+want+"$").MatchString(output.String()) {
			t.Errorf("%q gave %q (%v), want %q", input, output.String(), err, want)
		}
	}
}

func TestGomocupKeepsToItsTime(t *testing.T) {
	for settings, most := range map[string]time.Duration{
		"": 20 * time.Millisecond, "INFO timeout_turn 9\n": 9 * time.Millisecond, "INFO timeout_match 0\n": 20 * time.Millisecond,
		"INFO timeout_match 9000\nINFO time_left 60\n": 4 * time.Millisecond,
	} {
		var now time.Duration
		const tick = time.Millisecond // between readings of the clock
		o := Options{Think: 20 * time.Millisecond, Now: func() time.Duration { now += tick; return now }}
		err := Gomocup(strings.NewReader("START 15\n"+settings+"TURN 7,7\n"), io.Discard, o)
		if took := now - tick; err != nil || took > most || took < most/2 {
			t.Errorf("%q: took %v (%v), want up to %v", settings, took, err, most)
		}
	}
}

// codinGameSessions maps inputs to patterns for their outputs, which end in ! if an error follows.
var codinGameSessions = map[string]string{
	"":                                     "",
	"-1 -1\n2\n0 0\n4 4\n":                 `\d \d\n`,
	"-1 -1\n1\n0 1\n0 3\n1\n1 2\n":         "0 1\n1 2\n",
	"0 1\r\n2\r\n0 3\r\n0 4\r\n":           "[0-2] [3-5]\n",
	"-1 -1\n1\n0 1\n8 8\n1\n1 2\n":         "0 1\n!",
	"0 1\n1\n8 8\n":                        "!",
	"9 0\n":                                "!",
	"0 0\n0\n":                             "!",
	"0 0\n2\n1 1\n":                        "!",
	"0 0\n1\nx\n":                          "!",
	strings.Repeat("0", 1<<17) + " 0\n1\n": "!",
}

func TestCodinGame(t *testing.T) {
	for input, want := range codinGameSessions {
		var output strings.Builder
		if err := CodinGame(strings.NewReader(input), &output, quick); err != nil {
			output.WriteString("!")
		}
		if !regexp.MustCompile("^" + want + "$").MatchString(output.String()) {
			t.Errorf("%.50q gave %q, want %q", input, output.String(), want)
		}
	}
}

// fuzz checks that a session ends on any input, and says nothing but what its protocol allows.
func fuzz(f *testing.F, session func(io.Reader, io.Writer, Options) error, seeds map[string]string, answer string) {
	for input := range seeds {
		f.Add(input[:min(len(input), 1000)])
	}
	allowed := regexp.MustCompile("^(" + answer + ")*$")
	f.Fuzz(func(t *testing.T, input string) {
		var output strings.Builder
		if err := session(strings.NewReader(input), &output, quick); !allowed.MatchString(output.String()) {
			t.Errorf("said %q (%v)", output.String(), err)
		}
	})
}

func FuzzGomocup(f *testing.F) {
	fuzz(f, Gomocup, gomocupSessions, move+"|"+refusal+`|OK\n|UNKNOWN .+\n|name=.+\n`)
}

func FuzzCodinGame(f *testing.F) { fuzz(f, CodinGame, codinGameSessions, `[0-8] [0-8]\n`) }

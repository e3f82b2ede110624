package test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tictacssh/test/rig"
)

// jsonLine is what a bot reads of any object.
type jsonLine struct {
	Type, Room, ID, Game, Status, Reason, Code, Message, Resume string
	You, Turn, Winner                                           *int
	Moves, Legal                                                []string
	Paused, Rated                                               bool
	Players                                                     []struct {
		Name      string
		Connected bool
		Rating    int
		Change    int `json:"rating_change"`
	}
}

// jsonLines decodes output that must be one object a line, and nothing else. It leaves out events, as a bot may.
func jsonLines[T any](t testing.TB, output string) []T {
	t.Helper()
	var objects []T
	for line := range strings.Lines(output) {
		var object T
		if err := json.Unmarshal([]byte(line), &object); err != nil || line[0] != '{' || !strings.HasSuffix(line, "\n") {
			t.Fatalf("%q is not a line of JSON: %v", line, err)
		}
		if !strings.HasPrefix(line, `{"type":"event"`) {
			objects = append(objects, object)
		}
	}
	return objects
}

// nextJSON waits for the next line that matches a pattern.
func nextJSON(t testing.TB, s *rig.Session, pattern string) jsonLine {
	t.Helper()
	return jsonLines[jsonLine](t, s.Expect(`(?m)^\{.*(?:` + pattern + `).*\n`)[0])[0]
}

// printedBy runs a command that must succeed.
func printedBy(t testing.TB, address string, login rig.Login, command, input string) string {
	t.Helper()
	stdout, stderr, status := rig.Run(t, address, login, command, input)
	if status != 0 || stderr != "" {
		t.Fatalf("%q ended with %d: %s\n%s", command, status, stderr, stdout)
	}
	return stdout
}

// mustPrint fails unless each pattern matches, one after another.
func mustPrint(t testing.TB, output string, patterns ...string) {
	t.Helper()
	rest := output
	for _, pattern := range patterns {
		found := regexp.MustCompile(pattern).FindStringIndex(rest)
		if found == nil {
			t.Fatalf("no %q where expected in:\n%s", pattern, output)
		}
		rest = rest[found[1]:]
	}
}

func TestJSONHasThePromisedFields(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	tic := rig.Open(t, s.Address, rig.Keyed("tic"), "new --json --first me --name Tic")
	code := tic.Expect(`^\{"type":"state","room":"(\w+)","id":null,"game":"classic","status":"waiting","you":0,"turn":null,` +
		`"players":\[\{"name":"Tic","mark":"\w?","connected":true\}\],"moves":\[\],"legal":\[\],"winner":null,"reason":null,.*"invite":"ssh `)[1]
	tac := rig.Open(t, s.Address, rig.Login{}, "join "+code+" --json --name Tac")
	id := nextJSON(t, tic, `"playing"`).ID
	tic.Type("b2\n/say good luck\n")
	tac.Expect(regexp.QuoteMeta(`{"type":"state","room":"` + code + `","id":"` + id + `","game":"classic","status":"playing","you":1,"turn":1,` +
		`"players":[{"name":"Tic","mark":"X","connected":true},{"name":"Tac","mark":"O","connected":true}],` +
		`"moves":["b2"],"legal":["a1","b1","c1","a2","c2","a3","b3","c3"],"winner":null,"reason":null,`))
	tac.Expect(`"resume":"ssh -p \d+ resume-\w+@localhost"\}\n\{"type":"chat","from":"Tic","text":"good luck"\}\n`)
	tac.Type("b2\n")
	tac.Expect(`^\{"type":"error","code":"occupied","message":"b2 is already taken\."\}\n`)
	if strings.Contains(tic.Stdout(), "resume") {
		t.Errorf("a guest's token reached their opponent:\n%s", tic.Stdout())
	}
}

func TestJSONAnswersEachLineWithOneObject(t *testing.T) {
	t.Parallel()
	steps := [][2]string{
		{"", "playing "}, {"b2", "playing b2"}, {"B2", "occupied"}, {"d4", "off_board"}, {"what\x1b[2J\xff", "bad_move"},
		{"/nope", "unknown_command"}, {strings.Repeat("x", 5000), "too_long"}, {"/rematch", "not_now"}, {"/help", "notice"},
		{"/say hi", "chat"}, {"(1, 1)", "playing b2a1"}, {"/board", "playing b2a1"}, {"/undo", "playing b2"}, {"3", "playing b2c1"},
		{"/resign", "over b2c1"}, {"a1", "game_over"}, {"/review", "notice"}, {"/rematch", "playing "},
	}
	var input string
	var want []string
	for _, step := range steps {
		input, want = input+step[0]+"\n", append(want, step[1])
	}
	s := rig.Serve(t)
	for _, login := range []rig.Login{{}, rig.Keyed("tic").Screen()} {
		var got []string
		for _, line := range jsonLines[jsonLine](t, printedBy(t, s.Address, login, "local --json", input)) {
			got = append(got, map[string]string{
				"state": line.Status + " " + strings.Join(line.Moves, ""), "error": line.Code, "notice": "notice", "chat": "chat",
			}[line.Type])
		}
		if !slices.Equal(got, want) {
			t.Errorf("with the terminal %q got\n%q, want\n%q", login.Term, got, want)
		}
	}
}

func TestJSONRefusedCommands(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	duel(t, s.Address, [2]medium{onJSON, onJSON}, "")
	contest(t, s.Address, "Ann", onJSON, "room ours").roomCode()
	contest(t, s.Address, "Bob", onJSON, "room ours").onMove()
	for command, code := range map[string]string{
		"join AAAAAAAA": "unknown_code", "jion": "unknown_command", "new --game chess": "bad_option", "room ours": "room_full",
		"new --name ann": "name_taken", "new --name Server": "bad_name", "history": "needs_key", "admin who": "forbidden",
	} {
		stdout, stderr, status := rig.Run(t, s.Address, rig.Login{}, command+" --json", "")
		lines := jsonLines[jsonLine](t, stdout)
		if len(lines) != 1 || lines[0].Code != code || stderr != lines[0].Message+"\n" || status == 0 {
			t.Errorf("%s: want %s, got status %d, %q and %q", command, code, status, stdout, stderr)
		}
	}
}

func TestJSONListsOnlyPublicRooms(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	contest(t, s.Address, "Ann", onJSON, "new").roomCode()
	code := contest(t, s.Address, "Bob", onJSON, "new --public --game gomoku").roomCode()
	mustPrint(t, printedBy(t, s.Address, rig.Login{}, "rooms --json", ""), `^\{"type":"room","room":"`+code+`","game":"gomoku","status":"waiting",`+
		`"players":\[\{"name":"Bob","mark":"","connected":true\}\],"width":15,"height":15,"line":5,"clock":"none","rated":false,"spectators":0\}\n$`)
}

func TestJSONSendsAStateForEachChangeButNoneForASpectator(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, code := duel(t, s.Address, [2]medium{onJSON, onJSON}, "")
	// The screen tells when the count of spectators has gone out.
	contest(t, s.Address, "Cat", onScreen, "watch "+code).See("1 watching")
	printedBy(t, s.Address, rig.Keyed("Bob"), "name Rob", "")
	bob.Drop()
	nextJSON(t, ann.Session, `"connected":false`)
	var got []string
	for _, line := range jsonLines[jsonLine](t, ann.Stdout()) {
		last := line.Players[len(line.Players)-1]
		got = append(got, fmt.Sprint(line.Status, " ", last.Name, " ", last.Connected))
	}
	if want := []string{"waiting Ann true", "playing Bob true", "playing Rob true", "playing Rob false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONCarriesEvents(t *testing.T) {
	t.Parallel()
	s := rig.Serve(t)
	ann, bob, code := duel(t, s.Address, [2]medium{onJSON, onJSON}, "")
	alternate(ann, bob, "1 2")
	bob.does("draw")
	ann.Expect(`\{"type":"event","kind":"offered","room":"` + code + `","text":"Bob offers a draw.","name":"Bob","detail":"draw"\}`)
	bob.Drop()
	ann.Expect(`"kind":"left"`)
	contest(t, s.Address, "Bob", onJSON, "resume")
	ann.Expect(`"kind":"back"`)
}

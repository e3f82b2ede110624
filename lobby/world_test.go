package lobby

import (
	"cmp"
	"context"
	"database/sql"
	"log/slog"
	"net/netip"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/room"
	"tictacssh/lobby/store"
	"tictacssh/lobby/wording"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

const firstWins = "a1 a2 b1 b2 c1"

var home = netip.MustParseAddr("192.0.2.1")

// world is a lobby on a real database, in a bubble with its own clock.
type world struct {
	*testing.T
	*Lobby
	dir    string
	limits Limits
}

func inWorld(t *testing.T, test func(w *world)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, dir: t.TempDir(), limits: Limits{Rooms: 1000, PerAddress: true}}
		w.boot()
		defer w.halt()
		test(w)
	})
}

func (w *world) boot() { w.Lobby = must(New(must(store.Open(w.dir)), w.limits)) }

func (w *world) halt() {
	w.Close()
	for _, v := range w.everyone() {
		v.Depart()
	}
	check(w.services.Store.Close())
}

func (w *world) restart(down time.Duration) {
	w.halt()
	time.Sleep(down)
	w.boot()
}

// wait lets time pass, and whatever it sets off come to rest.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// sql changes the database from a second connection.
func (w *world) sql(query string) {
	db := must(sql.Open("sqlite", filepath.Join(w.dir, store.File)+"?_busy_timeout=5000"))
	defer db.Close()
	must(db.Exec(query))
}

func (w *world) breakWrites() {
	w.sql(`CREATE TRIGGER fault BEFORE INSERT ON rooms BEGIN SELECT raise(ABORT, 'fault'); END`)
}

func (w *world) mendWrites() { w.sql(`DROP TRIGGER fault`) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func (w *world) equal(what string, got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func (w *world) refused(err error, want engine.Code) {
	w.Helper()
	if engine.CodeOf(err) != want {
		w.Errorf("got %v, want a refusal of kind %s", err, want)
	}
}

// client is a visitor with their connection, and all that they have been shown.
type client struct {
	*Visitor
	w      *world
	silent atomic.Bool
	hungUp atomic.Bool
	lag    time.Duration
	shown  room.View
	news   []room.Event
}

func (c *client) Answers(ctx context.Context) bool {
	if c.silent.Load() {
		<-ctx.Done()
	}
	return !c.silent.Load()
}

func (c *client) Lag() time.Duration { return c.lag }

func (c *client) HangUp(error) { c.hungUp.Store(true) }

func (w *world) arrive(caller account.Caller) (c *client, err error) {
	c = &client{w: w}
	caller.Address = cmp.Or(caller.Address, home)
	c.Visitor, err = w.Arrive(w.Context(), caller, c)
	return c, err
}

func holding(credentials ...account.Credential) account.Caller {
	return account.Caller{Credentials: credentials}
}

func key(name string) account.Caller { return holding(account.Key("SHA256:" + name)) }

func nicknamed(nickname string) account.Caller {
	caller := key("new")
	caller.Nickname = nickname
	return caller
}

func (c *client) history(page int) (archive.Page[archive.Record], error) {
	return c.w.Archive.History(c.Profile().ID, page)
}

func (c *client) ratings() ([]archive.Rating, error) { return c.w.Archive.Ratings(c.Profile().ID) }

// player connects with the key that goes with a name, and takes the name on the first visit.
func (w *world) player(name string) *client {
	c := must(w.arrive(key(name)))
	if !c.Profile().Stored() {
		check(c.Keep(new(name), nil))
	}
	return c
}

func (w *world) guest(name string) *client {
	c := must(w.arrive(account.Caller{}))
	check(c.Keep(new(name), nil))
	return c
}

func (c *client) token() string { return c.Credential().Value }

func (c *client) view() room.View {
	for _, update := range must(c.Updates()) {
		if !update.Aside {
			c.shown = update.View
		}
		c.news = append(c.news, update.Events...)
	}
	return c.shown
}

// place says where the client is.
func (c *client) place() string {
	switch view := c.view(); {
	case view.Scene == nil:
		return "menu"
	case !view.Seated:
		return "watching"
	case view.Waiting():
		return "waiting"
	case view.Over():
		return "over"
	}
	return "playing"
}

func (w *world) places(want string, clients ...*client) {
	w.Helper()
	var got []string
	for _, c := range clients {
		got = append(got, c.place())
	}
	w.equal("places", strings.Join(got, " "), want)
}

// heard counts the news so far that holds some words.
func (c *client) heard(words string) int {
	c.view()
	return len(slices.DeleteFunc(slices.Clone(c.news), func(e room.Event) bool { return !strings.Contains(wording.Event(e), words) }))
}

func (c *client) hears(words string) {
	c.w.Helper()
	if c.heard(words) != 1 {
		c.w.Errorf("want %q once in %v", words, c.news)
	}
}

type option func(*Options)

func hostFirst(o *Options) { o.First = room.Me }
func public(o *Options)    { o.Public = true }
func casual(o *Options)    { o.Casual = true }
func timed(o *Options)     { o.Clock = match.Clock{Initial: 3 * time.Minute} }
func gomoku(o *Options)    { o.Variant = engine.Gomoku.Variant() }

func (c *client) try(way Intent, target string, options ...option) error {
	request := Request{Intent: way, Target: target, Options: DefaultOptions()}
	for _, set := range options {
		set(&request.Options)
	}
	return c.Enter(c.w.Context(), request)
}

func (c *client) enter(way Intent, target string, options ...option) *client {
	check(c.try(way, target, options...))
	return c
}

func (c *client) move(cell string) error {
	view := c.view()
	return c.Play(view.Stamp, must(engine.Standard.Parse(view.Variant, cell)))
}

// byTurn returns the client who is to move, and the other.
func byTurn(a, b *client) (mover, other *client) {
	if b.view().YourTurn() {
		return b, a
	}
	return a, b
}

// start seats two clients in a new room, plays some moves, and returns who moved first and who second.
func start(host, friend *client, cells string, options ...option) (x, o *client) {
	friend.enter(Join, host.enter(Open, "", options...).view().Code)
	x, o = byTurn(host, friend)
	play(x, o, cells)
	return x, o
}

func play(a, b *client, cells string) {
	for cell := range strings.FieldsSeq(cells) {
		mover, _ := byTurn(a, b)
		check(mover.move(cell))
	}
}

// again drops the client, if it has not gone yet, and connects anew as the same player or guest.
func (c *client) again() *client {
	c.Depart()
	return must(c.w.arrive(holding(c.Credential())))
}

func (c *client) left(side match.Seat) time.Duration { return c.view().Left(side, time.Now()) }

func countWakeUps(v *Visitor) *atomic.Int32 {
	count := new(atomic.Int32)
	v.OnWake(func() { count.Add(1) })
	return count
}

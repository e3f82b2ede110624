package lobby

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
)

// What a tournament sends to those who follow it. A larger crowd gets the standings less often.
const (
	MaxFollowers     = 2000 // besides the entrants
	pageEvery        = time.Second
	followersPerPage = 250
	followerPace     = time.Millisecond
	chatAfter        = 100 * time.Millisecond
)

// edition is a page, with what it takes to show it to someone. It never changes.
type edition struct {
	*tournament.Page
	ids       map[account.ID]tournament.ID
	organiser account.ID
}

func (e *edition) seenBy(v *Visitor) tournament.View {
	id := v.Profile().ID
	return tournament.View{Page: e.Page, You: e.ids[id], Organises: id != account.ID{} && id == e.organiser}
}

func (e *edition) names(id account.ID) bool {
	return id != account.ID{} && (e.ids[id] != 0 || id == e.organiser)
}

// follower is a connection that is on a tournament's page, or in one of its games. Lobby.mu guards it.
type follower struct {
	shown *edition
	at    time.Time
	heard int // lines of chat
}

// compose makes a new edition.
func (d *director) compose() {
	page := d.rules.Page(func(number int) string {
		if r := d.games[number].room; r != nil {
			return r.Scene().Code
		}
		return ""
	})
	page.Code, page.Title, page.Public, page.Casual = d.code, d.row.Title, d.row.Public, d.row.Casual
	page.Organiser, page.People = cmp.Or(d.row.Organiser.Name, account.FormerPlayer), d.people()
	d.latest.Store(&edition{page, maps.Clone(d.ids), d.row.Organiser.Owner})
	d.stale = false
}

// people numbers the names that look alike. A stored player keeps theirs, and otherwise whoever entered first.
func (d *director) people() map[tournament.ID]tournament.Person {
	people, taken := make(map[tournament.ID]tournament.Person, len(d.entrants)), make(map[string]int, len(d.entrants))
	ids := slices.Sorted(maps.Keys(d.entrants))
	for _, stored := range []bool{true, false} {
		for _, id := range ids {
			seat := d.entrants[id].seat()
			if stored != (seat.Player != 0) {
				continue
			}
			name, folded := seat.Name, account.Fold(seat.Name)
			for taken[account.Fold(name)] > 0 {
				taken[folded]++
				name = fmt.Sprintf("%s (%d)", seat.Name, taken[folded])
			}
			taken[account.Fold(name)] = 1
			people[id] = tournament.Person{Name: name, Bot: seat.Bot, Present: d.present[id]}
		}
	}
	return people
}

// viewOf returns the page as it is now.
func (d *director) viewOf(v *Visitor) tournament.View {
	if d.takeResults(); d.stale {
		d.compose()
	}
	d.used = time.Now()
	return d.latest.Load().seenBy(v)
}

// publish gives the followers the page if it is time to, and returns when it next will be. The start and the end do not wait.
func (d *director) publish(now time.Time) (next time.Time) {
	l := d.lobby
	l.mu.Lock()
	every := pageEvery * time.Duration(1+len(d.followers)/followersPerPage)
	l.mu.Unlock()
	if due := d.sent.Add(every); now.Before(due) && d.row.Status == d.published.Status {
		return due
	}
	if d.stale {
		d.compose()
	}
	latest := d.latest.Load()
	if latest != d.published {
		d.sent = now
	}
	var crowd []*room.Viewer
	l.mu.Lock()
	defer l.mu.Unlock()
	for v, f := range d.followers {
		switch due := f.at.Add(pageEvery); {
		case f.shown == latest:
		case now.Before(due) && f.shown.Status == latest.Status:
			next = earliest(next, due)
		default:
			f.shown, f.at, crowd = latest, now, append(crowd, v.Viewer)
			v.ShowTournament(latest.seenBy(v))
		}
	}
	if before := d.published; before == nil || before.Status != latest.Status || len(before.Standings) != len(latest.Standings) {
		l.boardChanged()
	}
	d.published = latest
	if len(crowd) > 0 {
		go room.WakeCrowd(l.services.Running, crowd, followerPace)
	}
	return next
}

// greet takes a visitor to the page. If they play, this connection is the one that is taken to their games. It needs Hold.
func (d *director) greet(v *Visitor, plays bool) {
	if r := v.Room(); r != nil && (!plays || r.Scene().Fixture.Tournament != d.code || !v.View().Seated) {
		v.Leave(room.ByChoice)
	}
	if v.LeaveExercise(); plays {
		v.playIn(d)
		v.eager.Store(true)
		d.lookForEntrants()
	} else {
		v.stopPlayingIn(d)
	}
	d.follow(v)
}

// follow shows a visitor the page, now and whenever it changes.
func (d *director) follow(v *Visitor) {
	view := d.viewOf(v)
	l := d.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if v.presence == nil {
		return
	}
	if v.page.Load() != d {
		v.unfollow()
		v.page.Store(d)
		d.followers[v] = new(follower)
	}
	d.followers[v].shown, d.followers[v].at = d.latest.Load(), time.Now()
	v.ShowTournament(view)
	v.Wake()
	d.poke()
}

// unfollow reports whether the visitor was following a tournament. The caller holds l.mu.
func (v *Visitor) unfollow() bool {
	d := v.page.Swap(nil)
	if d != nil {
		delete(d.followers, v)
		d.poke()
	}
	return d != nil
}

// LeaveTournament leaves a tournament's page. An entrant stays entered, but an arena pairs them only once they are back.
func (v *Visitor) LeaveTournament() {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	v.leavePage()
}

// leavePage is LeaveTournament for a caller who holds l.mu.
func (v *Visitor) leavePage() {
	if v.unfollow() {
		v.ShowTournament(tournament.View{})
		v.Wake()
	}
}

package account

import (
	"cmp"
	"slices"
)

// alias is a name and a mark for one connection. The name lapses when the account is renamed.
type alias struct {
	name, mark string
	renames    int
}

// Profile returns who the connection is now.
func (l *Login) Profile() Profile {
	profile, alias := *l.Account().profile.Load(), l.alias.Load()
	if alias.renames == profile.renames {
		profile.Name = cmp.Or(alias.name, profile.Name)
	}
	profile.Mark = cmp.Or(alias.mark, profile.Mark)
	return profile
}

// Use sets a name and a mark for this connection, and stores nothing. One left empty stays as it is,
// except that someone with no name is given one.
func (l *Login) Use(name, mark string) error {
	return l.Hold(func() (err error) {
		current := l.Profile()
		if name == "" && current.Name == "" {
			name = l.inventName()
		} else if name == "" && mark == "" {
			return nil
		}
		next := alias{renames: current.renames}
		if next.mark, err = CleanMark(cmp.Or(mark, l.alias.Load().mark)); err != nil {
			return err
		}
		if next.name, err = l.freeName(cmp.Or(name, current.Name)); err != nil {
			return err
		}
		return l.setAlias(next)
	})
}

// Recall gives a returning guest the name and mark that their seat has kept.
func (l *Login) Recall(name, mark string) error {
	return l.setAlias(alias{name: name, mark: mark, renames: l.Profile().renames})
}

// setAlias also notes a name that the connection uses without owning it, so that it gives way to whoever registers it.
func (l *Login) setAlias(next alias) error {
	l.alias.Store(&next)
	name := l.Profile().Name
	if own := l.Account().profile.Load(); own.Stored() && own.Name == name {
		l.borrow("")
		return nil
	}
	l.borrow(Fold(name))
	return l.giveWay()
}

func (l *Login) borrow(folded string) {
	r := l.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.borrowers[l.borrowed] = slices.DeleteFunc(r.borrowers[l.borrowed], func(other *Login) bool { return other == l }); len(r.borrowers[l.borrowed]) == 0 {
		delete(r.borrowers, l.borrowed)
	}
	if l.borrowed = folded; folded != "" {
		r.borrowers[folded] = append(r.borrowers[folded], l)
	}
}

// giveWay changes a borrowed name that is now another player's: to the account's own, or else by a suffix.
func (l *Login) giveWay() error {
	profile, own := l.Profile(), l.Account().profile.Load()
	holder, err := l.registry.named(profile.Name)
	if holder == 0 || holder == own.ID.Player || own.Stored() && own.Name == profile.Name {
		return err
	}
	next := alias{mark: l.alias.Load().mark, renames: profile.renames}
	if !own.Stored() {
		_, next.name = Distinct(profile.Name, profile.Name)
	}
	l.alias.Store(&next)
	renamed := l.Profile()
	renamed.ID = l.Handle()
	l.registry.renamed(renamed)
	return nil
}

// reclaim takes a name that has just been stored from everyone who was only using it.
func (r *Registry) reclaim(name string) {
	r.mu.Lock()
	borrowers := slices.Clone(r.borrowers[Fold(name)])
	r.mu.Unlock()
	for _, l := range borrowers {
		_ = l.giveWay() // a failed read has been logged, and the name is stored all the same
	}
}

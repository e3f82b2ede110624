package account

import (
	"slices"

	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// MaxBlocks is how many people one player can block.
const MaxBlocks = 500

// Blocked returns those whom the player has blocked. Callers must not change the slice.
func (p Profile) Blocked() []Profile {
	if p.blocked == nil {
		return nil
	}
	return *p.blocked
}

// Blocks reports whether the player wants nothing from someone, who may go by several ids.
func (p Profile) Blocks(other ...ID) bool {
	return slices.ContainsFunc(p.Blocked(), func(blocked Profile) bool { return slices.Contains(other, blocked.ID) })
}

func (r *Registry) withBlocks(p Profile) (Profile, error) {
	players, err := r.store.Blocks(p.ID.Player)
	for _, player := range players {
		p.blocked = new(append(p.Blocked(), Profile{ID: player.Owner, Name: player.Name}))
	}
	return p, r.store.Refusal(err)
}

// Blocks reports whether an account, which need not be connected, blocks another.
func (r *Registry) Blocks(owner ID, other ...ID) (bool, error) {
	if a := r.Live(owner); a != nil {
		return a.profile.Load().Blocks(other...), nil
	}
	profile, err := r.withBlocks(Profile{ID: owner})
	return profile.Blocks(other...), err
}

// SetBlock blocks someone, or unblocks them. A guest's blocks last while they are connected.
func (l *Login) SetBlock(other Profile, blocked bool) error {
	return l.Hold(func() error {
		r := l.registry
		if err := l.Register(); err != nil {
			return err
		}
		next := *l.Account().profile.Load()
		list := slices.DeleteFunc(slices.Clone(next.Blocked()), func(p Profile) bool { return p.ID == other.ID })
		if blocked {
			list = append(list, Profile{ID: other.ID, Name: other.Name})
		}
		if len(list) > MaxBlocks {
			return refusal.Limit.Refuse("You can block at most %d players. Unblock some, or run: set known-only on", MaxBlocks)
		} else if !r.updates.Bucket(next.ID).Allow() {
			return errTooOften
		}
		if next.Stored() {
			if err := r.store.SetBlock(next.ID.Player, store.Blocked{Owner: other.ID, Name: other.Name}, blocked); err != nil {
				return r.store.Refusal(err)
			}
		}
		next.blocked = &list
		r.publish(l.Account(), next)
		return nil
	})
}

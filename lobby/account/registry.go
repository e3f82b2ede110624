// Package account is who someone is: their credentials, name, settings and sanctions.
//
// All connections of one person share an Account, each through a Login. An account's lock is held across
// its own writes, so a slow one delays only that person. Signing in and reading a profile take no such lock.
package account

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"tictacssh/lobby/quota"
	"tictacssh/lobby/store"
)

// ID names a stored player or a guest. It is zero for a key that has not been stored.
type ID = store.Owner

// Account is one person, for as long as anyone is signed in as them.
type Account struct {
	mu      sync.Mutex
	retired bool // erased, or merged into another account
	profile atomic.Pointer[Profile]

	handles []handle // guarded by Registry.mu, as is users
	users   int
}

// handle is one way to find an account. One of its fields is set.
type handle struct {
	id         ID
	credential Credential
}

// Registry finds the account that a credential belongs to.
type Registry struct {
	store      *store.Store
	newPlayers *quota.Rate
	updates    *quota.Keyed[ID] // each is a write, and a new name reaches every opponent
	renamed    func(Profile)

	judging   sync.Mutex // orders changes of the sanctions
	sanctions atomic.Pointer[[]Sanction]

	mu        sync.Mutex
	live      map[handle]*Account
	changes   uint64 // to any stored profile, by which a read from the store is known to be stale
	links     map[string]linkOffer
	borrowers map[string][]*Login // by the folded name that they use without owning it
}

// Open returns the registry of a store. It calls renamed when a name or its label has changed.
func Open(db *store.Store, newPlayers *quota.Rate, renamed func(Profile)) (*Registry, error) {
	r := &Registry{
		store: db, newPlayers: newPlayers, updates: quota.NewKeyed[ID](20, 5*time.Second), renamed: renamed,
		live: map[handle]*Account{}, links: map[string]linkOffer{}, borrowers: map[string][]*Login{},
	}
	return r, r.loadSanctions()
}

// Live returns the account with an id, or nil if nobody is signed in to it.
func (r *Registry) Live(id ID) *Account {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.live[handle{id: id}]
}

// acquire returns a credential's account, which must be released.
func (r *Registry) acquire(credential Credential) (*Account, error) {
	for {
		r.mu.Lock()
		changes := r.changes
		r.mu.Unlock()
		profile, err := r.read(credential)
		if err != nil {
			return nil, err
		}
		if a := r.share(credential, profile, changes); a != nil {
			return a, nil
		}
	}
}

func (r *Registry) read(credential Credential) (Profile, error) {
	if !credential.Kind.Lasts() {
		return Profile{ID: credential.Guest()}, nil
	}
	player, err := r.store.PlayerByKey(credential.Value)
	if errors.Is(err, store.ErrNotFound) {
		return Profile{}, nil
	} else if err != nil {
		return Profile{}, r.store.Refusal(err)
	}
	return r.withBlocks(profileOf(player))
}

// share returns the live account, or makes one from a profile. It returns nil if the profile may be stale.
func (r *Registry) share(credential Credential, profile Profile, changes uint64) *Account {
	r.mu.Lock()
	defer r.mu.Unlock()
	a := r.live[handle{credential: credential}]
	if a == nil {
		if r.changes != changes {
			return nil
		}
		if a = r.live[handle{id: profile.ID}]; a == nil {
			a = new(Account)
			r.show(a, profile)
		}
		r.file(a, handle{credential: credential})
		r.file(a, handle{id: credential.Guest()})
	}
	a.users++
	return a
}

// publish gives an account the profile that has just been stored for it.
func (r *Registry) publish(a *Account, profile Profile) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if profile.Stored() {
		r.changes++
	}
	r.show(a, profile)
}

// show, file and unfile need r.mu.
func (r *Registry) show(a *Account, profile Profile) {
	a.profile.Store(&profile)
	r.file(a, handle{id: profile.ID})
}

func (r *Registry) file(a *Account, h handle) {
	if h != (handle{}) && r.live[h] != a {
		r.live[h], a.handles = a, append(a.handles, h)
	}
}

func (r *Registry) unfile(a *Account) {
	for _, h := range a.handles {
		delete(r.live, h)
	}
	a.handles = nil
}

func (r *Registry) release(a *Account) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a.users--; a.users == 0 {
		r.unfile(a)
	}
}

// retire ends an account that the store no longer holds. The caller holds a.mu.
func (r *Registry) retire(a *Account) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changes++
	r.unfile(a)
	a.retired = true
	a.profile.Store(new(Profile))
}

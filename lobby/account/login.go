package account

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"tictacssh/lobby/refusal"
	"tictacssh/lobby/secret"
)

// CredentialKind is a way to prove who one is.
type CredentialKind int8

// The kinds of credential.
const (
	SSHKey       CredentialKind = iota + 1 // its value is the fingerprint
	GuestToken                             // good for as long as the guest has a seat
	SameRoute                              // a guest has come again just as they did before; its value is their id
	BrowserToken                           // its value is a hash of the token in a cookie
)

// Lasts reports whether a player can be stored under this kind. Such a credential is one of the player's keys.
func (k CredentialKind) Lasts() bool { return k == SSHKey || k == BrowserToken }

// Credential is what a connection has proved that it holds.
type Credential struct {
	Kind  CredentialKind
	Value string
}

// Key returns the credential of an SSH key.
func Key(fingerprint string) Credential { return Credential{SSHKey, fingerprint} }

// browserPrefix keeps browsers apart from SSH keys, or a token made of someone's public key would have its fingerprint.
const browserPrefix = "browser:"

// Browser returns the credential of a browser's token. It is a hash, so that a backup opens no account.
func Browser(token string) Credential {
	sum := sha256.Sum256([]byte(token))
	return Credential{BrowserToken, browserPrefix + hex.EncodeToString(sum[:16])}
}

// Token returns the credential of a guest who has typed their token.
func Token(typed string) Credential { return Credential{GuestToken, secret.Read(typed)} }

// Guest returns the id under which the holder plays as a guest. It is a hash, so that a backup opens no seat.
func (c Credential) Guest() ID {
	if c.Kind == SameRoute {
		return ID{Guest: c.Value}
	}
	sum := sha256.Sum256([]byte(c.Value))
	return ID{Guest: hex.EncodeToString(sum[:16])}
}

// Caller is what a transport knows of a new connection.
type Caller struct {
	// Credentials begins with the one that says who the caller is. Sanctions fall on any. With none, the caller is a new guest.
	Credentials []Credential
	Address     netip.Addr
	Admin       bool
	Client      string // whatever tells their program from a neighbour's
	Nickname    string // what they call themselves elsewhere, which may be offered as their name
}

// Key returns the fingerprint of the caller's key, or "".
func (c Caller) Key() string {
	for _, credential := range c.Credentials {
		if credential.Kind.Lasts() {
			return credential.Value
		}
	}
	return ""
}

// Login is one connection's use of an account.
type Login struct {
	Caller
	registry *Registry
	unstored ID // of the credential, as a guest's
	account  atomic.Pointer[Account]
	route    atomic.Pointer[Credential] // takes the place of the first credential, if set
	alias    atomic.Pointer[alias]
	borrowed string // their entry in Registry.borrowers, which Registry.mu guards
	ended    atomic.Bool
	signOut  sync.Once
}

// SignIn finds a caller's account, and stores nothing. The login must be signed out.
func (r *Registry) SignIn(caller Caller) (*Login, error) {
	if len(caller.Credentials) == 0 {
		caller.Credentials = []Credential{{GuestToken, secret.New(secret.Token)}}
	}
	l := &Login{Caller: caller, registry: r, unstored: caller.Credentials[0].Guest()}
	return l, l.attach()
}

func (l *Login) attach() error {
	a, err := l.registry.acquire(l.Credential())
	if err != nil {
		return err
	}
	l.alias.Store(new(alias))
	if before := l.account.Swap(a); before != nil {
		l.registry.release(before)
	}
	return nil
}

// Credential returns the one that says who the caller is.
func (l *Login) Credential() Credential { return *cmp.Or(l.route.Load(), &l.Credentials[0]) }

// Handle returns the id by which others reach the connection: the account's, or for a key that is not stored yet a guest's.
func (l *Login) Handle() ID { return cmp.Or(l.Profile().ID, l.unstored) }

// Handles returns every id for which Is holds.
func (l *Login) Handles() []ID { return slices.Compact([]ID{l.Handle(), l.unstored}) }

// Is reports whether an id names the connection's account, or did before its key was stored.
func (l *Login) Is(id ID) bool { return id == l.Handle() || id == l.unstored }

// Account returns what this login shares with the person's others. Erase and AcceptLink change it.
func (l *Login) Account() *Account { return l.account.Load() }

func (l *Login) lock() *Account {
	for {
		a := l.Account()
		a.mu.Lock()
		if a == l.Account() {
			return a
		}
		a.mu.Unlock()
	}
}

var errEnded = refusal.Disconnected.Refuse("The connection has ended.")

// Hold runs a function while no other connection can change, link or erase the account. It is not reentrant.
func (l *Login) Hold(do func() error) error {
	a := l.lock()
	defer a.mu.Unlock()
	if l.ended.Load() || a.retired {
		return errEnded
	}
	return do()
}

// End refuses every later Hold, and does not wait for one that is under way.
func (l *Login) End() { l.ended.Store(true) }

// Ended reports whether End has been called.
func (l *Login) Ended() bool { return l.ended.Load() }

// SignOut ends the login. It runs last under the account's lock. The profile can still be read afterwards.
func (l *Login) SignOut(last func()) {
	l.End()
	a := l.lock()
	defer a.mu.Unlock()
	last()
	l.signOut.Do(func() {
		l.borrow("")
		l.registry.release(a)
	})
}

// AsGuest makes a login that has only just signed in the guest with an id: either its own key, which could
// not be stored, or a guest who has come again without their token.
func (l *Login) AsGuest(id ID) error {
	if l.Credential().Kind.Lasts() {
		return l.Hold(func() error {
			if l.Profile().ID == (ID{}) {
				l.registry.publish(l.Account(), Profile{ID: id})
			}
			return nil
		})
	}
	l.route.Store(&Credential{SameRoute, id.Guest})
	return l.attach()
}

package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"

	"charm.land/ssh"

	"tictacssh/keys"
	"tictacssh/lobby/refusal"
)

const adminFlag, allowFlag = "--admin-keys", "--allow-keys"

var errUnlisted = refusal.Forbidden.Refuse("This server is private, and your key is no longer on its list.")

// access is who may come in and who may administer. A server is private because it was given an
// allow list, whatever that list turns out to hold: a broken one admits nobody, never everybody.
type access struct {
	adminPath, allowPath string
	admins, allowed      atomic.Pointer[keys.List]
	warnedOfTouch        sync.Once
}

func (a *access) private() bool { return a.allowPath != "" }

func (a *access) admin(key string) bool { return a.admins.Load().Has(key) }

func (a *access) admits(key string) bool {
	return !a.private() || a.allowed.Load().Has(key) || a.admin(key)
}

// checkOffer sees keys that are only offered, so it must record nothing. Identity is read after the handshake.
func (a *access) checkOffer(ctx ssh.Context, offered ssh.PublicKey) bool {
	key := keys.Fingerprint(offered)
	// The library wants a security key touched, unless told otherwise for that one key. An
	// administrator's keeps that protection, as with sshd, until its line in the list waives it.
	if !a.admin(key) || a.admins.Load().WaivesTouch(key) {
		ctx.Permissions().Extensions = map[string]string{keys.NoTouchRequired: ""}
	}
	return a.admits(key)
}

// explainFailure logs a missing touch, for which the library hangs up without a word to the client.
func (a *access) explainFailure(_ net.Conn, err error) {
	if strings.Contains(err.Error(), "user presence") { // the error is not exported
		a.warnedOfTouch.Do(func() {
			slog.Warn("an administrator's security key signed without a touch and was refused; to allow that, start its line with "+keys.NoTouchRequired, "file", a.adminPath)
		})
	}
}

func (a *access) check(key string) error {
	if a.admits(key) {
		return nil
	}
	return errUnlisted
}

// load reads both lists. One that cannot be read stays as it was.
func (a *access) load() error {
	return errors.Join(loadList(&a.admins, a.adminPath, adminFlag), loadList(&a.allowed, a.allowPath, allowFlag))
}

func loadList(into *atomic.Pointer[keys.List], path, flag string) error {
	list, problems, err := readList(path, flag)
	if err != nil {
		return err
	}
	for _, problem := range problems {
		slog.Warn("a line of a key list grants nothing", "file", path, "line", problem.Line, "cause", problem.Cause)
	}
	if path != "" {
		slog.Info("read a key list", "file", path, "keys", list.Len())
	}
	into.Store(&list)
	return nil
}

func readList(path, flag string) (list keys.List, problems []keys.Problem, err error) {
	if path == "" {
		return list, nil, nil
	}
	if list, problems, err = keys.ReadList(path); err != nil {
		err = fmt.Errorf("%s: %w", flag, err)
	}
	return list, problems, err
}

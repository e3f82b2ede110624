package server

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"

	"tictacssh/keys"
)

// access is who may come in and who may administer. A server is private because it was given an
// allow list, whatever that list turns out to hold: a broken one admits nobody, never everybody.
type access struct {
	adminPath, allowPath string
	admins, allowed      atomic.Pointer[keys.List]
}

func (a *access) private() bool { return a.allowPath != "" }

func (a *access) admin(key string) bool { return a.admins.Load().Has(key) }

func (a *access) admits(key string) bool {
	return !a.private() || a.allowed.Load().Has(key) || a.admin(key)
}

// load reads both lists. One that cannot be read stays as it was.
func (a *access) load() error {
	return errors.Join(loadList(&a.admins, a.adminPath, "--admin-keys"), loadList(&a.allowed, a.allowPath, "--allow-keys"))
}

func loadList(into *atomic.Pointer[keys.List], path, flag string) error {
	if path == "" {
		into.Store(&keys.List{})
		return nil
	}
	list, problems, err := keys.ReadList(path)
	if err != nil {
		return fmt.Errorf("cannot read the file of %s: %w", flag, err)
	}
	for _, problem := range problems {
		slog.Warn("a line of a key list grants nothing", "file", path, "line", problem.Line, "cause", problem.Cause)
	}
	slog.Info("read a key list", "file", path, "keys", list.Len())
	into.Store(&list)
	return nil
}

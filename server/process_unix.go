//go:build unix

package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// reloadFile is an empty file in the data folder, on which a running server holds a POSIX lock. The kernel
// names the holder. Unlike a process id in a file, that is never stale, nor an id from another container.
const reloadFile = "reload.lock"

// OfferReload lets RequestReload find this process, until the result is closed. The process must already handle SIGHUP.
func OfferReload(data string) (io.Closer, error) {
	file, err := os.OpenFile(filepath.Join(data, reloadFile), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK}); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot lock %s: %w", file.Name(), err), file.Close())
	}
	return file, nil
}

// RequestReload sends SIGHUP to the server that uses a data folder.
func RequestReload(data string) error {
	noServer := fmt.Errorf("no server here is using the folder %s; name its folder with --data, and run this in its container if it has one", data)
	file, err := os.Open(filepath.Join(data, reloadFile))
	if errors.Is(err, fs.ErrNotExist) {
		return noServer
	} else if err != nil {
		return err
	}
	defer file.Close()
	holder := syscall.Flock_t{Type: syscall.F_WRLCK}
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &holder); err != nil {
		return err
	}
	if holder.Type == syscall.F_UNLCK || holder.Pid <= 0 { // to kill, 0 and less mean whole groups
		return noServer
	}
	return syscall.Kill(int(holder.Pid), syscall.SIGHUP)
}

// BecomeOwnerOf makes a process of root go on as the owner of a data folder, if there is one. What it then
// writes belongs to the service, and nothing in the folder or in a backup is handled with root's rights.
func BecomeOwnerOf(data string) error {
	info, err := os.Stat(data)
	if os.Geteuid() != 0 || errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 {
		return nil
	}
	if err := errors.Join(syscall.Setgroups(nil), syscall.Setgid(int(owner.Gid)), syscall.Setuid(int(owner.Uid))); err != nil {
		return fmt.Errorf("cannot act as the owner of %s: %w", data, err)
	}
	return nil
}

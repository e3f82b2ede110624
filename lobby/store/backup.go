package store

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// HostKey is the other file of a backup, whose content the store does not understand.
type HostKey struct {
	File  string
	Check func(dir string) error // called only when the file is there
}

// Backup writes a private tar file of the database and the host key in a data folder. It is safe
// while a server runs, and replaces only an earlier backup, and only with one that it has checked.
func Backup(dir, target string, key HostKey) error {
	path := filepath.Join(dir, File)
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("the folder %s holds no database; name the server's folder with --data: %w", dir, err)
	}
	if sameFile(dir, filepath.Dir(target)) {
		return fmt.Errorf("%s is in the data folder, where it could replace what it should protect; choose another place", target)
	}
	if _, err := os.Stat(target); err == nil && !isBackup(target) {
		return fmt.Errorf("%s exists and is not an earlier backup; name a new file", target)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(target), ".tictacssh-backup-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", target, err)
	}
	defer os.RemoveAll(scratch)

	db, err := openReader(path)
	if err != nil {
		return err
	}
	defer db.close()
	copied, draft := filepath.Join(scratch, File), filepath.Join(scratch, "backup.tar")
	if _, _, err = knownFormat(path, db, migrations()); err == nil {
		err = snapshot(db, copied)
	}
	if isDamage(err) {
		return explain(path, err)
	} else if err != nil {
		return fmt.Errorf("cannot copy the database %s: %w", path, err)
	}
	if err := archive(draft, []string{copied, filepath.Join(dir, key.File)}); err != nil {
		return err
	}
	if err := errors.Join(key.Check(dir), checkCopy(copied)); err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	if err := os.Rename(draft, target); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(target))
}

// checkCopy makes sure that a server would open all of a snapshot. It upgrades the snapshot to find out.
func checkCopy(path string) error {
	if err := checkDatabase(path); err != nil {
		return err
	}
	if err := upgrade(path, migrations()); err != nil {
		return err
	}
	db, err := openReader(path)
	if err != nil {
		return err
	}
	defer db.close()
	rooms, err := storedRooms(db)
	for _, row := range rooms {
		if row.unreadable != nil {
			return fmt.Errorf("the stored room %s cannot be read (%w); restart the server, which sets it aside, and back up again", row.code, row.unreadable)
		}
	}
	return err
}

func isBackup(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	first, err := tar.NewReader(file).Next()
	return err == nil && first.Name == File
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// snapshot writes a consistent, private copy of a database.
func snapshot(db *database, target string) error {
	if err := os.WriteFile(target, nil, 0o600); err != nil {
		return err
	}
	if err := db.exec(`VACUUM INTO ?`, target); err != nil {
		return errors.Join(err, os.Remove(target)) // half a copy would keep a full disk full
	}
	return syncFile(target)
}

// syncFolder makes new names survive a power cut. Windows refuses to sync a folder.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func archive(target string, files []string) error {
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer out.Close()
	writer := tar.NewWriter(out)
	for _, path := range files {
		if err := addFile(writer, path); err != nil {
			return err
		}
	}
	return errors.Join(writer.Close(), out.Sync())
}

func addFile(writer *tar.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := writer.WriteHeader(&tar.Header{Name: info.Name(), Size: info.Size(), Mode: 0o600, ModTime: info.ModTime()}); err != nil {
		return err
	}
	_, err = io.Copy(writer, file)
	return err
}

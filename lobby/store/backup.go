package store

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Backup writes a private tar file of the database in a data folder and of the named files beside it.
// It is safe while a server runs, and replaces only an earlier backup, and only with a whole one.
func Backup(dir, target string, beside ...string) error {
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
	if _, err := formatOf(path, db); err != nil {
		return err
	}
	files := []string{filepath.Join(scratch, File)}
	if err := snapshot(db, files[0]); err != nil {
		return fmt.Errorf("cannot copy the database %s: %w", path, err)
	}
	for _, name := range beside {
		files = append(files, filepath.Join(dir, name))
	}
	draft := filepath.Join(scratch, "backup.tar")
	if err := archive(draft, files); err != nil {
		return err
	}
	return os.Rename(draft, target)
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
		return err
	}
	return syncFile(target)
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

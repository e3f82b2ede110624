package store

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// unpackFolder is where a backup is checked. It is inside the data folder, which may be all that can be written.
	unpackFolder = ".restore"
	sqliteMagic  = "SQLite format 3\x00"
)

// Restore puts a backup in a data folder that no server is using, and changes nothing unless all of it is sound.
// A bare database, such as the copy made before an upgrade, will do too, and leaves the host key as it is.
// What it replaces goes to a new folder inside, whose path it returns; that is empty if there was nothing to replace.
func Restore(dir string, backup io.Reader, key HostKey) (kept string, err error) {
	lock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	unpacked := filepath.Join(dir, unpackFolder)
	if err := errors.Join(os.RemoveAll(unpacked), os.Mkdir(unpacked, 0o700)); err != nil {
		return "", unwritable(dir, err)
	}
	names, err := unpack(bufio.NewReader(backup), unpacked, key)
	if err == nil {
		err = checkDatabase(filepath.Join(unpacked, File))
	}
	if err == nil {
		err = switchToWAL(filepath.Join(unpacked, File))
	}
	if err != nil {
		return "", errors.Join(fmt.Errorf("nothing was restored: %w", err), os.RemoveAll(unpacked))
	}
	// From here to the end, a server refuses to start afresh, because the unpack folder is there.
	if kept, err = keepReplaced(dir, names); err != nil {
		return kept, err
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(unpacked, name), filepath.Join(dir, name)); err != nil {
			return kept, err
		}
	}
	return kept, errors.Join(os.RemoveAll(unpacked), syncFolder(dir))
}

// unpack writes a backup's files and returns their names, the database's last. No name in the backup becomes a path.
func unpack(backup *bufio.Reader, dir string, key HostKey) ([]string, error) {
	if start, _ := backup.Peek(len(sqliteMagic)); string(start) == sqliteMagic { // a file too short for this fails below
		return []string{File}, writeNew(filepath.Join(dir, File), backup)
	}
	missing := map[string]bool{File: true, key.File: true}
	for files := tar.NewReader(backup); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("the file is not a whole backup: %w", err)
		}
		if !missing[header.Name] || header.Typeflag != tar.TypeReg || isSparse(header) {
			return nil, fmt.Errorf("the file is not a backup: it holds %.80q, and a backup holds only the plain files %s and %s, once each",
				header.Name, File, key.File)
		}
		delete(missing, header.Name)
		if err := writeNew(filepath.Join(dir, header.Name), files); err != nil {
			return nil, fmt.Errorf("cannot unpack %s: %w", header.Name, err)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("the file is not a whole backup: it must hold %s and %s", File, key.File)
	}
	if key.Check(dir) != nil { // its advice is for a key in use
		return nil, errors.New("the backup's host key is damaged")
	}
	return []string{key.File, File}, nil
}

// isSparse reports an entry that could fill the disk from a few bytes.
func isSparse(header *tar.Header) bool {
	for record := range header.PAXRecords {
		if strings.HasPrefix(record, "GNU.sparse.") {
			return true
		}
	}
	return false
}

func writeNew(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

// checkDatabase checks a backup's database in full. It leaves the format as it is, so that an older version can use it.
func checkDatabase(path string) error {
	db, err := openReader(path)
	if err != nil {
		return err
	}
	defer db.close()
	if _, _, err = knownFormat("in the backup", db, migrations()); err == nil {
		err = checkPages(context.Background(), db, "integrity_check")
	}
	if isDamage(err) {
		return fmt.Errorf("the database is damaged: %w", err)
	}
	return err
}

// switchToWAL spares the first start from waiting for another check of the whole file.
func switchToWAL(path string) error {
	db, err := openWriter(path)
	if err != nil {
		return err
	}
	return errors.Join(db.pool.Ping(), db.close())
}

// keepReplaced moves the named files into a new folder, and with them all that belongs to the database:
// SQLite would apply a leftover log to the restored one.
func keepReplaced(dir string, names []string) (kept string, err error) {
	entries, err := os.ReadDir(dir) // sorted, so the database goes before its log
	if err != nil {
		return "", err
	}
	var replaced []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), File) {
			replaced = append(replaced, entry.Name())
		}
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); name != File && !errors.Is(err, fs.ErrNotExist) {
			replaced = append(replaced, name)
		}
	}
	if len(replaced) == 0 {
		return "", nil
	}
	if kept, err = os.MkdirTemp(dir, "replaced-"+time.Now().Format(time.DateOnly)+"-"); err != nil {
		return "", err
	}
	for _, name := range replaced {
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(kept, name)); err != nil {
			return kept, err
		}
	}
	return kept, errors.Join(syncFolder(kept), syncFolder(dir))
}

package keys

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	gossh "golang.org/x/crypto/ssh"
)

// HostKeyFile is the name of the host key in the data folder.
const HostKeyFile = "host_key"

// HostKey returns the Ed25519 key kept in dir, which must exist, and makes one if there is none.
// It never replaces a file: a new key would show every returning player a warning of an attack.
func HostKey(dir string) (gossh.Signer, error) {
	path := filepath.Join(dir, HostKeyFile)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := createHostKey(path); err != nil {
			return nil, fmt.Errorf("cannot make the host key %s: %w", path, err)
		}
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the host key: %w", err)
	}
	signer, err := parseHostKey(saved)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s (restore it, or delete it to get a new one): %w", path, err)
	}
	return signer, nil
}

func parseHostKey(saved []byte) (gossh.Signer, error) {
	signer, err := gossh.ParsePrivateKey(saved)
	if err != nil {
		return nil, err
	}
	public := signer.PublicKey()
	if public.Type() != gossh.KeyAlgoED25519 {
		return nil, fmt.Errorf("it is %s, not %s", public.Type(), gossh.KeyAlgoED25519)
	}
	// The format has no checksum: a key with a changed byte can parse and then fail every handshake.
	signature, err := signer.Sign(rand.Reader, nil)
	if err != nil {
		return nil, err
	}
	return signer, public.Verify(nil, signature)
}

func createHostKey(path string) error {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), HostKeyFile+".*") // mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(pem.Encode(draft, block), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link keeps a key that another process made first.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// syncFolder makes a new name survive a power cut. Windows refuses to sync a folder.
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

package keys

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

// must unwraps a step of a test's set-up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), HostKeyFile)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func privateKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

func encode(block *pem.Block, err error) string { return string(pem.EncodeToMemory(must(block, err))) }

func TestHostKeyIsMadeOnce(t *testing.T) {
	dir := t.TempDir()
	var starts sync.WaitGroup
	got := make([]string, 8)
	for i := range got {
		starts.Go(func() { got[i] = Fingerprint(must(HostKey(dir)).PublicKey()) })
	}
	starts.Wait()

	kept := must(HostKey(dir)).PublicKey()
	for _, fingerprint := range got {
		if fingerprint != Fingerprint(kept) {
			t.Errorf("one start got %s, but %s was kept", fingerprint, Fingerprint(kept))
		}
	}
	path := filepath.Join(dir, HostKeyFile)
	if kept.Type() != gossh.KeyAlgoED25519 || !bytes.Contains(must(os.ReadFile(path)), []byte("BEGIN OPENSSH PRIVATE KEY")) {
		t.Errorf("not an Ed25519 key in OpenSSH's format: %s", kept.Type())
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode %v", mode)
	}
	if files := must(os.ReadDir(dir)); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
	if other := must(HostKey(t.TempDir())).PublicKey(); Fingerprint(other) == Fingerprint(kept) {
		t.Error("two servers got one key")
	}
}

func TestDamagedHostKeyIsLeftAlone(t *testing.T) {
	sound := encode(gossh.MarshalPrivateKey(privateKey(1), ""))
	flipped := privateKey(1)
	flipped[0] ^= 1
	for name, content := range map[string]string{
		"empty":        "",
		"text":         "hello\n",
		"cut short":    sound[:len(sound)/2],
		"changed byte": encode(gossh.MarshalPrivateKey(flipped, "")),
		"public key":   listed(1),
		"passphrase":   encode(gossh.MarshalPrivateKeyWithPassphrase(privateKey(1), "", []byte("secret"))),
		"other type":   encode(gossh.MarshalPrivateKey(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), "")),
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, content)
			checkRefused(t, path)
			if string(must(os.ReadFile(path))) != content {
				t.Error("the file changed")
			}
		})
	}
}

func TestUnreadableHostKeyIsLeftAlone(t *testing.T) {
	for name, create := range map[string]func(path string) error{
		"folder":        func(path string) error { return os.Mkdir(path, 0o700) },
		"dangling link": func(path string) error { return os.Symlink("unmounted", path) },
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), HostKeyFile)
			if err := create(path); err != nil {
				t.Fatal(err)
			}
			checkRefused(t, path)
			if must(os.Lstat(path)).Mode().IsRegular() || len(must(os.ReadDir(filepath.Dir(path)))) != 1 {
				t.Error("a key was made")
			}
		})
	}
}

func TestHostKeyNeedsItsFolder(t *testing.T) {
	checkRefused(t, filepath.Join(t.TempDir(), "missing", HostKeyFile))
}

func checkRefused(t *testing.T, path string) {
	t.Helper()
	if signer, err := HostKey(filepath.Dir(path)); signer != nil || err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got a key: %t, error %v; want an error that names %s", signer != nil, err, path)
	}
}

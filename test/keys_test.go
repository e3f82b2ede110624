package test

import (
	"crypto/sha256"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"tictacssh/server"
	"tictacssh/test/rig"
)

// securityKey signs as a FIDO token does, by OpenSSH's PROTOCOL.u2f.
type securityKey struct {
	inner ssh.Signer
	flags byte // 1 if it was touched
}

func (k securityKey) PublicKey() ssh.PublicKey {
	var inner struct{ Type, Key string }
	_ = ssh.Unmarshal(k.inner.PublicKey().Marshal(), &inner)
	key, _ := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, inner.Key, "ssh:"}))
	return key
}

func (k securityKey) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	application, message, state := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data), []byte{k.flags, 0, 0, 0, 1}
	signature, err := k.inner.Sign(random, append(append(application[:], state...), message[:]...))
	if err == nil {
		signature.Format, signature.Rest = ssh.KeyAlgoSKED25519, state
	}
	return signature, err
}

func TestSecurityKeyNeedsNoTouchExceptToAdminister(t *testing.T) {
	t.Parallel()
	touched, untouched := rig.Login{Key: securityKey{rig.Key("token"), 1}}, rig.Login{Key: securityKey{rig.Key("token"), 0}}
	line := string(ssh.MarshalAuthorizedKey(touched.Key.PublicKey()))
	public := rig.Serve(t)
	private := rig.Serve(t, func(c *server.Config) { c.AllowKeys = keyListFile(t, line) })
	for _, s := range []*rig.Server{public, private} {
		commandPrints(t, s.Address, touched, "name Token", "Token")
		commandPrints(t, s.Address, untouched, "whoami", "You are Token")
	}

	waived := rig.Serve(t, func(c *server.Config) { c.AdminKeys = keyListFile(t, "no-touch-required "+line) })
	commandPrints(t, waived.Address, untouched, "admin stats", "sessions")

	strict := rig.Serve(t, func(c *server.Config) { c.AdminKeys = keyListFile(t, line) })
	commandPrints(t, strict.Address, touched, "admin stats", "sessions")
	if client, err := untouched.Dial(strict.Address); err == nil {
		_ = client.Close()
		t.Error("an administrator's key got in without a touch")
	}
	process, err := rig.Launch(exec.Command(binary(t), "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--admin-keys", keyListFile(t, line)))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = process.Stop(os.Kill) }()
	_, _ = untouched.Dial(process.Address)
	rig.Eventually(t, "the log names the cause", func() bool { return strings.Contains(process.Log(), "start its line with no-touch-required") })
}

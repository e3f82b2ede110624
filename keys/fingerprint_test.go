package keys

import (
	"crypto/rand"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func publicKey(seed byte) gossh.PublicKey { return must(gossh.NewPublicKey(privateKey(seed).Public())) }

func certificate(key gossh.PublicKey) *gossh.Certificate {
	c := &gossh.Certificate{Key: key, CertType: gossh.UserCert, ValidPrincipals: []string{"tic"}}
	return must(c, c.SignCert(rand.Reader, must(gossh.NewSignerFromKey(privateKey(9)))))
}

func TestFingerprint(t *testing.T) {
	const want = "SHA256:fe85JkIjo8VPe+XqXJGH5Mau1EMFdK1OdKvJUFicyA8" // as ssh-keygen -l prints it
	for _, key := range []gossh.PublicKey{publicKey(1), certificate(publicKey(1))} {
		if got := Fingerprint(key); got != want {
			t.Errorf("%s: got %s, want %s", key.Type(), got, want)
		}
	}
}

// Package keys handles SSH keys: the server's host key, fingerprints, and lists of players' keys.
//
// HostKey and ReadList block on the disk. A List never changes once read, so goroutines may share it.
package keys

import gossh "golang.org/x/crypto/ssh"

// Fingerprint returns the "SHA256:..." form that ssh-keygen -l prints. A certificate
// is identified by the key inside it, so that renewing one keeps its owner's identity.
func Fingerprint(k gossh.PublicKey) string {
	if certificate, ok := k.(*gossh.Certificate); ok {
		k = certificate.Key
	}
	return gossh.FingerprintSHA256(k)
}

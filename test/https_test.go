package test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/coder/websocket"

	"tictacssh/server"
	"tictacssh/server/web"
	"tictacssh/test/rig"
)

// httpsOnLoopback returns the flags that keep every port, and the authority, on this machine.
func httpsOnLoopback(data, secure, plain, authority string) []string {
	return []string{"--listen", "127.0.0.1:0", "--data", data, "--https-listen", secure, "--http-listen", plain, "--acme-directory", "https://" + authority + "/dir"}
}

// pebble is Let's Encrypt's authority for tests. It checks challenges at two ports on loopback.
type pebble struct {
	address, secure, plain string
	trust                  string         // the file with the certificate of its own API
	roots                  *x509.CertPool // of what it issues
}

func startPebble(t *testing.T, validity time.Duration) pebble {
	t.Helper()
	need(t, "pebble")
	borrowed := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	defer borrowed.Close()
	dir, management := t.TempDir(), freeAddress(t)
	save := func(name, kind string, der []byte) string {
		return saveFile(t, filepath.Join(dir, name), string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	key, _ := x509.MarshalPKCS8PrivateKey(borrowed.TLS.Certificates[0].PrivateKey)
	p := pebble{freeAddress(t), freeAddress(t), freeAddress(t), save("api.pem", "CERTIFICATE", borrowed.Certificate().Raw), x509.NewCertPool()}
	_, securePort, _ := net.SplitHostPort(p.secure)
	_, plainPort, _ := net.SplitHostPort(p.plain)
	cmd := exec.Command("pebble", "-config", saveFile(t, filepath.Join(dir, "config.json"), fmt.Sprintf(`{"pebble": {
		"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q, "tlsPort": %s, "httpPort": %s, "keyAlgorithm": "ecdsa",
		"profiles": {"shortlived": {"validityPeriod": %.0f}}}}`, p.address, management, p.trust, save("key.pem", "PRIVATE KEY", key), securePort, plainPort, validity.Seconds())))
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	rig.Eventually(t, "Pebble serves", func() bool {
		directory, err := borrowed.Client().Head("https://" + p.address + "/dir")
		if err != nil || directory.Body.Close() != nil {
			return false
		}
		response, err := borrowed.Client().Get("https://" + management + "/roots/0")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		root, _ := io.ReadAll(response.Body)
		return p.roots.AppendCertsFromPEM(root)
	})
	return p
}

func (p pebble) launch(t *testing.T, data, host string) *rig.Process {
	t.Helper()
	return launchWith(t, []string{"SSL_CERT_FILE=" + p.trust, "TICTACSSH_HTTPS=" + host}, httpsOnLoopback(data, p.secure, p.plain, p.address)...)
}

// awaitCertificate waits until the server shows one for a host that is valid now.
func (p pebble) awaitCertificate(t *testing.T, host string) (leaf *x509.Certificate) {
	t.Helper()
	rig.Eventually(t, "there is a valid certificate", func() bool {
		time.Sleep(100 * time.Millisecond) // within the rate of connections
		conn, err := tls.Dial("tcp", p.secure, &tls.Config{RootCAs: p.roots, ServerName: host})
		if err == nil {
			leaf = conn.ConnectionState().PeerCertificates[0]
			_ = conn.Close()
		}
		return err == nil
	})
	return leaf
}

func TestHTTPSGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"127.0.0.1", "localhost"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			authority, data := startPebble(t, 160*time.Hour), t.TempDir()
			server := authority.launch(t, data, host)
			first := authority.awaitCertificate(t, host)
			awaitLog(t, server, `authority's terms" terms=.*Do%20what%20thou%20wilt`)
			awaitLog(t, server, `serving the page over HTTPS" url=https://`+host+"/")
			rig.Open(t, server.Address, rig.Login{}, "new --json").Expect(`"link":"https://` + host + `/#join-.*@` + host + `"`)
			redirect, _ := get(t, "http://"+authority.plain+"/", nil)
			wantMatch(t, redirect.Header.Get("Location")+redirect.Header.Get("Set-Cookie"), "^https://"+host+"/$")

			client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: authority.roots, ServerName: host}}}
			page, err := client.Head("https://" + authority.secure + "/")
			if err != nil {
				t.Fatal(err)
			}
			cookie := wantMatch(t, page.Header.Get("Set-Cookie"), `^(__Host-\S+);.*Secure`)[1]
			conn, _, err := websocket.Dial(t.Context(), "wss://"+authority.secure+"/socket", &websocket.DialOptions{HTTPClient: client, HTTPHeader: http.Header{"Cookie": {cookie}}})
			if err != nil {
				t.Fatal(err)
			}
			_, hello, _ := conn.Read(t.Context())
			wantMatch(t, string(hello), `"guest":false`)
			_ = conn.CloseNow()

			if err := server.Stop(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			authority.launch(t, data, host)
			if kept, _ := filepath.Glob(filepath.Join(data, "certificates/*/*/*/*.crt")); len(kept) != 1 || !authority.awaitCertificate(t, host).Equal(first) {
				t.Errorf("the certificate was not kept: %q", kept)
			}
		})
	}
}

func TestHTTPSRenewsACertificateThatHasRunOut(t *testing.T) {
	t.Parallel()
	const host = "127.0.0.1"
	authority, data := startPebble(t, 8*time.Second), t.TempDir()
	server := authority.launch(t, data, host)
	first := authority.awaitCertificate(t, host)
	_ = server.Stop(os.Interrupt)
	time.Sleep(time.Until(first.NotAfter) + time.Second)
	authority.launch(t, data, host)
	authority.awaitCertificate(t, host)
}

// It is not parallel, since it sets the library's default roots. These servers run in the test, so that they can check more often.
func TestHTTPSRenewsACertificateWhileItServes(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "localhost"} {
		authority := startPebble(t, 6*time.Second)
		api, _ := os.ReadFile(authority.trust)
		certmagic.DefaultACME.TrustedRoots = x509.NewCertPool()
		certmagic.DefaultACME.TrustedRoots.AppendCertsFromPEM(api)
		secure, secureErr := net.Listen("tcp", authority.secure)
		plain, plainErr := net.Listen("tcp", authority.plain)
		if err := errors.Join(secureErr, plainErr); err != nil {
			t.Fatal(err)
		}
		s := rig.Serve(t, func(c *server.Config) {
			c.Web.HTTPS = web.HTTPS{
				Host: host, Directory: "https://" + authority.address + "/dir", Folder: t.TempDir(), Secure: secure, Plain: plain, CheckEvery: 200 * time.Millisecond,
			}
		})
		first := authority.awaitCertificate(t, host)
		rig.Eventually(t, "the certificate is renewed", func() bool { return authority.awaitCertificate(t, host).NotAfter.After(first.NotAfter) })
		s.Stop()
	}
}

func TestSSHGoesOnIfHTTPSFails(t *testing.T) {
	t.Parallel()
	for secure, cause := range map[string]string{"127.0.0.1:0": "could not get certificate.*connection refused", rig.Serve(t).Address: "HTTPS is off.*already in use"} {
		server := launchWith(t, nil, append(httpsOnLoopback(t.TempDir(), secure, "127.0.0.1:0", "127.0.0.1:1"), "--https", "localhost")...)
		awaitLog(t, server, cause)
		wantNoMatch(t, printedBy(t, server.Address, rig.Login{}, "new --json", ""), "link")
		if err := server.Stop(os.Interrupt); err != nil {
			t.Error(err)
		}
	}
}

package web

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// LetsEncrypt is the directory of the usual authority.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// HTTPS is what a certificate is for, and where it comes from.
type HTTPS struct {
	Host      string // a name or an IP address
	Directory string // the authority's
	Folder    string // keeps the certificate and the account
	// Ports 443 and 80 arrive here. The second may be nil.
	Secure, Plain net.Listener
	CheckEvery    time.Duration // whether the certificate has reached the last third of its life; 0 is every 10 minutes
}

// Certificate is the server's certificate, got and renewed by ACME.
type Certificate struct {
	https  HTTPS
	cache  *certmagic.Cache
	config *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// NewCertificate contacts nobody yet. Keep must follow.
func NewCertificate(https HTTPS) *Certificate {
	c, logger := &Certificate{https: https}, libraryLog()
	c.cache = certmagic.NewCache(certmagic.CacheOptions{
		Logger: logger, RenewCheckInterval: https.CheckEvery,
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return c.config, nil },
	})
	c.config = certmagic.New(c.cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: https.Folder}, Logger: logger, OCSP: certmagic.OCSPConfig{DisableStapling: true},
		DefaultServerName: https.Host, // a browser sends no name for an IP address
		OnEvent: func(_ context.Context, event string, _ map[string]any) error {
			if event == "cached_managed_cert" {
				slog.Info("serving the page over HTTPS", "url", c.URL())
			}
			return nil
		},
	})
	// The library finds these ports in use, and leaves the challenges to their listeners.
	secure := https.Secure.Addr().(*net.TCPAddr)
	issuer := certmagic.ACMEIssuer{CA: https.Directory, Agreed: true, Logger: logger, AltTLSALPNPort: secure.Port, DisableHTTPChallenge: https.Plain == nil}
	if https.Plain != nil {
		issuer.AltHTTPPort = https.Plain.Addr().(*net.TCPAddr).Port
	}
	if !secure.IP.IsUnspecified() {
		issuer.ListenHost = secure.IP.String()
	}
	if certmagic.SubjectIsIP(https.Host) {
		issuer.Profile = "shortlived" // the only one under which Let's Encrypt certifies an address
	}
	c.issuer = certmagic.NewACMEIssuer(c.config, issuer)
	c.config.Issuers = []certmagic.Issuer{c.issuer}
	return c
}

// libraryLog passes certmagic's warnings to our log. A scanner can provoke some, so only a few of each kind a minute.
func libraryLog() *zap.Logger {
	out := slog.NewLogLogger(slog.With("from", "--https").Handler(), slog.LevelWarn).Writer()
	core := zapcore.NewCore(zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "msg", ConsoleSeparator: " "}), zapcore.AddSync(out), zap.WarnLevel)
	return zap.New(zapcore.NewSamplerWithOptions(core, time.Minute, 2, 0))
}

// Keep loads or gets the certificate, and renews it until ctx ends. A failure is logged, and tried again with growing pauses.
func (c *Certificate) Keep(ctx context.Context) {
	defer c.cache.Stop()
	if err := c.config.ManageAsync(ctx, []string{c.https.Host}); err != nil {
		slog.Error("HTTPS is off, and SSH goes on", "error", err)
	}
	if directory, err := (&acme.Client{Directory: c.https.Directory}).GetDirectory(ctx); err != nil {
		slog.Warn("cannot reach the certificate authority; SSH goes on", "error", err)
	} else if directory.Meta != nil {
		slog.Info("--https accepts the certificate authority's terms", "terms", directory.Meta.TermsOfService)
	}
	<-ctx.Done()
}

// Ready reports whether there is a certificate to serve.
func (c *Certificate) Ready() bool { return len(c.cache.AllMatchingCertificates(c.https.Host)) > 0 }

// URL returns the page's.
func (c *Certificate) URL() string {
	return "https://" + strings.TrimSuffix(net.JoinHostPort(c.https.Host, "443"), ":443") + "/"
}

// TLSConfig serves the certificate, and the authority's challenge on port 443.
func (c *Certificate) TLSConfig() *tls.Config {
	config := c.config.TLSConfig()
	config.NextProtos = append([]string{"http/1.1"}, config.NextProtos...)
	return config
}

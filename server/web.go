package server

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"tictacssh/server/web"
)

// WebConfig is where the page is served. The zero value is nowhere.
type WebConfig struct {
	Wanted   bool         // over plain HTTP; set before the listener is opened, for Check
	Listener net.Listener // for plain HTTP
	URL      string       // what links show; may be empty
	HTTPS    web.HTTPS
}

func (c Config) checkWeb() error {
	w := c.Web
	on := w.Wanted || w.Listener != nil || w.HTTPS.Host != ""
	host, hostErr := parsePublicAddress(w.HTTPS.Host)
	switch link, err := url.Parse(w.URL); {
	case on && c.AllowKeys != "":
		return errors.New("--allow-keys makes the server private, but the page would let in any browser, since a browser has no SSH key; drop --web and --https, or --allow-keys")
	case hostErr != nil || host.port != 0:
		return fmt.Errorf("--https %q is not a name such as play.example.com, or an IP address", w.HTTPS.Host)
	case w.URL == "":
	case !on:
		return errors.New("--web-url is only what links show; to serve the page, add --web or --https")
	case err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Host == "" || strings.ContainsAny(w.URL, "?#@ "):
		return fmt.Errorf("--web-url %q is not a URL such as https://play.example.com", w.URL)
	}
	return nil
}

func (s *Server) webPorts() (ports []*port) {
	config := s.config.Web
	site := web.Site{URL: config.URL, Patience: s.config.Timeouts.Greeting}
	if config.Listener != nil {
		ports = append(ports, &port{Listener: config.Listener, refusal: web.Refusal, forwarded: true, speak: func(c *connection) { c.browse(site, c) }})
	}
	if s.certificate == nil {
		return ports
	}
	secure := s.certificate.TLSConfig()
	ports = append(ports, &port{
		Listener: config.HTTPS.Secure, speak: func(c *connection) { c.browse(site, tls.Server(c, secure)) },
		refusal: func(error) string { return "" }, // words would cost a handshake
	})
	if config.HTTPS.Plain != nil {
		ports = append(ports, &port{Listener: config.HTTPS.Plain, refusal: web.Refusal, speak: func(c *connection) { site.Redirect(c, s.certificate) }})
	}
	return ports
}

// pageFor returns the page's URL for the friends of someone whose invites name a host, or "" while no page is served.
func (s *Server) pageFor(lines sshLines) string {
	config := s.config.Web
	switch {
	case config.URL != "":
		return strings.TrimSuffix(config.URL, "/") + "/"
	case s.certificate != nil && s.certificate.Ready():
		return s.certificate.URL()
	case config.Listener == nil:
		return ""
	}
	host, bound := lines.host, addrPort(config.Listener.Addr())
	switch {
	case s.invites.public.host != "":
	case !bound.Addr().IsUnspecified() && host != unknownHost:
		host = bound.Addr().WithZone("").String()
	case isThisMachine(host): // which would be no use to a phone
		host = cmp.Or(lanAddress(), host)
	}
	return "http://" + strings.TrimSuffix(net.JoinHostPort(host, strconv.Itoa(int(bound.Port()))), ":80") + "/"
}

func isThisMachine(host string) bool {
	address, _ := netip.ParseAddr(host)
	return host == "localhost" || address.IsLoopback()
}

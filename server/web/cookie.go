package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"regexp"
)

// cookieSeconds is the longest that browsers keep a cookie. Each visit starts it anew.
const cookieSeconds = 400 * 24 * 60 * 60

var tokenForm = regexp.MustCompile(`^[\w-]{26,128}$`)

// IsToken reports whether a secret is long enough to keep an account by.
func IsToken(secret string) bool { return tokenForm.MatchString(secret) }

// cookieName has the prefix under HTTPS that keeps plain HTTP and sibling domains from planting one.
func cookieName(secure bool) string {
	if secure {
		return "__Host-tictacssh"
	}
	return "tictacssh"
}

// tokenOf returns the token in a request's cookie, or "".
func tokenOf(r *http.Request, secure bool) string {
	if cookie, err := r.Cookie(cookieName(secure)); err == nil && IsToken(cookie.Value) {
		return cookie.Value
	}
	return ""
}

// keepToken gives a browser a token, or renews the one that it has. The server stores nothing of it yet.
func keepToken(w http.ResponseWriter, r *http.Request, secure bool) {
	token := cmp.Or(tokenOf(r, secure), rand.Text())
	// Under Strict, whoever follows a link from another site would come without the cookie, and have it replaced.
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(secure), Value: token, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode,
	})
}

package server

import (
	"errors"
	"io"
)

// OfferReload does nothing: Windows has no SIGHUP.
func OfferReload(string) (io.Closer, error) { return io.NopCloser(nil), nil }

// RequestReload always fails.
func RequestReload(string) error {
	return errors.New("on Windows, restart the server to have it read its key lists again")
}

// BecomeOwnerOf does nothing: on Windows, new files take their rights from the folder.
func BecomeOwnerOf(string) error { return nil }

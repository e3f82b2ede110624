package server

import (
	"testing"

	"tictacssh/server/gate"
)

func TestDefaultSessionLimitFitsMemoryAndDescriptors(t *testing.T) {
	for _, c := range []struct {
		megabytes, descriptors int64
		least, most            int
	}{
		{512, 1 << 20, 1000, 4000}, // the smallest machine that must hold 500 games
		{256, 1 << 20, 200, 1500},
		{64, 1 << 20, minSessions, minSessions},
		{64 << 10, 1024, 500, 1024 - ownDescriptors - 64},
		{64 << 10, 256, 100, 256 - ownDescriptors - 64},
	} {
		sessions := sessionsThatFit(c.megabytes<<20, c.descriptors)
		if sessions < c.least || sessions > c.most || int64(sessions+gate.SpareSockets(sessions)+ownDescriptors) > c.descriptors {
			t.Errorf("%d MB and %d descriptors: %d sessions", c.megabytes, c.descriptors, sessions)
		}
	}
}

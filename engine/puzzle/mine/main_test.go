package main

import (
	"bytes"
	"testing"

	"tictacssh/engine/puzzle"
)

func TestTheSeedDecidesWhatIsMined(t *testing.T) {
	for _, game := range puzzle.Games() {
		p := plans[game]
		p.games, p.wanted = 12, [puzzle.Longest + 1]int{2: 1, 3: 1}
		first := p.mine(game, 1)
		if len(first) == 0 || !bytes.Equal(first, p.mine(game, 1)) || bytes.Equal(first, p.mine(game, 2)) {
			t.Errorf("%s: %d bytes, which the seed does not decide", game, len(first))
		}
	}
}

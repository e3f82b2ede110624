package tui

import (
	"testing"

	"tictacssh/lobby"
)

func TestNoKeysHelpRunsIntoTheNextColumn(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) {
			inLobby(t, func(t *testing.T, l *lobby.Lobby) {
				d := scene(t, l)
				d.keys("?")
				if help, is := d.top().(*helpScreen); is {
					for _, k := range help.keys {
						if d.theme.WidthOf(k.Key) >= helpKeyWidth || helpKeyWidth+d.theme.WidthOf(k.Desc) >= helpColumnWidth {
							t.Errorf("too wide: %s %s", k.Key, k.Desc)
						}
					}
				}
			})
		})
	}
}

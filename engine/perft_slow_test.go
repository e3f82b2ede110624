//go:build slow

package engine

import "testing"

func TestUltimatePerftToDepth8(t *testing.T) { checkPerft(t, Ultimate, ultimatePerft) }

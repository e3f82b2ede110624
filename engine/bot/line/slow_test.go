//go:build slow

package line

import (
	"testing"

	"tictacssh/engine"
)

func TestValueOfFiveByFour(t *testing.T) { checkValue(t, custom(5, 4, 4), engine.Tie) }

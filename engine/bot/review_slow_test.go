//go:build slow

package bot

import "testing"

func TestReviewMarksAll200PlantedMoves(t *testing.T) { checkPlanted(t, 200) }

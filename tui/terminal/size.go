package terminal

// The largest window that is painted. A larger one is used from its top left.
const (
	MaxWidth  = 400
	MaxHeight = 150
)

// Size is a window's size in cells.
type Size struct{ Width, Height int }

// Clamp turns the size that a client claims into one that is safe to paint. A
// side that is not positive is unknown, and is taken from 80x24.
func Clamp(width, height int) Size {
	if width <= 0 {
		width = 80
	}
	if height <= 0 {
		height = 24
	}
	return Size{min(width, MaxWidth), min(height, MaxHeight)}
}

func (s Size) holds(x, y int) bool {
	return 0 <= x && x < s.Width && 0 <= y && y < s.Height
}

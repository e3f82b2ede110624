package canvas

import "strings"

// DigitsHeight is the rows that Digits takes.
const DigitsHeight = 3

// digits holds the rows of 0 to 9. Each is drawn from five rows of three pixels, an octal digit for each row.
var digits = func() (rows [10][DigitsHeight]string) {
	for digit, pixels := range strings.Fields("75557 26227 71747 71717 55711 74717 74757 71111 75757 75717") {
		pixels = "0" + pixels // so that it stands on the same line as a letter
		for y := range DigitsHeight {
			for bit := byte(4); bit > 0; bit >>= 1 {
				rows[digit][y] += HalfBlock(pixels[2*y]&bit != 0, pixels[2*y+1]&bit != 0)
			}
		}
	}
	return rows
}()

// Digits writes ASCII text with its digits and colons drawn large, in half blocks. A letter, such as a unit, stays small.
func (c *Canvas) Digits(x, y int, ink Ink, text string) {
	for i, letter := range text {
		switch {
		case '0' <= letter && letter <= '9':
			for row, pixels := range digits[letter-'0'] {
				c.Place(x, y+row, ink, pixels, 3)
			}
			x += 2
		case letter == ':':
			c.Place(x, y+1, ink, "▀", 1)
			c.Place(x, y+2, ink, "▀", 1)
		case letter == ' ':
			x--
		default:
			c.Put(x, y+DigitsHeight-1, ink|Bold, text[i:i+1])
		}
		x += 2
	}
}

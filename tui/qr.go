package tui

import (
	"charm.land/bubbles/v2/key"
	"github.com/skip2/go-qrcode"

	"tictacssh/lobby/wording"
	"tictacssh/tui/canvas"
)

var keyQR = bind("p", "QR code", "QR code, for a phone")

// qrKey lists the key, if the server has a page for a code to lead to.
func qrKey(transport wording.Transport) []key.Help {
	if transport.Page("") == "" {
		return nil
	}
	return []key.Help{keyQR.Help()}
}

// qrScreen shows a link as a QR code, until any key is pressed or a game starts.
type qrScreen struct {
	link    string
	modules [][]bool // true is dark; with the quiet zone
	// Without colours nothing tells a light terminal from a dark one, so the player can swap the two.
	inverted bool
}

func showQR(link string) action {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil { // there is no link
		return nil
	}
	return &qrScreen{link: link, modules: code.Bitmap()}
}

func (q *qrScreen) press(e env, k keyPress) action {
	if !k.is(keyQR) || e.theme.Coloured() {
		return closeScreen{}
	}
	q.inverted = !q.inverted
	return nil
}

// draw fills cells with their background, which unlike a block or a # leaves no gaps between them.
func (q *qrScreen) draw(e *env, c *canvas.Canvas) footer {
	shown := footer{message{q.link, canvas.Accent | canvas.Bold}, []key.Help{keyBack.Help()}}
	if !e.theme.Coloured() {
		shown.keys = append(shown.keys, keyQR.as("invert, if it does not scan"))
	}
	down, across := 1, 2 // modules in a row, and columns of a module
	if e.theme.HalfBlocks() {
		down, across = 2, 1
	}
	size := len(q.modules)
	width, height := size*across, (size+down-1)/down
	a := e.space.Centred(width, height)
	if a.Width < width || a.Height < height {
		c.Paragraph(e.space, canvas.Normal, "The QR code needs a larger window.")
		return shown
	}
	for y := range height {
		for x := range width {
			top, bottom := q.light(x/across, y*down), q.light(x/across, (y+1)*down-1)
			ink := canvas.Stark
			if top {
				ink |= canvas.Reverse
			}
			c.Place(a.X+x, a.Y+y, ink, canvas.HalfBlock(false, top != bottom), 1)
		}
	}
	return shown
}

func (q *qrScreen) light(x, y int) bool {
	return (y >= len(q.modules) || !q.modules[y][x]) != q.inverted
}

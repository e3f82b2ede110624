package tui

import (
	"fmt"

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

// newQR returns nil if there is no link.
func newQR(link string) *qrScreen {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return nil
	}
	return &qrScreen{link: link, modules: code.Bitmap()}
}

func showQR(link string) action {
	if q := newQR(link); q != nil {
		return q
	}
	return nil
}

func (q *qrScreen) press(e env, k keyPress) action {
	if !k.is(keyQR) || e.theme.Coloured() {
		return closeScreen{}
	}
	q.inverted = !q.inverted
	return nil
}

func (q *qrScreen) draw(e *env, c *canvas.Canvas) footer {
	shown := footer{message{q.link, canvas.Accent | canvas.Bold}, []key.Help{keyBack.Help()}}
	if !e.theme.Coloured() {
		shown.keys = append(shown.keys, keyQR.as("invert, if it does not scan"))
	}
	width, height := q.size(e.theme)
	if a := e.space.Centred(width, height); a.Width == width && a.Height == height {
		q.drawCode(c, a)
	} else {
		drawMessage(c, e.space.Height/2, message{fmt.Sprintf("The QR code needs a window of %dx%d.", width, height+footerHeight), canvas.Normal})
	}
	return shown
}

// qrScale returns the modules in a row, and the columns of a module.
func qrScale(theme canvas.Theme) (down, across int) {
	if theme.HalfBlocks() {
		return 2, 1
	}
	return 1, 2
}

func (q *qrScreen) size(theme canvas.Theme) (width, height int) {
	down, across := qrScale(theme)
	return len(q.modules) * across, (len(q.modules) + down - 1) / down
}

// drawCode fills the cells of an area of its size with their background, which unlike a block or a # leaves no gaps between them.
func (q *qrScreen) drawCode(c *canvas.Canvas, a canvas.Area) {
	down, across := qrScale(c.Theme)
	for y := range a.Height {
		for x := range a.Width {
			top, bottom := q.light(x/across, y*down), q.light(x/across, (y+1)*down-1)
			ink := canvas.Stark
			if top {
				ink |= canvas.Reverse
			}
			c.Place(a.X+x, a.Y+y, ink, canvas.HalfBlock(false, top != bottom), 1)
		}
	}
}

func (q *qrScreen) light(x, y int) bool {
	return (y >= len(q.modules) || !q.modules[y][x]) != q.inverted
}

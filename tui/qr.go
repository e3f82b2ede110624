package tui

import (
	"strings"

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
}

func showQR(link string) action {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil { // there is no link
		return nil
	}
	return &qrScreen{link, code.Bitmap()}
}

func (*qrScreen) press(env, keyPress) action { return closeScreen{} }

func (q *qrScreen) draw(e *env, c *canvas.Canvas) footer {
	rows, width := q.rows(e.theme.HalfBlocks())
	shown := footer{message{q.link, canvas.Accent | canvas.Bold}, []key.Help{keyBack.Help()}}
	a := e.space.Centred(width, len(rows))
	if a.Width < width || a.Height < len(rows) {
		c.Paragraph(e.space, canvas.Normal, "The QR code needs a larger window.")
		return shown
	}
	for y, row := range rows {
		c.Place(a.X, a.Y+y, canvas.Normal, row, width)
	}
	return shown
}

// rows draws the light modules, which suits the usual dark terminal. On a light one the code is inverted, which most phones read too.
func (q *qrScreen) rows(halfBlocks bool) (rows []string, width int) {
	size := len(q.modules)
	light := func(x, y int) bool { return y < size && !q.modules[y][x] }
	step, across := 1, 2
	if halfBlocks {
		step, across = 2, 1
	}
	for y := 0; y < size; y += step {
		var row strings.Builder
		for x := range size * across {
			row.WriteString(canvas.HalfBlock(light(x/across, y), light(x/across, y+step-1)))
		}
		rows = append(rows, row.String())
	}
	return rows, size * across
}

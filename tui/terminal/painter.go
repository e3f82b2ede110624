package terminal

import (
	"strings"
	"sync"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// painter builds the bytes of one frame. Painters are pooled, so a connection
// holds no buffer between frames.
type painter struct {
	buf    []byte
	width  int
	ruler  Ruler
	at     position
	pen    uv.Style
	parser *ansi.Parser
	packer *packer
	last   answer
	pens   map[[2]uv.Style]string // the sequence from one pen to another
}

// setting is what the painting of a frame depends on, besides that frame and the one before.
type setting struct {
	size  Size
	ruler Ruler
	at    position
}

// answer is the last painting that a painter worked out. An audience asks for the same one many times over.
type answer struct {
	setting
	before, kept frame
	after, buf   []byte
	end          position
	rows         int
}

var painters = sync.Pool{New: func() any {
	parser := new(ansi.Parser)
	parser.SetParamsSize(32)
	return &painter{parser: parser, packer: new(packer), pens: map[[2]uv.Style]string{}}
}}

func newPainter(width int, ruler Ruler, at position) *painter {
	p := painters.Get().(*painter)
	p.buf, p.width, p.ruler, p.at, p.pen = p.buf[:0], width, ruler, at, uv.Style{}
	return p
}

func (p *painter) release() { painters.Put(p) }

func (p *painter) put(s string) { p.buf = append(p.buf, s...) }

// toggle switches a mode of the terminal unless it is already as wanted.
func (p *painter) toggle(mode *bool, want bool, on, off string) {
	if want && !*mode {
		p.put(on)
	} else if !want && *mode {
		p.put(off)
	}
	*mode = want
}

// paint turns the frame shown into content, of which it keeps only a copy. It returns how many rows differ.
func (p *painter) paint(shown *frame, content string, height int) (rows int) {
	asked, start, last := setting{Size{p.width, height}, p.ruler, p.at}, len(p.buf), &p.last
	if asked == last.setting && content == stringOf(last.after) && shown.equal(&last.before) {
		p.buf, p.at = append(p.buf, last.buf...), last.end
		shown.set(last.kept)
		return last.rows
	}
	before, after := p.packer.unpack(*shown), content
	if before == after {
		return 0
	}
	for y := 0; y < height && (before != "" || after != ""); y++ {
		var was, is string
		was, before, _ = strings.Cut(before, "\n")
		is, after, _ = strings.Cut(after, "\n")
		if was != is {
			rows++
			p.paintRow(y, p.row(was), p.row(is))
		}
	}
	p.setPen(&uv.Style{})
	last.setting, last.end, last.rows = asked, p.at, rows
	last.after, last.buf = append(last.after[:0], content...), append(last.buf[:0], p.buf[start:]...)
	last.before.copy(*shown)
	last.kept.copy(p.packer.pack(content))
	shown.set(last.kept)
	return rows
}

func (p *painter) row(text string) *row { return &row{rest: text, parser: p.parser, ruler: p.ruler} }

// paintRow walks both rows in step and draws the cells that differ.
func (p *painter) paintRow(y int, was, is *row) {
	for {
		if was.rest == is.rest && was.pen == is.pen {
			return
		}
		if was.rest != "" && is.rest != "" && was.rest[0] == is.rest[0] && was.pen == is.pen {
			is.skipShared(was)
		}
		at, inked := position{is.x, y}, is.inked
		if at.x >= p.width {
			return
		}
		old, c := was.next(), is.next()
		switch {
		case old == c && p.ruler.spill(c) == 0 && (was.pen == is.pen || was.blank(old) && is.blank(c)):
		case is.blank(c) && is.ended():
			p.eraseFrom(at)
			return
		case was.doubtful(old) || is.doubtful(c):
			p.repaintFrom(at, c, is)
			return
		default:
			p.draw(at, c, is, inked)
		}
	}
}

// repaintFrom erases the row from c on and draws it again, making no assumption
// about how far doubtful text moves the cursor. After text that may spill, the
// row runs on from wherever the cursor is, up to the next column.
func (p *painter) repaintFrom(at position, c cell, is *row) {
	p.put(ansi.ResetModeAutoWrap)
	p.eraseFrom(at)
	adrift, spilt := false, false
	for inked := at.x; is.x <= p.width; c = is.next() {
		if spilt && is.atColumn(c) {
			spilt = false
			for is.blank(c) && is.rest != "" {
				at.x = is.x
				c = is.next()
			}
			if is.blank(c) || is.x > p.width {
				break
			}
		}
		if adrift && !spilt && (!is.doubtful(c) || p.at != at) {
			adrift, p.at = false, nowhere
			p.eraseFrom(at)
		}
		if spilt || !is.blank(c) {
			p.draw(at, c, is, inked)
			spilt = spilt || p.ruler.spill(c) > 0
			adrift = spilt || is.doubtful(c)
		} else if is.rest == "" {
			break
		}
		at.x, inked = is.x, is.inked
	}
	if adrift {
		p.at = nowhere
	}
	p.put(ansi.SetModeAutoWrap)
}

// placeCursor moves to a cell of a frame. Only the terminal knows where that is after
// text that may spill, so the text is written again up to there.
func (p *painter) placeCursor(frame string, to position) {
	for range to.y {
		_, frame, _ = strings.Cut(frame, "\n")
	}
	text, _, _ := strings.Cut(frame, "\n")
	var spilt *row
	for r := p.row(text); r.x < to.x && r.rest != ""; {
		before := *r
		if c := r.next(); r.x > to.x || spilt != nil && r.x < to.x && r.atColumn(c) {
			spilt = nil
		} else if spilt == nil && p.ruler.spill(c) > 0 {
			spilt = new(before)
		}
	}
	if spilt == nil {
		p.move(to)
		return
	}
	p.put(ansi.ResetModeAutoWrap)
	for p.move(position{spilt.x, to.y}); spilt.x < to.x; {
		c := spilt.next()
		p.setPen(&spilt.pen)
		p.put(c.text)
	}
	p.setPen(&uv.Style{})
	p.put(ansi.SetModeAutoWrap)
	p.at = nowhere
}

// draw puts c, the cell that its row just gave. The columns from inked up to it
// are blank.
func (p *painter) draw(at position, c cell, is *row, inked int) {
	if gap := at.x - p.at.x; at.y == p.at.y && 0 < gap && gap <= 3 && inked <= p.at.x && sparesBlanks(&p.pen) {
		p.put("   "[:gap]) // shorter than a motion
	} else {
		p.move(at)
	}
	if !is.blank(c) || !sparesBlanks(&p.pen) {
		p.setPen(&is.pen)
	}
	p.put(c.text)
	if p.at = (position{is.x, at.y}); is.x >= p.width {
		p.at = nowhere // terminals differ on where the last column leaves the cursor
	}
}

func (p *painter) eraseFrom(at position) {
	p.move(at)
	if !sparesBlanks(&p.pen) {
		p.setPen(&uv.Style{})
	}
	p.put(ansi.EraseLineRight)
}

func (p *painter) setPen(pen *uv.Style) {
	if p.pen == *pen {
		return
	}
	change := [2]uv.Style{p.pen, *pen}
	sequence, known := p.pens[change]
	if !known { // the themes have few pens
		sequence = pen.Diff(&p.pen)
		p.pens[change] = sequence
	}
	p.put(sequence)
	p.pen = *pen
}

func (p *painter) move(to position) {
	p.buf, p.at = appendMotion(p.buf, p.at, to), to
}

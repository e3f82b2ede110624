package puzzle

import (
	"encoding/binary"

	"tictacssh/engine"
)

// A file holds the puzzles of one game. A move is a byte, and numbers are big-endian.
//
//	puzzle = size:2 id:4 rating:2 win_in:1 count:1 move... step
//	step   = count:1 (move reply step)... usual count:1 (move reply)...
//
// A step that is absent is a count of 0, and an absent reply is 255.

// Append adds the puzzle to the contents of a file.
func (z Puzzle) Append(file []byte) []byte {
	record := binary.BigEndian.AppendUint32(nil, uint32(z.ID))
	record = binary.BigEndian.AppendUint16(record, uint16(z.Rating))
	record = append(record, byte(z.WinIn), byte(len(z.Moves)))
	for _, move := range z.Moves {
		record = append(record, byte(move))
	}
	record = z.first.append(record)
	return append(binary.BigEndian.AppendUint16(file, uint16(len(record))), record...)
}

func (s *step) append(record []byte) []byte {
	if s == nil {
		return append(record, 0)
	}
	record = append(record, byte(len(s.right)))
	for _, b := range s.right {
		record = b.next.append(append(record, byte(b.move), byte(b.reply)))
	}
	record = append(record, byte(s.usual), byte(len(s.unusual)))
	for _, b := range s.unusual {
		record = append(record, byte(b.move), byte(b.reply))
	}
	return record
}

// reader is what is left of a file. It trusts it, since only embedded files are read.
type reader string

func (r *reader) take(size int) (taken reader) {
	taken, *r = (*r)[:size], (*r)[size:]
	return taken
}

func (r *reader) number(size int) (n uint32) {
	for _, b := range []byte(r.take(size)) {
		n = n<<8 | uint32(b)
	}
	return n
}

func (r *reader) move() engine.Move {
	if move := r.number(1); move != 255 {
		return engine.Move(move)
	}
	return noMove
}

func (r *reader) record() reader { return r.take(int(r.number(2))) }

func (r *reader) entry() Entry {
	return Entry{ID: ID(r.number(4)), Rating: int(r.number(2)), WinIn: int(r.number(1))}
}

func (r reader) puzzle(game engine.Game) Puzzle {
	z := Puzzle{Game: game, Entry: r.entry()}
	for range r.number(1) {
		z.Moves = append(z.Moves, r.move())
	}
	z.first = r.step()
	return z
}

func (r *reader) step() *step {
	var s step
	for range r.number(1) {
		s.right = append(s.right, branch{move: r.move(), reply: r.move(), next: r.step()})
	}
	if s.right == nil {
		return nil
	}
	s.usual = r.move()
	for range r.number(1) {
		s.unusual = append(s.unusual, branch{move: r.move(), reply: r.move()})
	}
	return &s
}

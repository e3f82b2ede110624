package ultimate

// fields is a set of fields for each small board, five boards to a word, so that they can be tested all at once.
type fields [2]uint64

const (
	lane  = 10                                  // bits for a board: its set, and one to carry into
	lanes = 1 | 1<<10 | 1<<20 | 1<<30 | 1<<40   // the lowest bit of each
	packs = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<(9*4) // by which a product brings those five bits together, from bit 36
)

func (f *fields) set(board int, set uint16) {
	word, shift := &f[uint(board)/5&1], uint(board)%5*lane
	*word = *word&^(all<<shift) | uint64(set)<<shift
}

// leadingTo returns the boards with a field that sends to one of some boards.
func (f *fields) leadingTo(boards uint16) uint16 {
	wanted := uint64(boards) * lanes
	pack := func(word uint64) uint16 { return uint16((word&wanted + all*lanes) >> 9 & lanes * packs >> 36 & 31) }
	return pack(f[0]) | pack(f[1])<<5
}

// targets returns the boards to which some field sends.
func (f *fields) targets() uint16 {
	word := f[0] | f[1]
	return uint16(word|word>>lane|word>>(2*lane)|word>>(3*lane)|word>>(4*lane)) & all
}

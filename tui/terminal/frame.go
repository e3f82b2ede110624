package terminal

import (
	"slices"
	"unsafe"

	"github.com/pierrec/lz4/v4"
)

// maxPlainFrame is the largest frame that is kept as it is, in bytes.
const maxPlainFrame = 4 << 10

// frame is what a connection keeps of the screen between two paintings. A large one is mostly blanks, lines
// and the same few marks, so compressed it grows with what it says, and hardly with the window.
type frame struct {
	data   string
	length int // before compression; 0 if there was none
}

// packer has the buffers for compressing frames.
type packer struct {
	compressor    lz4.Compressor
	plain, packed []byte
}

func (p *packer) pack(content string) frame {
	if len(content) <= maxPlainFrame {
		return frame{data: content}
	}
	bound := lz4.CompressBlockBound(len(content))
	p.packed = slices.Grow(p.packed[:0], bound)[:bound]
	n, _ := p.compressor.CompressBlock(bytesOf(content), p.packed) // it cannot fail with room for the bound
	return frame{string(p.packed[:n]), len(content)}
}

// unpack gives the content of a frame, which is valid until the next call.
func (p *packer) unpack(f frame) string {
	if f.length == 0 {
		return f.data
	}
	p.plain = slices.Grow(p.plain[:0], f.length)[:f.length]
	n, _ := lz4.UncompressBlock(bytesOf(f.data), p.plain) // pack made it
	return unsafe.String(&p.plain[0], n)
}

// bytesOf spares a copy of each frame. The bytes are only read.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

package terminal

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/pierrec/lz4/v4"
)

// maxPlainFrame is the largest frame that is kept as it is, in bytes.
const maxPlainFrame = 1 << 10

// frame is what a connection keeps of the screen between two paintings. A large one is mostly blanks, lines
// and the same few marks, so compressed it grows with what it says, and hardly with the window.
type frame struct {
	data   []byte // overwritten by the next frame, so that painting makes no garbage
	length int    // before compression; 0 if there was none
}

func (f *frame) equal(other *frame) bool {
	return f.length == other.length && bytes.Equal(f.data, other.data)
}

func (f *frame) copy(other frame) { f.data, f.length = append(f.data[:0], other.data...), other.length }

// set is copy for a frame that a connection keeps, and so has little room to spare.
func (f *frame) set(other frame) {
	if size := len(other.data); size > cap(f.data) {
		f.data = make([]byte, 0, size+size/8)
	}
	f.copy(other)
}

// packer has the buffers for compressing frames. What it returns is valid until its next call.
type packer struct {
	compressor    lz4.Compressor
	plain, packed []byte
}

func (p *packer) pack(content string) frame {
	if len(content) <= maxPlainFrame {
		return frame{data: bytesOf(content)}
	}
	bound := lz4.CompressBlockBound(len(content))
	p.packed = slices.Grow(p.packed[:0], bound)[:bound]
	n, _ := p.compressor.CompressBlock(bytesOf(content), p.packed) // it cannot fail with room for the bound
	return frame{p.packed[:n], len(content)}
}

func (p *packer) unpack(f frame) string {
	if f.length == 0 {
		return stringOf(f.data)
	}
	p.plain = slices.Grow(p.plain[:0], f.length)[:f.length]
	n, _ := lz4.UncompressBlock(f.data, p.plain) // pack made it
	return stringOf(p.plain[:n])
}

func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// bytesOf spares a copy of each frame. The bytes are only read.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

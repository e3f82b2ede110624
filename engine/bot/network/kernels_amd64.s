//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function does what its namesake in Go does.

// FOUR applies an instruction to Y4-Y7 and the row at AX.
#define FOUR(op) \
	op (AX), Y4, Y4; \
	op 32(AX), Y5, Y5; \
	op 64(AX), Y6, Y6; \
	op 96(AX), Y7, Y7

#define LOAD(a, b, c, d) \
	VMOVDQU (AX), a; \
	VMOVDQU 32(AX), b; \
	VMOVDQU 64(AX), c; \
	VMOVDQU 96(AX), d

// ROW points AX at the row, from DX, whose number is at an offset from SI.
#define ROW(at) \
	MOVWQZX (at)(SI), AX; \
	SHLQ    $7, AX; \
	ADDQ    DX, AX

// POSITIVE applies an instruction to a total and the positive part of a sum. Y14 is zero.
#define POSITIVE(op, sum, total) \
	VPMAXSW Y14, sum, Y8; \
	op      Y8, total, total

#define POOL(op) \
	POSITIVE(op, Y4, Y0); \
	POSITIVE(op, Y5, Y1); \
	POSITIVE(op, Y6, Y2); \
	POSITIVE(op, Y7, Y3)

TEXT ·repoolAVX2(SB), NOSPLIT, $0-64
	MOVQ  to+0(FP), DI
	MOVQ  from+8(FP), AX
	MOVQ  rows_base+16(FP), DX
	MOVQ  changes_base+40(FP), SI
	MOVQ  changes_len+48(FP), CX
	VPXOR Y14, Y14, Y14
	LOAD(Y0, Y1, Y2, Y3)
	TESTQ CX, CX
	JZ    done

change:
	ROW(0)
	LOAD(Y4, Y5, Y6, Y7)
	ROW(2)
	FOUR(VPADDW)
	ROW(4)
	FOUR(VPADDW)
	ROW(6)
	FOUR(VPADDW)
	POOL(VPSUBW)
	ROW(Change_From)
	FOUR(VPSUBW)
	ROW(Change_To)
	FOUR(VPADDW)
	POOL(VPADDW)
	ADDQ $Change__size, SI
	DECQ CX
	JNZ  change

done:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET

#define HALF(at) \
	ROW(at); \
	VPADDW (AX), Y0, Y0; \
	VPADDW 32(AX), Y1, Y1

TEXT ·rateAVX2(SB), NOSPLIT, $0-88
	MOVQ    ratings_base+0(FP), DI
	MOVQ    cells_base+24(FP), SI
	MOVQ    cells_len+32(FP), CX
	MOVQ    side+72(FP), DX
	SHLQ    $6, DX
	ADDQ    rows_base+48(FP), DX
	MOVQ    weights+80(FP), AX
	VMOVDQU (AX), Y2
	VMOVDQU 32(AX), Y3
	VPXOR   Y14, Y14, Y14
	TESTQ   CX, CX
	JZ      done

cell:
	ROW(0)
	VMOVDQU      (AX), Y0
	VMOVDQU      32(AX), Y1
	HALF(2)
	HALF(4)
	HALF(6)
	VPMAXSW      Y14, Y0, Y0
	VPMAXSW      Y14, Y1, Y1
	VPMADDWD     Y2, Y0, Y0
	VPMADDWD     Y3, Y1, Y1
	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, (DI)
	ADDQ         $4, DI
	ADDQ         $8, SI
	DECQ         CX
	JNZ          cell

done:
	VZEROUPPER
	RET

// PART adds to a layer 16 channels of the row, from DX, whose number is at an offset from SI.
#define PART(at, layer) \
	MOVWQZX (at)(SI), AX; \
	SHLQ    $6, AX; \
	VPADDW  (DX)(AX*1), layer, layer

// CELL works out a cell's layer, and adds its positive parts to Y9.
#define CELL(at, layer) \
	VPXOR   layer, layer, layer; \
	PART(at, layer); \
	PART(at+2, layer); \
	PART(at+4, layer); \
	PART(at+6, layer); \
	VPMAXSW Y14, layer, Y11; \
	VPADDW  Y11, Y9, Y9

// LINE adds the positive parts of the total of three layers to Y10.
#define LINE(a, b, c) \
	VPADDW  a, b, Y11; \
	VPADDW  c, Y11, Y11; \
	VPMAXSW Y14, Y11, Y11; \
	VPADDW  Y11, Y10, Y10

TEXT ·gatherAVX2(SB), NOSPLIT, $0-40
	MOVQ  pools+0(FP), DI
	MOVQ  cells+8(FP), SI
	MOVQ  rows_base+16(FP), DX
	MOVQ  $2, CX
	VPXOR Y14, Y14, Y14

half:
	VPXOR   Y9, Y9, Y9
	VPXOR   Y10, Y10, Y10
	CELL(0, Y0)
	CELL(8, Y1)
	CELL(16, Y2)
	CELL(24, Y3)
	CELL(32, Y4)
	CELL(40, Y5)
	CELL(48, Y6)
	CELL(56, Y7)
	CELL(64, Y8)
	LINE(Y0, Y1, Y2)
	LINE(Y3, Y4, Y5)
	LINE(Y6, Y7, Y8)
	LINE(Y0, Y3, Y6)
	LINE(Y1, Y4, Y7)
	LINE(Y2, Y5, Y8)
	LINE(Y0, Y4, Y8)
	LINE(Y2, Y4, Y6)
	VMOVDQU Y9, (DI)
	VMOVDQU Y10, 64(DI)
	ADDQ    $32, DI
	ADDQ    $32, DX
	DECQ    CX
	JNZ     half
	VZEROUPPER
	RET

// PAIR adds the products of a pair of inputs, which a shuffle picks from both halves of Y4, to two totals.
#define PAIR(shuffle, at, low, high) \
	VPSHUFD  $(shuffle), Y4, Y5; \
	VPMADDWD (at)(BX), Y5, Y6; \
	VPMADDWD (at+32)(BX), Y5, Y7; \
	VPADDD   Y6, low, low; \
	VPADDD   Y7, high, high

// OUTPUT leaves the terms of an output in a register, from the hidden units in Y0 and Y1.
#define OUTPUT(at, terms) \
	VPMULLD (block_outputs+at)(DX), Y0, terms; \
	VPMULLD (block_outputs+at+32)(DX), Y1, Y4; \
	VPADDD  Y4, terms, terms

TEXT ·forwardAVX2(SB), NOSPLIT, $0-40
	MOVQ    totals+0(FP), DI
	MOVQ    sums_base+8(FP), SI
	MOVQ    sums_len+16(FP), CX
	MOVQ    b+32(FP), DX
	LEAQ    block_weights(DX), BX
	VMOVDQU block_bias(DX), Y0
	VMOVDQU (block_bias+32)(DX), Y1
	VPXOR   Y2, Y2, Y2
	VPXOR   Y3, Y3, Y3
	VPXOR   Y14, Y14, Y14

inputs:
	VBROADCASTI128 (SI), Y4
	VPMAXSW        Y14, Y4, Y4
	PAIR(0x00, 0, Y0, Y1)
	PAIR(0x55, 64, Y2, Y3)
	PAIR(0xaa, 128, Y0, Y1)
	PAIR(0xff, 192, Y2, Y3)
	ADDQ           $16, SI
	ADDQ           $256, BX
	SUBQ           $8, CX
	JG             inputs

	VPADDD       Y2, Y0, Y0
	VPADDD       Y3, Y1, Y1
	VPMAXSD      Y14, Y0, Y0
	VPMAXSD      Y14, Y1, Y1
	VPSRAD       $const_hiddenShift, Y0, Y0
	VPSRAD       $const_hiddenShift, Y1, Y1
	OUTPUT(0, Y2)
	OUTPUT(64, Y3)
	VPHADDD      Y3, Y2, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VMOVQ        (DI), X1
	VPADDD       X1, X0, X0
	VMOVQ        X0, (DI)
	VZEROUPPER
	RET

// NEXT moves DI and SI on by eight floats, and repeats a loop while CX counts more.
#define NEXT(loop) \
	ADDQ $32, DI; \
	ADDQ $32, SI; \
	SUBQ $8, CX; \
	JG   loop

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	VBROADCASTSS scale+48(FP), Y1

loop:
	VMULPS  (SI), Y1, Y0
	VADDPS  (DI), Y0, Y0
	VMOVUPS Y0, (DI)
	NEXT(loop)
	VZEROUPPER
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), DI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), SI
	VXORPS Y0, Y0, Y0

loop:
	VMOVUPS      (SI), Y1
	VMULPS       (DI), Y1, Y1
	VADDPS       Y1, Y0, Y0
	NEXT(loop)
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

TEXT ·gateAVX2(SB), NOSPLIT, $0-48
	MOVQ   values_base+0(FP), DI
	MOVQ   values_len+8(FP), CX
	MOVQ   by_base+24(FP), SI
	VXORPS Y1, Y1, Y1

loop:
	VCMPPS  $1, (SI), Y1, Y0 // 0 < by
	VANDPS  (DI), Y0, Y0
	VMOVUPS Y0, (DI)
	NEXT(loop)
	VZEROUPPER
	RET

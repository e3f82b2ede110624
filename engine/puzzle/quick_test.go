//go:build !slow

package puzzle

const sampleEvery, thoroughness = 100, 1

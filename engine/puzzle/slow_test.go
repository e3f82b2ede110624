//go:build slow

package puzzle

const sampleEvery, thoroughness = 1, 10

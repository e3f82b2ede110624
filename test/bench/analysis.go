package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

func (b *bench) analysis() error {
	return b.besideSearches("people analysing", "an analysis", (*challengers).analyse, func(int) string { return "menu" })
}

// analyse asks for one new position after another.
func (c *challengers) analyse(in io.Writer, lines *json.Decoder, number int) (err error) {
	for random := search.Seeded(uint64(number)); err == nil; {
		v := deepGame(number).Variant()
		moves, asked := line.Scatter(v, 6, random), time.Now()
		if v.Game == engine.Ultimate {
			moves = search.RandomMoves(v.Start(), 12, random)
		}
		if _, err = fmt.Fprintln(in, "analyse --game", v, strings.Join(v.CellNames(moves), " ")); err == nil {
			err = awaitAnalysis(lines)
		}
		if c.mu.Lock(); err == nil {
			c.answers = append(c.answers, time.Since(asked))
		}
		c.mu.Unlock()
	}
	return err
}

func awaitAnalysis(lines *json.Decoder) error {
	for {
		var object struct{ Type, Message string }
		if err := lines.Decode(&object); err != nil || object.Type == "analysis" {
			return err
		} else if object.Type == "error" {
			return errors.New(object.Message)
		}
	}
}

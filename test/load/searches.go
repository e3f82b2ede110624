package load

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
)

// deepGame alternates the two games that need a search.
func deepGame(number int) engine.Game { return []engine.Game{engine.Ultimate, engine.Gomoku}[number%2] }

// Challenge starts programs that answer each move of hard at once with a random one. Waits is for the computer's answers.
func (p *Programs) Challenge(address string, count int) error {
	return Each(count, func(i int) error {
		session, err := p.connect(address, fmt.Sprint("Challenger", i), "bot hard --game "+string(deepGame(i)))
		if err == nil {
			p.run(func() error { return p.challenge(session, search.Seeded(uint64(i))) })
		}
		return err
	})
}

func (p *Programs) challenge(session program, random *rand.Rand) (err error) {
	var (
		moved time.Time
		o     object
	)
	for err == nil {
		switch o, err = session.next(); {
		case o.Status == "over":
			moved = time.Time{}
			_, err = fmt.Fprintln(session, "/rematch")
		case o.toMove():
			p.waited(moved)
			moved = time.Now()
			_, err = fmt.Fprintln(session, o.Legal[random.IntN(len(o.Legal))])
		}
	}
	return err
}

// Analyse starts programs that ask for one new position after another. Waits is for the analyses.
func (p *Programs) Analyse(address string, count int) error {
	return Each(count, func(i int) error {
		session, err := p.connect(address, fmt.Sprint("Analyst", i), "menu")
		if err == nil {
			p.run(func() error { return p.analyse(session, deepGame(i).Variant(), search.Seeded(uint64(i))) })
		}
		return err
	})
}

func (p *Programs) analyse(session program, v engine.Variant, random *rand.Rand) error {
	for {
		moves, asked := line.Scatter(v, 6, random), time.Now()
		if v.Game == engine.Ultimate {
			moves = search.RandomMoves(v.Start(), 12, random)
		}
		_, err := fmt.Fprintln(session, "analyse --game", v, strings.Join(v.CellNames(moves), " "))
		for o := (object{}); err == nil && o.Type != "analysis"; {
			o, err = session.next()
		}
		if err != nil {
			return err
		}
		p.waited(asked)
	}
}

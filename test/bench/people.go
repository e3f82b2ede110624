package main

import (
	"fmt"
	"strings"
	"time"

	"tictacssh/test/load"
)

// timeTurnNotices times moves from the key to the notice on the home screen of an opponent who is not in the room.
func (s server) timeTurnNotices(pace load.Pace) (samples load.Samples, err error) {
	err = s.host(load.NewGames(1000, pace.Rounds, classic, "", s.mode), func(games load.Games) error {
		if err = load.Each(len(games), func(i int) error { return games[i].StepOut(s.Address) }); err == nil {
			samples, err = pace.Sample(1, func(_, round int) (time.Duration, error) {
				players := games[round].Players
				return players[1].Time(func() error { return players[0].Type("5") }, "Your move")
			})
		}
		return err
	})
	return samples, err
}

// timeChallenges times challenges from the sender's Enter to the other player's screen. Each pair is new, so no limit is met.
func (s server) timeChallenges(pace load.Pace) (load.Samples, error) {
	people := make(load.Clients, 2*pace.Rounds)
	defer people.Close()
	name := func(i int) string { return fmt.Sprint("Rival", i) }
	err := load.Each(len(people), func(i int) (err error) {
		people[i], _, err = load.Open(s.Address, s.mode.Login(name(i)), "menu --name "+name(i), s.mode.Menu)
		return err
	})
	for i := 0; i < len(people) && err == nil; i += 2 {
		if _, err = people[i].Ask("c", "whom?"); err == nil {
			err = people[i].Type(name(i + 1))
		}
	}
	if err != nil {
		return nil, err
	}
	return pace.Sample(1, func(_, round int) (time.Duration, error) {
		return people[2*round+1].Time(func() error { return people[2*round].Type("\r") }, "Challenge from")
	})
}

// timeHomeScreens times how long a newcomer's name takes to reach the last of many home screens.
func (s server) timeHomeScreens(people load.Clients, pace load.Pace) (load.Samples, error) {
	newcomers := make(load.Clients, pace.Rounds)
	defer newcomers.Close()
	return pace.Sample(1, func(_, round int) (_ time.Duration, err error) {
		name := strings.Repeat(string(rune('A'+round)), 6) // unlike the one before in every cell, so it is sent whole
		if newcomers[round], err = load.Dial(s.Address, s.mode.Login(name)); err != nil {
			return 0, err
		}
		for _, person := range people {
			person.Expect(name)
		}
		start := time.Now()
		if _, err := newcomers[round].Start("menu --name "+name, s.mode.Menu); err != nil {
			return 0, err
		}
		last, err := people.Await()
		return last.Sub(start), err
	})
}

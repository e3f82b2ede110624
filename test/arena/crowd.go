package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"runtime"
	"slices"
	"sync"
	"time"

	"tictacssh/engine"
	"tictacssh/engine/bot"
	"tictacssh/engine/bot/search"
)

const (
	lobbyBudget = 800 * time.Millisecond // the most that the lobby allows for a move
	echoPeriod  = 10 * time.Millisecond
)

// crowd keeps a number of games of Hard against Medium going on one core, while a loopback
// echo stands in for people's moves. Medium answers at once, which is the worst case.
func crowd(v engine.Variant, _ []string) bool {
	var openings [][]engine.Move
	for number := range (*games + 1) / 2 {
		openings = append(openings, opening(v, search.Seeded(uint64(number))))
	}
	pool := bot.NewPool(1)
	hard, medium := computer(pool, bot.Hard, lobbyBudget), computer(pool, bot.Medium, 0)
	var (
		mu               sync.Mutex
		result           tally
		slowest          time.Duration
		counted, players sync.WaitGroup
	)
	timed := func(p engine.Position, seed uint64) engine.Move {
		start := time.Now()
		move := hard(p, seed)
		mu.Lock()
		defer mu.Unlock()
		slowest = max(slowest, time.Since(start))
		return move
	}
	ctx, finish := context.WithCancel(context.Background())
	counted.Add(*games)
	for number := range *games {
		players.Go(func() {
			merit := play(v, openings[number/2], number, contestant(timed).start, medium.start)
			mu.Lock()
			result.add(merit)
			mu.Unlock()
			counted.Done()
			// Whoever has finished keeps searching, so that the last games get no more time than the first.
			for request := (bot.Request{Level: bot.Hard, Budget: lobbyBudget}); ctx.Err() == nil; request.Seed++ {
				request.Position = must(v.Replay(openings[(number+int(request.Seed))%len(openings)]))
				_, _ = pool.Choose(ctx, request)
			}
		})
	}
	var heap uint64
	go func() {
		counted.Wait()
		heap = liveHeap()
		finish()
	}()
	delays := echoDelays(ctx)
	players.Wait()
	slices.Sort(delays)
	p99 := delays[len(delays)*99/100]
	fmt.Printf("%v: %d games at once, hard against medium: %v; slowest answer %v; echo p50 %v, p99 %v; live heap %d MB\n",
		v, *games, result, slowest.Round(time.Millisecond),
		delays[len(delays)/2].Round(100*time.Microsecond), p99.Round(100*time.Microsecond), heap>>20)
	return result.share() > 50 && slowest <= lobbyBudget && p99 < 25*time.Millisecond && heap < 32<<20
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// echoDelays sends a byte round a TCP connection at fixed times until ctx ends. Each delay
// counts from when the byte was due to be sent, so that a stall cannot hide itself.
func echoDelays(ctx context.Context) (delays []time.Duration) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	client, server := must(net.Dial("tcp", listener.Addr().String())), must(listener.Accept())
	defer client.Close()
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, server) // ends when the client closes
	}()
	message := []byte{0}
	for due := time.Now(); ctx.Err() == nil; due = due.Add(echoPeriod) {
		time.Sleep(time.Until(due))
		must(client.Write(message))
		must(client.Read(message))
		delays = append(delays, time.Since(due))
	}
	return delays
}

package tui

import (
	"strconv"
	"time"

	"tictacssh/lobby"
	"tictacssh/lobby/room"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

// waiting is what the lobby last said of the visitor's challenges, games and tournaments.
type waiting struct {
	challenges  []*room.Scene
	games       []room.View
	tournaments []tournament.View
}

func challengeLines(e *env) (items []item) {
	for _, scene := range e.waiting.challenges {
		items = append(items, item{id: scene.Code, label: wording.Challenge(scene), detail: dueIn(scene), ink: urgentInk, open: func(e env) action {
			return ask(wording.Event(lobby.ChallengeEvent(scene)),
				choice{bind("y", "accept", ""), accept(scene)}, choice{bind("n", "decline", ""), decline(e.Visitor, scene)},
				choice{keyBlock, setBlock(e.Visitor, scene.Players[0].Name, true)})
		}})
	}
	return items
}

func gameLines(e *env) (items []item) {
	for _, game := range e.waiting.games {
		items = append(items, item{id: game.Code, label: wording.OwnGame(game), detail: dueIn(game.Scene), ink: urgentIf(game.YourTurn()), open: func(env) action {
			return resume(game.Code)
		}})
	}
	return items
}

func resume(code string) action { return &lobby.Request{Intent: lobby.Resume, Target: code} }

func accept(challenge *room.Scene) action {
	return &lobby.Request{Intent: lobby.Join, Target: challenge.Code}
}

func decline(visitor *lobby.Visitor, challenge *room.Scene) action {
	return job(func() action {
		from, err := visitor.Decline(challenge.Code)
		return orError(say(wording.Declined(from)), err)
	})
}

// dueIn says how long until a room's wait runs out, or returns "".
func dueIn(scene *room.Scene) string {
	if scene.Due().IsZero() {
		return ""
	}
	return timeLeft(time.Until(scene.Due())) + " left"
}

// stepOf returns the unit in which a time left is shown. The further off it is, the more seldom a screen wakes for it.
func stepOf(left time.Duration) time.Duration {
	switch {
	case left > 24*time.Hour:
		return time.Hour
	case left > 10*time.Minute:
		return time.Minute
	}
	return time.Second
}

// timeLeft writes a time to a deadline, rounded up to its step.
func timeLeft(left time.Duration) string {
	step := stepOf(left)
	switch count := int((left + step - 1) / step); {
	case step == time.Hour && count%24 == 0:
		return strconv.Itoa(count/24) + "d"
	case step == time.Minute && count%60 == 0:
		return strconv.Itoa(count/60) + "h"
	case step == time.Hour:
		return strconv.Itoa(count/24) + "d " + strconv.Itoa(count%24) + "h"
	case step == time.Minute && count >= 60:
		return strconv.Itoa(count/60) + "h " + strconv.Itoa(count%60) + "m"
	case step == time.Minute:
		return strconv.Itoa(count) + " min"
	}
	return wording.ClockFace(max(0, left))
}

// never is the wait of a screen on which nothing counts down.
const never = time.Duration(1<<63 - 1)

// untilStep returns how long until a time left is another whole number of steps.
func untilStep(left, step time.Duration) time.Duration {
	if left <= 0 {
		return never
	}
	return (left-1)%step + time.Millisecond
}

// untilChange returns how long until timeLeft writes a deadline differently.
func untilChange(due, now time.Time) time.Duration {
	return untilStep(due.Sub(now), stepOf(due.Sub(now)))
}

func (w *waiting) nextTick(now time.Time) time.Duration {
	wait := never
	for _, scene := range w.challenges {
		wait = min(wait, untilChange(scene.Due(), now))
	}
	for _, view := range w.tournaments {
		wait = min(wait, untilChange(view.Due(), now))
	}
	for _, game := range w.games {
		wait = min(wait, untilChange(game.Due(), now))
	}
	return wait
}

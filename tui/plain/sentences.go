package plain

import (
	"fmt"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// sentences is the voice of line mode: each event is a sentence that a screen reader can speak.
type sentences struct {
	console *Console
	visitor *lobby.Visitor
}

func (s *sentences) say(text string) { s.console.print([]byte(text + "\n")) }

func (s *sentences) refuse(refusal engine.Refusal) { s.say(refusal.Message) }

func (s *sentences) hint(cell string) { s.say("Hint: " + cell + ".") }

func (s *sentences) update(before lobby.View, update lobby.Update) {
	view := update.View
	if view.Scene == nil {
		s.tell(update.News)
		return
	}
	entered := before.Scene == nil || before.Code != view.Code
	started := !view.Waiting() && (entered || before.GameID != view.GameID)
	if entered && view.Seated && s.visitor.Profile().Guest() {
		s.say("You are a guest. If your connection drops, come back with: " + s.visitor.Comeback())
	}
	switch {
	case entered && view.Waiting():
		s.waiting(view)
	case started:
		s.introduce(view)
	case len(view.Moves) > len(before.Moves):
		s.say(moveText(view.Players[before.Turn()].Name, view.Variant, view.Moves[len(view.Moves)-1]))
	}
	s.tell(update.News)
	switch {
	case view.Waiting() && view.Lonely && len(update.News) > 0:
		s.say("Type /bot for the computer.")
	case view.Waiting():
	case started || before.Stamp != view.Stamp:
		s.board(view)
	case view.Over() && !before.Over():
		s.standing(view)
	case view.Seated:
		s.options(before, view)
	}
}

func (s *sentences) tell(news []lobby.Entry) {
	for _, entry := range news {
		switch {
		case entry.Kind == lobby.Chat && entry.Spectator:
			s.say(entry.From + ", watching, says: " + entry.Text)
		case entry.Kind == lobby.Chat:
			s.say(entry.From + " says: " + entry.Text)
		case entry.Text != "":
			s.say(entry.Text)
		}
	}
}

func (s *sentences) waiting(view lobby.View) {
	switch {
	case !view.Seated:
		s.say(view.Pairing() + " is waiting for an opponent. " + view.Describe() + ".")
	case view.Quick:
		s.say("Looking for an opponent. " + view.Describe() + ".")
	default:
		s.say(fmt.Sprintf("Room %s is open. %s.\n%s\nWaiting for an opponent. /bot plays the computer meanwhile.",
			view.Code, view.Describe(), inviteText(s.visitor.Invite(view.Code))))
	}
}

func inviteText(invite lobby.Invite) string {
	return strings.TrimSpace(strings.Join([]string{"Send this line to a friend:", invite.Command, invite.Note, invite.LAN}, "\n"))
}

func (s *sentences) introduce(view lobby.View) {
	var players []string
	for _, player := range view.Players {
		text := player.Name + " is " + player.Mark
		if view.Rated {
			text += ", rated " + player.RatingText(false)
		}
		if !player.Connected {
			text += ", away"
		}
		players = append(players, text)
	}
	s.say(fmt.Sprintf("Room %s. %s. %s.", view.Code, view.Describe(), strings.Join(players, ". ")))
	if view.Seated {
		s.say("To move, type " + engine.Standard.Describe(view.Variant) + ". /help lists the commands.")
	} else {
		s.say("You are watching. /help lists the commands.")
	}
}

func (s *sentences) board(view lobby.View) {
	if view.Waiting() {
		s.waiting(view)
		return
	}
	s.say(boardText(view.Position, [2]string{view.Players[0].Mark, view.Players[1].Mark}))
	s.standing(view)
}

// standing says whose turn it is, or how the game ended.
func (s *sentences) standing(view lobby.View) {
	first, second, mover := &view.Players[0], &view.Players[1], &view.Players[view.Turn()]
	if view.Over() {
		s.say(view.Ending())
		if view.Rated {
			s.say(fmt.Sprintf("Ratings: %s %s, %s %s.", first.Name, first.RatingText(true), second.Name, second.RatingText(true)))
		}
		s.say(fmt.Sprintf("Score: %s %d, %s %d, drawn %d. Game id %s.", first.Name, first.Wins, second.Name, second.Wins, view.Draws, view.GameID))
		if view.Seated {
			s.say("Type /rematch, /review, /menu or /quit.")
		}
		return
	}
	if now := time.Now(); view.Clock.Timed() {
		s.say(fmt.Sprintf("Clocks: %s %s, %s %s.", first.Name, lobby.ClockFace(view.Left(engine.First, now)), second.Name, lobby.ClockFace(view.Left(engine.Second, now))))
	}
	if !view.Frozen.IsZero() && !view.Solo {
		s.say("The clocks are stopped after a server fault, until both players are here.")
	}
	if view.YourTurn() {
		s.say(fmt.Sprintf("Your turn, %s (%s).", mover.Name, mover.Mark))
	} else {
		s.say(fmt.Sprintf("Waiting for %s (%s).", mover.Name, mover.Mark))
	}
}

// options says how to answer what the opponent has just done.
func (s *sentences) options(before, view lobby.View) {
	_, couldClaim := before.ClaimAt(view.You)
	at, mayClaim := view.ClaimAt(view.You)
	switch {
	case view.Awaits(view.You) && before.Offer != view.Offer:
		s.say(fmt.Sprintf("Type /%s to agree, or /decline.", view.Offer))
	case view.Opponent().WantsRematch && !before.Opponent().WantsRematch:
		s.say("Type /rematch to agree, or /decline.")
	case mayClaim && !couldClaim:
		s.say(fmt.Sprintf("If they are not back in %.0f seconds, you may /%s the game.", max(0, time.Until(at).Seconds()), match.Claim))
	}
}

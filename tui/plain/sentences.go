package plain

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/match"
)

// sentences is the voice of line mode: each event is a sentence that a screen reader can speak.
type sentences struct {
	console *Console
	visitor *lobby.Visitor
}

func (s *sentences) say(text string) {
	if text != "" {
		s.console.print([]byte(text + "\n"))
	}
}

// badLines are the refusals after which the player is asked for their move again.
var badLines = []engine.Code{engine.BadMove, engine.OffBoard, engine.Occupied, engine.WrongBoard, lobby.UnknownCommand, lobby.TooLong}

func (s *sentences) refuse(refusal engine.Refusal, view lobby.View) {
	s.say(refusal.Message)
	if view.YourTurn() && slices.Contains(badLines, refusal.Code) {
		s.say(turnText(view))
	}
}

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
		s.say(s.visitor.GuestNote())
	}
	switch {
	case entered && view.Waiting():
		s.waiting(view)
	case started:
		s.introduce(view, entered || before.Waiting())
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
	case view.Over() && !before.Over(), view.Frozen.IsZero() && !before.Frozen.IsZero():
		s.standing(view)
	default:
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
		case entry.Room != "":
			s.say(entry.Text + " To go there from the menu, type: resume " + entry.Room)
		default:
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
		s.say(fmt.Sprintf("Room %s is open. %s.\n%s", view.Code, view.Describe(), inviteText(view, s.visitor.Invite(view.Code))))
		if view.Name != "" {
			s.say("Or they can ask for the room " + view.Name + ".")
		}
		s.say("Waiting for an opponent. /bot plays the computer meanwhile.")
	}
}

func inviteText(view lobby.View, invite lobby.Invite) string {
	lead := "Send this line to a friend:"
	if !view.Waiting() {
		lead = "A friend can watch with this line:"
	}
	return strings.TrimSpace(strings.Join([]string{lead, invite.Command, invite.Note, invite.LAN}, "\n"))
}

func (s *sentences) introduce(view lobby.View, firstGame bool) {
	var players []string
	for _, player := range view.Players {
		text := player.Name + " is " + player.Mark
		if view.Rated {
			text += ", " + ratingText(player.Rating, player.Provisional)
		}
		if !player.Connected {
			text += ", away"
		}
		players = append(players, text)
	}
	s.say(fmt.Sprintf("Room %s. %s. %s.", view.Code, view.Describe(), strings.Join(players, ". ")))
	switch {
	case !firstGame:
	case view.Seated:
		s.say("To move, type " + engine.Standard.Describe(view.Variant) + ". /cells says the board in words, and /help lists the commands.")
	default:
		s.say("You are watching. /help lists the commands.")
	}
	if view.Quick && !view.Begun() && view.Playing() {
		s.say(fmt.Sprintf("Each first move must come within %s.", durationText(match.NoShowAfter)))
	}
	if played := len(view.Moves); played > 0 {
		s.say(fmt.Sprintf("The last move was %s, by %s.", view.Variant.CellName(view.Moves[played-1]), view.Players[(played-1)%2].Name))
	}
}

func (s *sentences) board(view lobby.View) {
	if view.Waiting() {
		s.waiting(view)
		return
	}
	s.say(boardText(view.Position, marksOf(view)))
	s.standing(view)
}

func marksOf(view lobby.View) [2]string { return [2]string{view.Players[0].Mark, view.Players[1].Mark} }

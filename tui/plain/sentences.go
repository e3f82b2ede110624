package plain

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/match"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

// sentences is the voice of line mode: each event is a sentence that a screen reader can speak.
type sentences struct {
	Config
	choicesRead bool
}

func (s *sentences) say(text string) {
	if text != "" {
		s.Console.print([]byte(text + "\n"))
	}
}

// badLines are the refusals after which the player is asked for their move again.
var badLines = []engine.Code{engine.BadMove, engine.OffBoard, engine.Occupied, engine.WrongBoard, refusal.UnknownCommand, refusal.TooLong}

// Refuse implements protocol.Voice.
func (s *sentences) Refuse(refusal engine.Refusal, view room.View) {
	s.say(refusal.Message)
	if e := s.Visitor.Exercise(); e != nil {
		s.say(exercisePrompt(e, s.Visitor.Profile().Name))
	} else if view.YourTurn() && slices.Contains(badLines, refusal.Code) {
		s.say(turnText(view))
	}
}

// Report implements protocol.Voice.
func (s *sentences) Report(report command.Report) { s.say(report.Text()) }

// Update implements protocol.Voice.
func (s *sentences) Update(before room.View, update room.Update) {
	view := update.View
	if view.Scene == nil {
		s.tell(update.Events)
		return
	}
	entered := before.Scene == nil || before.Code != view.Code
	started := !view.Waiting() && (entered || before.GameID != view.GameID)
	if entered && view.Seated && s.Tournament.Page == nil && s.Visitor.Profile().Guest() {
		s.say(wording.GuestNote(s.Visitor.Login, s.Transport))
	}
	switch {
	case entered && view.Waiting():
		s.waiting(view)
	case started:
		s.introduce(view, entered || before.Waiting())
	case len(view.Moves) > len(before.Moves):
		s.moved(before, view)
	}
	s.tell(update.Events)
	s.offerLesson(view)
	switch {
	case view.Waiting() && view.Lonely && len(update.Events) > 0:
		s.say("Type /bot for the computer.")
	case view.Waiting():
	case (started || before.Stamp != view.Stamp) && s.Visitor.Profile().Has(account.Brief):
		s.briefly(before, view, started)
	case started || before.Stamp != view.Stamp:
		s.Board(view)
	case view.Over() && !before.Over(), view.Frozen.IsZero() && !before.Frozen.IsZero():
		s.status(view)
	default:
		s.options(before, view)
	}
}

// moved tells the last move, and what it has decided.
func (s *sentences) moved(before, view room.View) {
	name, move := view.Players[before.ToAct()].Name, view.Moves[len(view.Moves)-1]
	s.say(wording.Move(name, view.Variant, move))
	s.say(wording.ClosedBoard(name, view.Position, move))
	if wording.OpeningStep(before.Scene, "type") != "" && wording.OpeningStep(view.Scene, "type") == "" {
		s.say(wording.Sides(view.Scene))
	}
}

// briefly stands in for the grid: all the marks for someone who has just come, and otherwise only what is new.
func (s *sentences) briefly(before, view room.View, started bool) {
	if !started && len(view.Moves) < len(before.Moves) {
		s.say("Taken back: " + strings.Join(view.Variant.CellNames(before.Moves[len(view.Moves):]), ", ") + ".")
	}
	if started && len(view.Moves) > 0 {
		s.say(wording.Cells(view.Position, view.Marks()))
	} else {
		s.say(strings.Join(wording.Remarks(view.Position, view.Marks()), "\n"))
	}
	s.status(view)
}

func (s *sentences) tell(events []room.Event) {
	for _, event := range events {
		s.say(strings.TrimSpace(wording.Event(event) + " " + wording.FollowUp(event)))
	}
}

func (s *sentences) waiting(view room.View) {
	switch {
	case !view.Seated:
		s.say(wording.Pairing(view.Scene) + " is waiting for an opponent. " + wording.Game(view.Scene) + ".")
	case view.Seeking():
		s.say("Looking for an opponent. " + wording.Game(view.Scene) + ".")
	case view.For.Name != "":
		s.say(fmt.Sprintf("Room %s. You have challenged %s. %s.", view.Code, account.Labelled(view.For.Name, view.For.Bot), wording.Game(view.Scene)))
		s.say("If you leave, it waits a day for them. /cancel withdraws it, and /bot plays the computer meanwhile.")
	default:
		s.say(fmt.Sprintf("Room %s is open. %s.\n%s", view.Code, wording.Game(view.Scene), wording.Invitation(view.Scene, s.Transport)))
		if view.Name != "" {
			s.say("Or they can ask for the room " + view.Name + ".")
		}
		s.say("Waiting for an opponent. /bot plays the computer meanwhile.")
	}
}

func (s *sentences) introduce(view room.View, firstGame bool) {
	var players []string
	for _, player := range view.Players {
		text := player.Label() + " is " + player.Mark
		if wording.OpeningStep(view.Scene, "type") != "" {
			text = player.Label() + " has no side yet"
		}
		if view.Rated {
			text += ", " + wording.Rated(player.Rating, player.Provisional)
		}
		if !player.Connected {
			text += ", away"
		}
		players = append(players, text)
	}
	s.say(fmt.Sprintf("Room %s. %s. %s.", view.Code, wording.Game(view.Scene), strings.Join(players, ". ")))
	switch {
	case !firstGame:
	case view.Seated:
		s.say("To move, type " + engine.Standard.Describe(view.Variant) + ". /cells says the board in words, and /help lists the commands.")
	default:
		s.say("You are watching. /help lists the commands.")
	}
	if view.NoShow != match.NoShowWaits && view.Brisk() && !view.Begun() && view.Playing() {
		s.say(fmt.Sprintf("Each first move must come within %s.", wording.Duration(match.NoShowAfter)))
	}
	if !view.Brisk() && !view.Solo && !view.Clock.Set() && view.Playing() {
		s.say("Each move must come within " + wording.Duration(match.MoveWithin) + ".")
	}
	if played := len(view.Moves); played > 0 {
		s.say(fmt.Sprintf("The last move was %s, by %s.", view.Variant.CellName(view.Moves[played-1]), view.Players[view.Movers[played-1]].Name))
	}
}

// Board implements protocol.Voice.
func (s *sentences) Board(view room.View) {
	if view.Waiting() {
		s.waiting(view)
		return
	}
	s.say(wording.Board(view.Position, view.Marks()))
	s.status(view)
}

// Menu implements protocol.Voice. Its choices take long to listen to, so they are listed again only if asked for.
func (s *sentences) Menu(asked bool) {
	here := s.Visitor.Lobby.Overview()
	lines := []string{fmt.Sprintf("Menu. You are %s. %d online, %s.", s.Visitor.Profile().Name, here.Online, wording.Count(here.Public, "public game"))}
	if s.MOTD != "" {
		lines = append(lines, s.MOTD)
	}
	lines = append(lines, s.Waiting("Type")...)
	if s.choicesRead && !asked {
		s.say(strings.Join(append(lines, "Type a number or a command, or menu to list the choices again."), "\n"))
		return
	}
	s.choicesRead, lines = true, append(lines, s.dailyLine()...)
	for i, choice := range command.NumberedMenu() {
		lines = append(lines, fmt.Sprintf("%d. %s (%s)", i+1, choice.Entry.Label, choice.Name))
	}
	s.say(strings.Join(append(lines, "Type a number, or a command such as: join CODE, challenge NAME, who, tournament new, bot hard --game ultimate."), "\n"))
}

// status says how the game ended, or else what it waits for and, last, whose turn it is.
func (s *sentences) status(view room.View) {
	if view.Over() {
		s.ending(view)
		return
	}
	if now := time.Now(); view.Clock.Timed() {
		s.say(fmt.Sprintf("Time left: %s %s, %s %s.", view.Players[0].Name, wording.Duration(view.Left(match.Opener, now)),
			view.Players[1].Name, wording.Duration(view.Left(match.Responder, now))))
	}
	// A game without a clock has a week for each move, which is worth saying only once some of it has gone.
	if left := time.Until(view.Due()); view.Clock.Days > 0 || !view.Brisk() && left < match.MoveWithin-time.Hour {
		s.say("This move is due in " + wording.Duration(left) + ".")
	}
	if !view.Frozen.IsZero() && !view.Solo {
		s.say("The clocks are stopped after a server fault, until both players are here.")
	}
	s.say(offerText(view))
	s.say(claimText(view))
	s.say(turnText(view))
}

func turnText(view room.View) string {
	mover := &view.Players[view.ToAct()]
	if !view.YourTurn() {
		return "Waiting for " + mover.Name + "."
	}
	if step := wording.OpeningStep(view.Scene, "type"); step != "" {
		return fmt.Sprintf("Your turn, %s. %s", mover.Name, step)
	}
	return fmt.Sprintf("Your turn, %s, as %s.", mover.Name, mover.Mark)
}

func (s *sentences) ending(view room.View) {
	s.say(wording.Ending(view.Scene))
	if view.Seated && !view.Local() && view.Result == view.You.Win() {
		s.say("You win.")
	}
	for _, player := range view.Players {
		if view.Rated {
			s.say(fmt.Sprintf("%s is now %s, %s.", player.Name, wording.Rated(player.Rating, player.Provisional), wording.Change(player.Change)))
		}
	}
	s.say(fmt.Sprintf("Score: %s. Game id %s.", wording.RoomScore(view.Scene), view.GameID))
	s.say(wording.MatchEnding(view.Scene))
	if view.Seated && !view.MatchGoesOn() && !view.NoRematches {
		s.say("Type /rematch, /review, /menu or /quit.")
	}
}

// options says how to answer what the opponent has just done.
func (s *sentences) options(before, view room.View) {
	if offer := offerText(view); offer != offerText(before) || view.Proposal != before.Proposal {
		s.say(offer)
	}
	if claimText(before) == "" {
		s.say(claimText(view))
	}
}

func offerText(view room.View) string {
	if asked := view.Asked(); asked != "" && view.Proposal != (room.Format{}) {
		return "Type /accept to agree, or /decline."
	} else if asked != "" {
		return wording.Answer(asked)
	}
	return ""
}

func claimText(view room.View) string {
	at, open := view.ClaimAt(view.You)
	switch left := time.Until(at); {
	case !view.Seated || !open || view.Source == room.Tournament && !view.Begun():
		return ""
	case view.Source == room.Tournament:
		return fmt.Sprintf("If %s is not back in %s, the game is yours.", view.Opponent().Name, wording.Duration(left))
	case left > 0:
		return fmt.Sprintf("If %s is not back in %s, you may /claim the game.", view.Opponent().Name, wording.Duration(left))
	}
	return "You may /claim the game, or keep waiting."
}

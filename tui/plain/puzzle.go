package plain

import (
	"fmt"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/room"
	"tictacssh/lobby/wording"
)

// Exercise implements protocol.Voice.
func (s *sentences) Exercise(before, e *lobby.Exercise) {
	fresh := before == nil || before.ID != e.ID || e.Lesson != before.Lesson
	if fresh {
		s.say(wording.ExerciseTitle(e) + ".")
	}
	if before == nil {
		s.say("To move, type " + engine.Standard.Describe(e.Game.Variant()) + ". /help lists the commands.")
	}
	switch {
	case !s.Visitor.Profile().Has(account.Brief) || before == e:
		s.say(wording.Board(e.Position, wording.ExerciseMarks))
	case fresh || before.Wrong != nil:
		s.say(wording.Cells(e.Position, wording.ExerciseMarks))
	default:
		for _, remark := range wording.Remarks(e.Position, wording.ExerciseMarks) {
			s.say(remark)
		}
	}
	if played := len(e.Moves); fresh && played > 0 && e.Lesson == nil {
		s.say("The last move was " + e.Game.Variant().CellName(e.Moves[played-1]) + ".")
	}
	s.say(wording.ExerciseNews(e))
	if fresh || e.Result != "" {
		s.standing(e)
	}
	s.say(exercisePrompt(e, s.Visitor.Profile().Name))
}

func (s *sentences) standing(e *lobby.Exercise) {
	s.say(wording.PuzzleRating(e))
	if e.Daily != nil && e.Wrong == nil {
		s.say(wording.DailyStanding(e.Daily, s.Visitor.Profile().Guest()))
		if share := wording.Share(e, s.Transport); share != "" {
			s.say("To share:\n" + share)
		}
	}
}

// exercisePrompt says what to type next.
func exercisePrompt(e *lobby.Exercise, name string) string {
	switch {
	case e.Result == "" && e.Lesson != nil:
		return "Your turn, " + name + "."
	case e.Result == "":
		return fmt.Sprintf("Your turn, %s: %s.", name, wording.Goal(e))
	case e.Wrong != nil:
		return "Type /retry, /solution, /next or /menu."
	case e.Lesson != nil && e.Lesson.Step == e.Lesson.Steps:
		return "That was the lesson. Type /next to go back."
	}
	return "Type /next, /menu or /quit."
}

func (s *sentences) offerLesson(view room.View) {
	if s.Visitor.OffersLesson(view) {
		s.say(wording.LessonOffer(view.Variant, "Type /lesson"))
	}
}

// dailyLine is for the menu.
func (s *sentences) dailyLine() []string {
	daily, err := s.Visitor.Daily()
	if err != nil {
		return nil // asking for the puzzle will say why
	}
	return []string{"Daily puzzle: " + wording.DailyNote(daily) + ". Type puzzle daily for it, or puzzle for others."}
}

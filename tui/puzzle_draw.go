package tui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"

	"tictacssh/engine"
	"tictacssh/engine/puzzle"
	"tictacssh/lobby"
	"tictacssh/lobby/wording"
	"tictacssh/tui/board"
	"tictacssh/tui/canvas"
)

// layOut also returns the footer's message, for whose rows the board makes way. In a narrow window it stands in for the panel.
func (s *exerciseScreen) layOut(e *env) (*layout, message) {
	l := layOut(&s.board, e.space, extras{})
	var shown message
	switch share := wording.Share(s.Exercise, e.Transport); {
	case share != "" && s.Result != "" && s.Wrong == nil && s.back == 0:
		shown = message{share, canvas.Accent}
	case l.log.Width == 0 && s.back == 0:
		shown = message{wording.ExerciseNews(s.Exercise), canvas.Normal}
	case s.board.Aiming:
		return l, message{s.board.Advice(), canvas.Dim}
	}
	space := e.space.Top(max(0, e.space.Height-max(0, len(e.theme.Wrap(shown.text, e.space.Width))-1)))
	return layOut(&s.board, space, extras{}), shown
}

func (s *exerciseScreen) draw(e *env, c *canvas.Canvas) footer {
	l, shown := s.layOut(e)
	profile, solver := e.Visitor.Profile(), s.Solver()
	cards := [2]card{
		{side: solver, mark: wording.ExerciseMarks[solver], name: profile.Name, onMove: s.Result == ""},
		{side: solver.Other(), mark: wording.ExerciseMarks[solver.Other()], name: wording.Defender},
	}
	if s.Rated() {
		if cards[0].note = wording.Rating(s.YourRating, s.Provisional); s.Counted {
			cards[0].note += fmt.Sprintf(" %+d", s.Change)
		}
		if l.log.Width == 0 {
			cards[0].name = cards[0].note
		}
	}
	l.draw(c, &s.board, wording.ExerciseTitle(s.Exercise), "", s.status(), &cards)
	if a := l.log; a.Width > 0 {
		a = c.Paragraph(a, canvas.Normal, wording.ExerciseNews(s.Exercise)).Below(1)
		if s.Daily != nil {
			c.Paragraph(a, canvas.Dim, wording.DailyStanding(s.Daily, profile.Guest()))
		} else if s.Counted && s.Result == "" {
			c.Paragraph(a, canvas.Dim, "Only a first attempt counts.")
		}
	}
	return footer{shown, s.keys(wording.Share(s.Exercise, e.Transport) != "")}
}

func (s *exerciseScreen) status() message {
	const banner = canvas.Bold | canvas.Reverse
	switch played := len(s.History()) - len(s.Moves); {
	case s.back > 0:
		return message{fmt.Sprintf("Move %d of %d", played-s.back, played), canvas.Bold}
	case s.Lesson != nil && s.Result == "":
		return message{fmt.Sprintf(" Lesson, %d of %d ", s.Lesson.Step, s.Lesson.Steps), board.SideInk(s.Solver()) | banner}
	case s.Result == puzzle.Solved:
		return message{" Solved! ", canvas.Good | banner}
	case s.Wrong != nil:
		return message{" Not that one ", canvas.Bad | banner}
	case s.Shown != nil:
		return message{" The solution ", banner}
	}
	return message{" " + wording.Goal(s.Exercise) + " ", board.SideInk(s.Solver()) | banner}
}

func (s *exerciseScreen) offers(choice engine.Move) bool {
	return s.Result == "" && s.Game == engine.Swap2 && slices.Contains(s.Position.Legal(), choice)
}

func (s *exerciseScreen) keys(share bool) (keys []key.Help) {
	add := func(wanted bool, help key.Help) {
		if wanted {
			keys = append(keys, help)
		}
	}
	playing, digits := s.Result == "", s.board.TakesDigits()
	add(s.offers(engine.Swap), keySwap.Help())
	add(s.offers(engine.Add), keyAdd.Help())
	add(playing && digits, keyDigit.Help())
	add(playing && !digits, keyChoose.as("play"))
	add(playing && !digits, keyCell.Help())
	add(s.can(lobby.Retry), keyRetry.Help())
	add(share, keyCopy.Help())
	add(!playing && s.Lesson != nil, keyChoose.as("go on"))
	add(!playing && s.Lesson == nil, keyNext.Help())
	add(s.can(lobby.Solution), keySolution.Help())
	add(!playing && s.Lesson == nil, keyAcross.as("step"))
	return append(keys, keyHelp.Help(), keyBack.Help())
}

func (s *exerciseScreen) explained() []key.Help {
	keys := explain(keyAim, keyChoose, keyCell)
	if s.board.TakesDigits() {
		keys = append(keys, keyDigit.explained())
	}
	if s.Lesson == nil {
		keys = append(append(keys, explain(keyRetry, keySolution)...), keyAcross.as("afterwards, step through it"))
	}
	if s.Daily != nil {
		keys = append(keys, keyCopy.as("afterwards, copy your result"))
	}
	return append(keys, explain(keyNext, keyMouse, keyBack)...)
}

// lessonOffer is for the footer, from the first time that a room has a game until the next key.
func (r *roomScreen) lessonOffer(wanted message) message {
	if !r.offersLesson || !lobby.LessonFits(r.view) || wanted.ink == canvas.Warning|canvas.Bold {
		return wanted
	}
	return message{wording.LessonOffer(r.view.Variant, "Press "+keyLesson.name()), canvas.Accent | canvas.Bold}
}

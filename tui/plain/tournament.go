package plain

import (
	"fmt"
	"slices"
	"strings"

	"tictacssh/lobby/command"
	"tictacssh/lobby/tournament"
	"tictacssh/lobby/wording"
)

const namedAtOnce = 3

// Page implements protocol.Voice. It tells what has changed, and in a game only what cannot wait.
func (s *sentences) Page(before, page tournament.View) {
	switch {
	case before.Page == nil || before.Code != page.Code:
		s.introducePage(page)
	case page.Status == tournament.Over && before.Status != tournament.Over:
		s.conclude(page)
	case page.Status != before.Status:
		s.say("The tournament has started, with " + wording.Count(len(page.Standings), "entrant") + ".")
	case page.Self().State != before.Self().State || page.You != before.You:
		s.ownStanding(page)
	case page.Status == tournament.Registering:
		s.say(comings(page, before, "entered"))
		s.say(comings(before, page, "left"))
	case s.View.Scene != nil || page.Finished == before.Finished || page.Status == tournament.Over:
	case page.Self().Score != before.Self().Score:
		s.ownStanding(page)
	case page.You == 0:
		s.say(wording.TournamentStatus(page.Page, wording.Duration) + ". " + wording.Leaders(page.Page, page.Standings[:min(len(page.Standings), namedAtOnce)]))
	}
}

func (s *sentences) introducePage(page tournament.View) {
	s.say(command.Heading(page.Page))
	if page.Status == tournament.Over {
		s.conclude(page)
		return
	}
	if s.Visitor.Profile().Guest() && (page.You != 0 || page.Organises) {
		s.say(wording.GuestNote(s.Visitor.Login, s.Transport))
	}
	if page.TakesEntries() {
		s.say(wording.TournamentInvitation(page.Page, s.Transport))
	}
	if page.Status == tournament.Running {
		s.say(command.StandingsText(page.Page, command.ExtentFor(page.Page)))
	} else {
		s.say(wording.Count(len(page.Standings), "entrant") + " so far.")
	}
	s.ownStanding(page)
	if page.Organises && page.Status == tournament.Registering {
		s.say("Type /start once everyone is here.")
	}
	s.say("/standings shows how it stands, /rules explains it, and /help lists the commands.")
}

func (s *sentences) ownStanding(page tournament.View) {
	text := wording.OwnStanding(page)
	switch state := page.Self().State; {
	case state == tournament.Paused:
		text += " To play on, type: /join " + page.Code
	case page.You == 0 && page.TakesEntries():
		text = "You have not entered. To enter, type: /join " + page.Code
	case page.Wanted() && page.Status == tournament.Registering:
		text += " Stay here, and you are taken to each game."
	}
	s.say(text)
}

func (s *sentences) conclude(page tournament.View) {
	if page.Cancelled {
		s.say("The tournament is cancelled. Type /menu or /quit.")
		return
	}
	s.say(command.StandingsText(page.Page, command.ExtentFor(page.Page)))
	s.say(strings.TrimSpace("The tournament is over. " + wording.Leaders(page.Page, page.Podium[:min(len(page.Podium), 2*namedAtOnce)])))
	s.say(strings.TrimSpace(wording.OwnStanding(page) + " Type /menu or /quit."))
}

// comings names those who are in one page's standings and not in the other's.
func comings(in, notIn tournament.View, verb string) string {
	known := make(map[tournament.ID]bool, len(notIn.Standings))
	for _, s := range notIn.Standings {
		known[s.ID] = true
	}
	var names []string
	for _, s := range in.Standings {
		if !known[s.ID] {
			names = append(names, wording.Entrant(in.Page, s.ID))
		}
	}
	switch slices.Sort(names); {
	case len(names) == 0:
		return ""
	case len(names) == 1:
		return fmt.Sprintf("%s has %s.", names[0], verb)
	case len(names) > namedAtOnce:
		return fmt.Sprintf("%d players have %s.", len(names), verb)
	}
	return fmt.Sprintf("%s have %s.", strings.Join(names, " and "), verb)
}

package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tictacssh/lobby/account"
	"tictacssh/lobby/archive"
	"tictacssh/lobby/match"
	"tictacssh/lobby/tournament"
)

// Points writes a score, such as "2.5".
func Points(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

func withPoints(points float64) string {
	return "with " + Points(points) + map[bool]string{true: " point", false: " points"}[points == 1]
}

// Ordinal writes a rank, such as "2nd".
func Ordinal(n int) string {
	if n/10%10 == 1 {
		return strconv.Itoa(n) + "th"
	}
	return strconv.Itoa(n) + cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10], "th")
}

// TournamentTitle returns the title, or for a tournament without one the likes of "Tic's league".
func TournamentTitle(p *tournament.Page) string {
	return cmp.Or(p.Title, p.Organiser+"'s "+string(p.Format))
}

// TournamentTerms names the format and the game, such as "League, Classic, 1+2".
func TournamentTerms(p *tournament.Page) string {
	text := strings.ToUpper(string(p.Format[:1])) + string(p.Format[1:]) + ", " + Terms(match.Terms{Variant: p.Variant, Clock: p.Clock}, false)
	if p.Casual {
		text += ", casual"
	}
	return text
}

// TournamentRules explains a tournament's format.
func TournamentRules(p *tournament.Page) []string {
	rules := map[tournament.Format][]string{
		tournament.League: {
			"Everyone meets everyone twice, and starts once. A win is a point, and a draw half of one.",
			"Equal points are told apart by the points of those one has beaten, and then by games won.",
		},
		tournament.Knockout: {
			"Each pair plays two games. If they are level they play two more, at Ultimate where the board was 3x3.",
			"If they are still level, the higher seed goes on. Seeds follow ratings.",
		},
		tournament.Arena: {
			fmt.Sprintf("For %s you are paired again and again, with someone near you in rank. Join or pause at any moment.", Duration(p.Length)),
			fmt.Sprintf("A win is 2 points and a draw 1, doubled after %d games won in a row.", tournament.StreakFrom),
			fmt.Sprintf("An agreed draw scores nothing, and only %d draws score against any one opponent.", tournament.ScoringDraws),
		},
	}[p.Format]
	if p.InDays() {
		return append(rules, "Nobody has to be here at the same time. Whoever lets a move's days run out loses that game.")
	} else if p.Format == tournament.Arena {
		return append(rules, fmt.Sprintf("Whoever makes no first move in %s loses, and is paused.", Duration(match.NoShowAfter)))
	}
	return append(rules, fmt.Sprintf("Whoever makes no first move in %s loses. Whoever stays away for %s forfeits the rest.", Duration(match.NoShowAfter), Duration(tournament.MaxAway)))
}

// TournamentStatus says how far a tournament has come. Span writes a length of time.
func TournamentStatus(p *tournament.Page, span func(time.Duration) string) string {
	left, entrants := max(0, time.Until(p.Due())), len(p.Standings)
	switch {
	case p.Cancelled:
		return "Cancelled"
	case p.Status == tournament.Over:
		return "Over, after " + Count(p.Finished, "game")
	case p.Status == tournament.Registering && p.StartsIn > 0:
		return "Starts in " + span(left)
	case p.Status == tournament.Registering:
		return "Open for entries"
	case p.Format == tournament.Arena:
		return span(left) + " left"
	case p.Format == tournament.League:
		return fmt.Sprintf("%d of %d games played", p.Finished, entrants*(entrants-1))
	}
	going := slices.IndexFunc(p.Bracket, func(ties []tournament.Tie) bool {
		return slices.ContainsFunc(ties, func(tie tournament.Tie) bool { return tie.Winner == 0 })
	})
	if going < 0 {
		going = len(p.Bracket) - 1
	}
	return Round(p, going)
}

// Round names a knockout's round by its index.
func Round(p *tournament.Page, index int) string {
	return cmp.Or(map[int]string{1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}[len(p.Bracket[index])], LastOf(p, index))
}

// LastOf names a round by its places, such as "Last 8".
func LastOf(p *tournament.Page, index int) string {
	return "Last " + strconv.Itoa(2*len(p.Bracket[index]))
}

// TieStage names a game of a knockout by the indexes of its round and of its place in the tie, such as "Final, game 1 of 2".
func TieStage(p *tournament.Page, round, game int) string {
	if game >= 2 {
		return fmt.Sprintf("Tie-break, game %d of 2", game-1)
	}
	return fmt.Sprintf("%s, game %d of 2", Round(p, round), game+1)
}

// TournamentSummary names a tournament for a list.
func TournamentSummary(p *tournament.Page, span func(time.Duration) string) string {
	return fmt.Sprintf("%s: %s, %s", TournamentTitle(p), Count(len(p.Standings), "entrant"), strings.ToLower(TournamentStatus(p, span)))
}

// Entrant returns an entrant's name, which says if it is a program's.
func Entrant(p *tournament.Page, id tournament.ID) string {
	return account.Labelled(p.People[id].Name, p.People[id].Bot)
}

// EntrantState says in a word what is special about an entrant just now, or returns "".
func EntrantState(p *tournament.Page, s tournament.Standing) string {
	switch {
	case !s.Plays():
		return string(s.State)
	case p.Status == tournament.Over:
		return ""
	case s.Playing:
		return "playing"
	case s.State == tournament.Paused:
		return string(s.State)
	case p.Out(s):
		return "out"
	case !p.People[s.ID].Present && !p.InDays():
		return "away"
	}
	return ""
}

// OwnStanding tells an entrant where they stand, or returns "" for anyone else.
func OwnStanding(v tournament.View) string {
	self := v.Self()
	place := fmt.Sprintf("%s of %d, %s", Ordinal(self.Rank), len(v.Standings), withPoints(self.Points))
	if v.Format == tournament.Knockout { // where points rank nobody
		place = fmt.Sprintf("%s of %d", Ordinal(self.Rank), len(v.Standings))
	}
	switch {
	case self.ID == 0 && v.You != 0, self.State == tournament.Removed:
		return "The organiser has removed you."
	case self.ID == 0 || v.Cancelled:
		return ""
	case v.Status == tournament.Registering && v.StartsIn == 0 && !v.Organises:
		return "You have entered. " + v.Organiser + " will start it."
	case v.Status == tournament.Registering:
		return "You have entered."
	case v.Status == tournament.Over:
		return "You came " + place + "."
	case self.State == tournament.Withdrawn:
		return "You have left the tournament, and your games are forfeited."
	case self.State == tournament.Paused:
		return "You are taking a pause. You are " + place + "."
	case v.Out(self):
		return "You are out, in the " + strings.ToLower(Round(v.Page, self.Reached)) + "."
	case v.Format == tournament.Knockout:
		return "You are still in."
	}
	return "You are " + place + "."
}

// Leaders names some lines of the standings, such as "1st Tic, with 3 points. 2nd Tac, with 1 point."
func Leaders(p *tournament.Page, lines []tournament.Standing) string {
	var parts []string
	for _, s := range lines {
		if parts = append(parts, Ordinal(s.Rank)+" "+Entrant(p, s.ID)); p.Format != tournament.Knockout {
			parts[len(parts)-1] += ", " + withPoints(s.Points)
		}
		parts[len(parts)-1] += "."
	}
	return strings.Join(parts, " ")
}

// PairingResult says how a pairing stands, such as "1-0" or "0-1, forfeit".
func PairingResult(p tournament.Pairing) string {
	points := p.Points()
	score := Points(points[0]) + "-" + Points(points[1])
	return cmp.Or(map[tournament.Outcome]string{
		tournament.Playing: "playing", tournament.Void: "not counted", tournament.BySeed: "higher seed goes on",
		tournament.Forfeit: score + ", forfeit", tournament.NoShow: score + ", no-show", tournament.Agreed: score + ", agreed",
	}[p.Outcome], score)
}

// TournamentInvitation gives the invite to a tournament, on a line of its own.
func TournamentInvitation(p *tournament.Page, transport Transport) string {
	lead, invite := "Send this line to everyone who should enter:", transport.Invite(p.Code, !p.TakesEntries())
	if !p.TakesEntries() {
		lead = "Others can watch with this line:"
	}
	return strings.TrimSpace(strings.Join([]string{lead, invite.Command, invite.Note, invite.LAN}, "\n")) + orInBrowser(invite.Link)
}

// PlacingTitle names the tournament of a placing, such as "Friday cup (league, Classic)".
func PlacingTitle(p archive.Placing) string {
	return fmt.Sprintf("%s (%s, %s)", cmp.Or(p.Title, "A tournament"), p.Format, p.Variant.Title())
}

// LatestPlaces sums some placings up, such as "Tournaments: 1st of 8, 5th of 12".
func LatestPlaces(placings []archive.Placing) string {
	places := make([]string, len(placings))
	for i, p := range placings {
		places[i] = Place(p)
	}
	return "Tournaments: " + strings.Join(places, ", ")
}

// Removed confirms that an entrant has been taken out.
func Removed(name string) string { return name + " is removed." }

// Place writes where a player finished, such as "2nd of 8".
func Place(p archive.Placing) string { return fmt.Sprintf("%s of %d", Ordinal(p.Rank), p.Field) }

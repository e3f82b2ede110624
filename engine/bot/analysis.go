package bot

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/line"
	"tictacssh/engine/bot/search"
	"tictacssh/engine/bot/solved"
)

const (
	analysisNodes = 60_000 // for one search of an analysis, which makes several
	bestLines     = 3
	surveyed      = 25 // the best-looking moves that get a short search, on a board of lines
	mostFinalists = 10 // of those, how many may get a long one

	estimatePlies, provedPlies = 6, 41 // the longest lines

	least = 0.001 // the lowest estimate, which keeps 0 and 1 for what is proved
)

// Worth is how a position stands for one player.
type Worth struct {
	Chances float64 `json:"c"`           // their expected share of the point, in thousandths from 0 to 1
	Proved  bool    `json:"p,omitempty"` // then Chances is 1, 0.5 or 0
}

func estimate(chances float64) Worth {
	return Worth{Chances: rounded(min(max(chances, least), 1-least))}
}

func rounded(chances float64) float64 { return math.Round(1000*chances) / 1000 }

// Won reports whether the player wins by force.
func (w Worth) Won() bool { return w.Proved && w.Chances == 1 }

// Lost reports whether the player loses by force.
func (w Worth) Lost() bool { return w.Proved && w.Chances == 0 }

// reversedIf returns the worth to the other player if a condition holds.
func (w Worth) reversedIf(other bool) Worth {
	if other {
		w.Chances = rounded(1 - w.Chances)
	}
	return w
}

// Line is a move, its worth to its player, and how play may go on.
type Line struct {
	Worth
	Moves []engine.Move // from that move on
}

// Exact reports whether a game is solved, so that all that is said of it is proved.
func Exact(game engine.Game) bool { return solved.Covers(game) }

// Analyse returns the best three moves, or in a solved game every move, the best first. It gives way to games,
// and its answer depends on the position alone. The error is that of ctx or of the allowance.
func (p *Pool) Analyse(ctx context.Context, position engine.Position, allow Allowance) ([]Line, error) {
	s, v := p.newStudy(ctx, allow), position.Variant()
	defer s.close()
	if position.Outcome().Over() || !s.proceed(v) {
		return nil, s.err
	}
	nodes, wanted := scaled(analysisNodes, v), bestLines
	if Exact(v.Game) {
		wanted = v.Squares()
	}
	var lines []Line
	for _, choice := range s.rank(position, s.judge(position, nodes), position.Legal(), wanted, nodes) {
		lines = append(lines, Line{choice.Worth, s.follow(position, choice, nodes)})
	}
	if Exact(v.Game) { // the quickest win and the slowest loss
		slices.SortStableFunc(lines, func(a, b Line) int {
			return cmp.Or(cmp.Compare(b.Chances, a.Chances), (len(a.Moves)-len(b.Moves))*cmp.Compare(a.Chances, 0.5))
		})
	}
	return lines, s.err
}

// scaled returns how many positions of a game take as long to search as some of gomoku.
func scaled(nodes int, v engine.Variant) int {
	switch {
	case v.Game == engine.Ultimate:
		return 5 * nodes
	case v.Line > 6: // beyond the tables of shapes
		return nodes * 8 / (v.Line * v.Line)
	}
	return nodes
}

// opens reports whether the player who began the game is to act.
func opens(p engine.Position) bool {
	if opening, has := p.(engine.Opening); has {
		_, acts := opening.Opener()
		return acts
	}
	return p.Turn() == engine.First
}

// choice is a move and its worth to its player.
type choice struct {
	Worth
	move engine.Move
	deep bool // a longer search would add nothing, or has been made
}

// judge returns the best move of the player to act. In a finished game there is only the worth.
func (s *study) judge(p engine.Position, nodes int) choice {
	var verdict search.Verdict
	switch game, stage := p.Variant().Game, stageOf(p); {
	case p.Outcome().Over():
		verdict = search.Proof(0, search.Merit(p.Outcome().Status, p.Turn()), p.Turn())
	case Exact(game):
		verdict = solved.Best(p, s.means(nodes/100).Random)
	case game == engine.Ultimate:
		verdict = playerOf(game).search(p, s.means(nodes))
	case stage == scattering: // a later stone can still level the game
		verdict = search.Verdict{Move: line.Stray(p, s.means(0).Random), Chances: 0.5}
	case stage == balancing: // the opponent will take the better side
		verdict = line.Balance(p, s.means(nodes))
		verdict.Chances = 0.5 - verdict.Tilt()
	default:
		if verdict = line.Prove(p, s.means(nodes/2)); !verdict.Proved {
			verdict = line.Search(p, s.means(nodes))
		}
		if stage == choosing && verdict.Chances < 0.5 {
			verdict.Move, verdict.Chances = engine.Swap, 1-verdict.Chances
		}
	}
	if verdict.Proved {
		return choice{Worth{verdict.Chances, true}, verdict.Move, true}
	}
	return choice{Worth: estimate(verdict.Chances), move: verdict.Move}
}

// try judges a move by the position that it leads to.
func (s *study) try(p engine.Position, move engine.Move, nodes int) choice {
	next := search.After(p, move)
	worth := s.judge(next, nodes).reversedIf(opens(next) != opens(p))
	return choice{worth, move, worth.Proved}
}

// rank returns the best few of some moves, given what judge said of their position.
// Each gets a short search, and then whichever lead get a long one.
func (s *study) rank(p engine.Position, best choice, moves []engine.Move, wanted, nodes int) (choices []choice) {
	try := func(move engine.Move, nodes int) choice {
		if best.Lost() || best.Proved && move == best.move {
			return choice{best.Worth, move, true}
		}
		c := s.try(p, move, nodes)
		if best.Proved && !c.Proved {
			c.Chances = min(c.Chances, best.Chances)
		}
		return c
	}
	deepen := func(c *choice) {
		*c = try(c.move, nodes/2)
		c.deep = true
	}
	for _, move := range shortlist(p, best.move, moves) {
		if choices = append(choices, try(move, nodes/32)); move == best.move {
			deepen(&choices[0])
		}
	}
	for finalists := 0; ; finalists++ {
		slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.Chances, a.Chances) })
		next := slices.IndexFunc(choices[:min(len(choices), wanted+1)], func(c choice) bool { return !c.deep })
		if next < 0 || finalists == mostFinalists {
			return choices[:min(len(choices), wanted)]
		}
		deepen(&choices[next])
	}
}

// shortlist returns those of some moves that are worth a search, starting with a favourite if it is among them.
func shortlist(p engine.Position, favourite engine.Move, moves []engine.Move) []engine.Move {
	appeal, most := map[engine.Move]float64{engine.Swap: math.MaxFloat32, engine.Add: math.MaxFloat32}, len(moves)
	if game := p.Variant().Game; !Exact(game) && game != engine.Ultimate {
		for _, hunch := range line.Glance(p) {
			appeal[hunch.Move] = hunch.Appeal
		}
		most = min(most, surveyed)
	}
	appeal[favourite] = math.Inf(1)
	return slices.SortedStableFunc(slices.Values(moves), func(a, b engine.Move) int { return cmp.Compare(appeal[b], appeal[a]) })[:most]
}

// follow returns a move and the best play after it: to the end if the result is forced, and otherwise for a few moves.
func (s *study) follow(p engine.Position, first choice, nodes int) []engine.Move {
	plies := provedPlies
	if !first.Won() && !first.Lost() {
		plies, nodes = estimatePlies, nodes/12
	}
	moves := []engine.Move{first.move}
	for p = search.After(p, first.move); len(moves) < plies && !p.Outcome().Over() && s.err == nil; {
		spent := s.spent
		next := s.judge(p, nodes)
		if next.Proved {
			s.spent = spent + nodes/32 // the table has most of a proof from the move before
		} else if plies == provedPlies && len(moves) >= estimatePlies {
			break
		}
		p, moves = search.After(p, next.move), append(moves, next.move)
	}
	return moves
}

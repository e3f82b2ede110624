package bot

import (
	"context"
	"slices"

	"tictacssh/engine"
	"tictacssh/engine/bot/search"
)

const (
	// For the first search of each position. A game of more than usualMoves has less for each, down to a quarter.
	reviewNodes, usualMoves = 80_000, 40

	mistakeCost, blunderCost = 0.15, 0.3 // in chances
	plainLoss                = 4         // plies. A loss so quick is a blunder however bad the position looked
)

// ClearLead is the chances from which a player usually wins.
const ClearLead = 0.73

// Kind is how bad a move was. The values are stored and appear in JSON.
type Kind string

// The kinds.
const (
	MissedWin Kind = "missed_win" // there was a forced win, and after the move none is proved; or there was a win in one
	Blunder   Kind = "blunder"    // the move loses by force, or costs much
	Mistake   Kind = "mistake"
)

// Review judges every move of a game. It is stored as JSON.
type Review struct {
	Exact   bool      `json:"exact,omitempty"` // the game is solved, so nothing is an estimate
	Chances []float64 `json:"chances"`         // of the player who began, at the start and after each move
	Marks   []Mark    `json:"marks"`           // in the order of the moves
}

// Mark is a bad move.
type Mark struct {
	Index  int         `json:"index"` // into the moves, from 0
	Kind   Kind        `json:"kind"`
	Better engine.Move `json:"better"`
	Before Worth       `json:"before"` // to its player, with the better move
	After  Worth       `json:"after"`  // and with the one played
	// Line shows why, from the position before the move. It starts with Better for a missed win, and otherwise with the move played.
	Line []engine.Move `json:"line"`
	// Feat is what Better would have done for a missed win, and otherwise what the reply does.
	Feat Feat `json:"feat,omitempty"`
}

// Results returns what the mark's player could expect before and after it: 1 for a win, -1 for a loss and otherwise 0.
// Beside a proved win or loss, no estimate counts as the same result.
func (m Mark) Results() (before, after int) {
	result := func(w, other Worth) int {
		switch {
		case w.Won(), w.Chances >= ClearLead && !other.Won():
			return 1
		case w.Lost(), w.Chances <= 1-ClearLead && !other.Lost():
			return -1
		}
		return 0
	}
	return result(m.Before, m.After), result(m.After, m.Before)
}

// Decisive returns the last move that made the result worse for its player, if any did.
func (r Review) Decisive() (Mark, bool) {
	for _, mark := range slices.Backward(r.Marks) {
		if before, after := mark.Results(); after < before {
			return mark, true
		}
	}
	return Mark{}, false
}

// MarkOf returns the mark of the move with an index, if it has one.
func (r Review) MarkOf(index int) (Mark, bool) {
	if i := slices.IndexFunc(r.Marks, func(m Mark) bool { return m.Index == index }); i >= 0 {
		return r.Marks[i], true
	}
	return Mark{}, false
}

// ReviewRequest asks for the review of a game, which need not have been played out.
type ReviewRequest struct {
	Variant  engine.Variant
	Moves    []engine.Move
	Given    int // how many of the moves nobody made, and so get no mark
	Allow    Allowance
	Progress func(done, positions int) // may be nil. It is called between turns, so it may block
}

// Review gives way to games, and its answer depends on the moves alone.
// The error is that of ctx or of the allowance, or the refusal of a move that is not legal.
func (p *Pool) Review(ctx context.Context, r ReviewRequest) (Review, error) {
	positions, last := []engine.Position{r.Variant.Start()}, len(r.Moves)
	for i, move := range r.Moves {
		next, err := positions[i].Play(move)
		if err != nil {
			return Review{}, err
		}
		positions = append(positions, next)
	}
	done := 0
	s := p.newStudy(ctx, func(ctx context.Context) (func(), error) {
		if r.Progress != nil && done > 0 {
			r.Progress(done, len(positions))
		}
		return r.Allow.wait(ctx)
	})
	defer s.close()
	nodes := scaled(reviewNodes*usualMoves/min(max(last, usualMoves), 4*usualMoves), r.Variant)
	worths, marks := make([]Worth, last+1), make([]Mark, last+1)
	// Walking backwards, what each move led to is already known.
	for i := last; i >= 0 && s.proceed(r.Variant); i-- {
		if i == last || i < r.Given {
			worths[i] = s.judge(positions[i], nodes).Worth
		} else {
			passes := opens(positions[i]) != opens(positions[i+1])
			played := choice{Worth: worths[i+1].reversedIf(passes), move: r.Moves[i]}
			worths[i], marks[i] = s.weigh(positions[i], &played, nodes)
			if worths[i+1] = played.reversedIf(passes); worths[i+1].Lost() {
				marks[i+1] = Mark{} // there was nothing left to spoil
			}
		}
		done++
	}
	review := Review{Exact: Exact(r.Variant.Game)}
	for i, mark := range marks {
		review.Chances = append(review.Chances, worths[i].reversedIf(!opens(positions[i])).Chances)
		if mark.Index = i; mark.Kind != "" {
			review.Marks = append(review.Marks, mark)
		}
	}
	return review, s.err
}

// weigh returns the worth of a position, and the mark of the move that was played there, which is zero for a good one.
// It corrects that move's worth if it finds a proof.
func (s *study) weigh(p engine.Position, played *choice, nodes int) (Worth, Mark) {
	if played.Won() {
		return played.Worth, s.delay(p, played.move)
	}
	best := s.judge(p, nodes)
	doomed := false // every rival that was tried loses too
	switch {
	case best.Lost():
		return best.Worth, Mark{}
	case best.Proved && best.move == played.move:
		played.Worth = best.Worth
	case best.Proved && !played.Proved: // a slower win is no missed one
		if again := s.try(p, played.move, 4*nodes); again.Proved {
			played.Worth = again.Worth
		}
		if played.Won() {
			return played.Worth, s.delay(p, played.move)
		}
	case !best.Proved && (played.Lost() || kindOf(best.Worth, played.Worth) != ""):
		// The move was judged one ply deeper than its position, so its rivals have to be too.
		others := slices.DeleteFunc(p.Legal(), func(move engine.Move) bool { return move == played.move })
		if len(others) == 0 {
			return played.Worth, Mark{}
		}
		if best = s.rank(p, best, others, 1, nodes)[0]; !best.Won() {
			doomed, best.Worth = best.Lost(), estimate(best.Chances) // not every move has been tried
		}
	}
	mark := Mark{Kind: kindOf(best.Worth, played.Worth), Better: best.move, Before: best.Worth, After: played.Worth}
	if mark.Kind == "" && played.Lost() && !doomed && len(s.follow(p, *played, nodes)) <= plainLoss {
		mark.Kind = Blunder
	}
	switch {
	case mark.Kind == "" && !best.Proved && played.Chances > best.Chances:
		return estimate(played.Chances), Mark{}
	case mark.Kind == "":
		return best.Worth, Mark{}
	case mark.Kind == MissedWin:
		mark.Line, mark.Feat = s.follow(p, best, nodes), featOf(p, best.move)
	default:
		if mark.Line = s.follow(p, *played, nodes); len(mark.Line) > 1 {
			mark.Feat = featOfReply(search.After(p, played.move), mark.Line[1])
		}
	}
	return best.Worth, mark
}

// delay marks a move that keeps a forced win only if it passes over a win in one. In a solved game only results count.
func (s *study) delay(p engine.Position, played engine.Move) Mark {
	if won := (Worth{1, true}); !Exact(p.Variant().Game) && featOf(p, played) != Finish {
		if best := s.judge(p, 1); best.Won() && featOf(p, best.move) == Finish {
			return Mark{Kind: MissedWin, Better: best.move, Before: won, After: won, Line: []engine.Move{best.move}, Feat: Finish}
		}
	}
	return Mark{}
}

// kindOf compares a move with the best one. It returns "" for a move that is good enough.
func kindOf(best, played Worth) Kind {
	switch cost := best.Chances - played.Chances; {
	case best.Won() && !played.Won():
		return MissedWin
	case played.Lost() && best.Chances > least, cost >= blunderCost: // at the least, the game was lost before the proof came in sight
		return Blunder
	case cost >= mistakeCost:
		return Mistake
	}
	return ""
}

package plain

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
	"tictacssh/lobby/account"
	"tictacssh/lobby/command"
	"tictacssh/lobby/protocol"
	"tictacssh/lobby/refusal"
)

// Config is what a session on a console starts from.
type Config struct {
	*command.Session
	Console    *Console
	JSON       bool
	OfferBrief bool // the way in suggests a screen reader
	MOTD       string
	Classic    func(command.Console) error
}

// Voice returns how the session speaks.
func (c Config) Voice() protocol.Voice {
	if c.JSON {
		return c.Console.JSON(c.Session)
	}
	return &sentences{Config: c}
}

// JSON returns the voice that prints a session's JSON lines on the console.
func (c *Console) JSON(session *command.Session) protocol.JSON {
	return protocol.JSON{Session: session, Print: c.print}
}

// Run talks to a visitor until they quit, their input ends or ctx does.
func Run(ctx context.Context, c Config) error {
	voice := c.Voice()
	first, err := c.welcome(ctx, voice)
	if err == nil {
		c.offerBrief(voice)
		err = protocol.Run(ctx, protocol.Config{
			Session: c.Session, Lines: c.Console, Voice: voice, First: first, HoldMoves: !c.JSON && !c.Console.pty, Console: c.Classic,
		})
	} else if errors.Is(err, io.EOF) || errors.Is(err, protocol.ErrInterrupted) {
		err = nil
	}
	return cmp.Or(err, c.Console.Close())
}

// welcome names a first-time visitor and takes them where they wanted to go. It returns a line that is still to be handled, if any.
func (c Config) welcome(ctx context.Context, voice protocol.Voice) (first string, err error) {
	if c.Visitor.Profile().Name != "" || c.Analysis != nil {
		return "", nil
	}
	if first, err = c.askName(voice); err != nil {
		return "", err
	}
	voice.Report(command.Notice("You are " + c.Visitor.Profile().Name + "."))
	return first, c.Visitor.Enter(ctx, c.Request)
}

// offerBrief tells a player of the brief setting, once.
func (c Config) offerBrief(voice protocol.Voice) {
	if p := c.Visitor.Profile(); c.OfferBrief && !c.JSON && !p.Has(account.Brief) && !p.Has(account.BriefOffered) {
		voice.Report(command.Notice("To hear only what changes, with no grids, type at the menu: set brief on"))
		_ = c.Visitor.Switch(account.BriefOffered, true) // if this cannot be stored, the offer is only made again
	}
}

// askName asks until a name will do. A script that does not expect the question gets a made-up one.
func (c Config) askName(voice protocol.Voice) (first string, err error) {
	suggested := c.Visitor.SuggestName()
	for {
		voice.Report(command.Notice("Welcome to tictacssh. Type your name, or press Enter to be " + suggested + "."))
		line, err := c.Console.next()
		switch {
		case errors.Is(err, io.EOF) && !c.Console.pty, c.meantForTheGame(protocol.Trim(line)):
			return line, c.Visitor.Use("", "")
		case err != nil:
			return "", err
		}
		err = c.Visitor.Keep(new(cmp.Or(protocol.Trim(line), suggested)), nil)
		if code := engine.CodeOf(err); code == "" || code == refusal.Disconnected {
			return "", err
		}
		voice.Report(command.Notice(account.CleanText(err.Error())))
	}
}

// meantForTheGame reports whether an answer is a /command or, in a pipe, a move or a line for the menu. The board is not
// known before joining, so a move that is off this one counts too.
func (c Config) meantForTheGame(answer string) bool {
	_, err := engine.Standard.Parse(engine.Classic.Variant(), answer)
	forTheMenu := (c.Request.Intent == lobby.Return || c.Request.Intent == lobby.Stay) && command.IsCommand(answer)
	return strings.HasPrefix(answer, "/") || !c.Console.pty && (forTheMenu || engine.CodeOf(err) != engine.BadMove)
}

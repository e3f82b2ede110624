package server

import (
	"cmp"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby"
)

// needKey refuses a command whose whole point is to be remembered, unless the guest is at a menu and so stays a while.
func (se *session) needKey() error {
	if se.visitor.Profile().Guest() && !se.interactive {
		return lobby.NeedsKey.Refuse("Nothing is kept for a guest. Make a key with ssh-keygen, or pass an option such as --name each time.")
	}
	return nil
}

type nameCommand struct {
	Words []string `arg:"" name:"name"`
}

func (c *nameCommand) run(se *session) error {
	if err := se.needKey(); err != nil {
		return err
	}
	if se.display.Mark != "" {
		return engine.BadOption.Refuse("--mark does not apply to name. To keep a mark, run: set mark A-Z")
	}
	if err := se.visitor.KeepName(strings.Join(c.Words, " ")); err != nil {
		return err
	}
	return se.report().Say("You are now %s.", se.visitor.Profile().Name)
}

type setCommand struct {
	Choice string `arg:""`
	Value  string `arg:""`
}

func (c *setCommand) run(se *session) error {
	choice, err := oneOf("The choice", c.Choice, "mark", lobby.Plain, lobby.ASCII, lobby.NoColor, lobby.MuteChat)
	if err := cmp.Or(err, se.needKey()); err != nil {
		return err
	}
	if se.visitor.Profile().Name == "" {
		return lobby.NeedsKey.Refuse("Nothing is stored for your key yet. Choose a name first, with: name NAME")
	}
	if choice == "mark" {
		mark := c.Value
		if strings.EqualFold(mark, "none") {
			mark = ""
		}
		if err := se.visitor.KeepMark(mark); err != nil {
			return err
		}
		return se.report().Say("Your mark is now %s.", cmp.Or(se.visitor.Profile().Mark, "X or O"))
	}
	value, err := oneOf(string(choice), c.Value, "on", "off")
	if err != nil {
		return err
	}
	if err := se.visitor.Switch(choice, value == "on"); err != nil {
		return err
	}
	return se.report().Say("%s is now %s.", choice, value)
}

type linkCommand struct {
	Code []string `arg:"" optional:""`
}

func (c *linkCommand) run(se *session) error {
	if len(c.Code) > 0 {
		if err := se.visitor.AcceptLink(se.ctx, strings.Join(c.Code, "")); err != nil {
			return err
		}
		return se.report().Say("This key is now %s's too.", se.visitor.Profile().Name)
	}
	code, err := se.visitor.OfferLink()
	if err != nil {
		return err
	}
	return se.report().Say("%s", se.visitor.LinkSteps(code))
}

type forgetCommand struct{}

func (*forgetCommand) run(se *session) error {
	name := se.visitor.Profile().Name
	if err := se.visitor.Forget(); err != nil {
		return err
	}
	return se.report().Say("%s is erased: name, keys, ratings and history.", name)
}

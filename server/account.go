package server

import (
	"cmp"
	"strings"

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
	if err := se.visitor.Keep(strings.Join(c.Words, " "), se.visitor.Profile().Mark); err != nil {
		return err
	}
	return se.report().Say("You are now %s.", se.visitor.Profile().Name)
}

type setCommand struct {
	Choice string `arg:""`
	Value  string `arg:""`
}

func (c *setCommand) run(se *session) error {
	choice, err := oneOf("The choice", c.Choice, "mark", "plain", "ascii", "no-color", "mute")
	if err := cmp.Or(err, se.needKey()); err != nil {
		return err
	}
	profile := se.visitor.Profile()
	if profile.Name == "" {
		return lobby.NeedsKey.Refuse("Nothing is stored for your key yet. Choose a name first, with: name NAME")
	}
	if choice == "mark" {
		mark := c.Value
		if strings.EqualFold(mark, "none") {
			mark = ""
		}
		if err := se.visitor.Keep(profile.Name, mark); err != nil {
			return err
		}
		return se.report().Say("Your mark is now %s.", cmp.Or(se.visitor.Profile().Mark, "X or O"))
	}
	value, err := oneOf(choice, c.Value, "on", "off")
	if err != nil {
		return err
	}
	s := profile.Settings
	*map[string]*bool{"plain": &s.Plain, "ascii": &s.ASCII, "no-color": &s.NoColor, "mute": &s.MuteChat}[choice] = value == "on"
	if err := se.visitor.Configure(s); err != nil {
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
	return se.report().Say("Run this on your other machine within %.0f minutes. It works once:\n%s link %s", lobby.LinkLasts.Minutes(), se.visitor.Comeback(), code)
}

type forgetCommand struct{}

func (*forgetCommand) run(se *session) error {
	name := se.visitor.Profile().Name
	if err := se.visitor.Forget(); err != nil {
		return err
	}
	return se.report().Say("%s is erased: name, keys, ratings and history.", name)
}

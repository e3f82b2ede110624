package command

import (
	"cmp"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/account"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/wording"
)

var accountCommands = []Command{
	{Name: "name", Args: "NAME...", Help: "change your name", run: rename},
	{Name: "set", Args: "CHOICE VALUE", Help: "keep a choice, as listed below", Entry: Entry{12, "s", "Settings", false}, run: set},
	{Name: "link", Args: "[CODE...]", Help: "add another key to this player", run: link},
	{Name: "forget", Help: "erase this player for good", run: forget},
}

var errNoName = refusal.NeedsKey.Refuse("Nothing is stored for your key yet. Choose a name first, with: name NAME")

// choices is the help of the set command.
var choices = [][]string{
	{"", "mark A-Z|none", "your letter"},
	{"", "plain on|off", plainOption.Help},
	{"", "brief on|off", "line mode speaks only what has changed"},
	{"", "ascii on|off", asciiOption.Help},
	{"", "no-color on|off", noColorOption.Help},
	{"", "mute on|off", "hide chat"},
	{"", "known-only on|off", "take challenges only from past opponents"},
	{"", "bot on", "mark this account as a program, for good"},
}

// needKey refuses a command whose whole point is to be remembered, unless the guest is at a menu and so stays a while.
func (c *Call) needKey() error {
	if c.Visitor.Profile().Guest() && !c.Interactive {
		return refusal.NeedsKey.Refuse("Nothing is kept for a guest. Make a key with ssh-keygen, or pass an option such as --name each time.")
	}
	return nil
}

func rename(c *Call) (Result, error) {
	if err := c.needKey(); err != nil {
		return nil, err
	}
	if c.has(markOption) {
		return nil, engine.BadOption.Refuse("--mark does not apply to name. To keep a mark, run: set mark A-Z")
	}
	if err := c.Visitor.Keep(new(c.arg(0)), nil); err != nil {
		return nil, err
	}
	if c.Visitor.Profile().Guest() && c.Visitor.Key() != "" && !c.Interactive {
		return nil, refusal.Limit.Refuse("Too many new players have come from your address to keep a name just now. You can still play.")
	}
	return notice("You are now %s.", c.Visitor.Profile().Name)
}

func set(c *Call) (Result, error) {
	v, value := c.Visitor, c.arg(1)
	choice, err := oneOf("The choice", c.arg(0), "mark", account.Plain, account.Brief, account.ASCII, account.NoColor, account.MuteChat, account.KnownOnly, "bot")
	switch err := cmp.Or(err, c.needKey()); {
	case err != nil:
		return nil, err
	case v.Profile().Name == "":
		return nil, errNoName
	case choice == "mark":
		if strings.EqualFold(value, "none") {
			value = ""
		}
		if err := v.Keep(nil, &value); err != nil {
			return nil, err
		}
		return notice("Your mark is now %s.", cmp.Or(v.Profile().Mark, "X or O"))
	}
	if value, err = oneOf(string(choice), value, "on", "off"); err != nil {
		return nil, err
	}
	if choice == "bot" {
		return setBot(c, value == "on")
	}
	if err := v.Hold(v.Register); err != nil {
		return nil, err
	}
	return Notice(string(choice) + " is now " + value + "."), v.Switch(choice, value == "on")
}

func setBot(c *Call, on bool) (Result, error) {
	switch p := c.Visitor.Profile(); {
	case on:
		return Notice(p.Name + " is now marked as a program, for good."), c.Visitor.MarkAsBot()
	case p.Bot:
		return nil, engine.BadOption.Refuse("%s is marked as a program for good. To play as a person, use another key.", p.Name)
	}
	return Notice("You are not marked as a program."), nil
}

func link(c *Call) (Result, error) {
	if c.arg(0) == "" {
		code, err := c.Visitor.OfferLink()
		return withLinks(wording.LinkSteps(code, c.Transport), c.Transport.Command("link "+code, false), c.Transport.Page("link-"+code), ""), err
	}
	if err := c.Visitor.Link(c.ctx, c.arg(0)); err != nil {
		return nil, err
	}
	return notice("This key is now %s's too.", c.Visitor.Profile().Name)
}

func forget(c *Call) (Result, error) {
	name := c.Visitor.Profile().Name
	return Notice(name + " is erased: name, keys, ratings and history."), c.Visitor.Forget()
}

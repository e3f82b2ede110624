package account

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"tictacssh/engine"
	"tictacssh/lobby/refusal"
	"tictacssh/lobby/store"
)

// The size of a name.
const (
	MaxNameWidth = 20 // columns
	maxNameBytes = 120
)

// FormerPlayer stands for the name of someone who has been forgotten.
const FormerPlayer = "Former player"

// BotLabel follows the name of a program.
const BotLabel = "(bot)"

var (
	// The endings that the server gives to equal names, and what administrators call a session.
	numberedName = regexp.MustCompile(`(?i)\((level )?\d+\)$|^@\d+$`)
	stackedMarks = regexp.MustCompile(`^\pM|\pM{5}`)
	excessMarks  = regexp.MustCompile(`([\pM\x{200c}\x{200d}]{4})[\pM\x{200c}\x{200d}]+`)
	impersonal   = regexp.MustCompile(`(?i)^(plain|root|ubuntu|admin|administrator|user|guest|debian|pi|ec2-user|git|play|vagrant|u0_a\d+)$`)

	// Keyboards add the emoji selector, on whose width terminals disagree, and editors the byte order mark.
	unasked = strings.NewReplacer("\ufe0f", "", "\ufeff", "")

	// Korean letters that stand alone, as in ㅋㅋㅋ, would be normalised to pieces of a syllable.
	notLoneJamo = regexp.MustCompile(`[^\x{3131}-\x{318e}]+`)
	// PRECIS refuses these, or most uses of them, but Chinese, Japanese and Arabic names hold them.
	everydaySigns = strings.NewReplacer("·", "-", "・", "-", "\u0640", "-")
)

// CleanText makes one safe line of whatever was typed: no escape sequences, controls or direction marks.
func CleanText(typed string) string {
	text := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r), r == '\u200c', r == '\u200d': // several scripts, and emoji, need the joiners
			return r
		}
		return -1
	}, ansi.Strip(strings.ToValidUTF8(typed, "")))
	return excessMarks.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
}

// CleanName returns a name as it will be shown, or a refusal that says what is wrong with it.
func CleanName(typed string) (string, error) {
	name, err := CleanLabel("A name", typed)
	switch {
	case err != nil:
		return "", err
	case mixesScripts(name):
		return "", refusal.BadName.Refuse("A name cannot mix these alphabets. Write it in one.")
	case reserved(name):
		return "", refusal.BadName.Refuse("The server keeps names like %s for itself. Choose another.", name)
	}
	return name, nil
}

// reserved reports whether a name could pass for one that the server gives.
func reserved(name string) bool {
	folded := Fold(name)
	return numberedName.MatchString(name) || literalTarget(name) != "" ||
		slices.ContainsFunc([]string{"Computer", "Server", FormerPlayer}, func(own string) bool { return folded == Fold(own) }) ||
		slices.ContainsFunc([]string{"(easy)", "(medium)", "(hard)", BotLabel}, func(ending string) bool { return strings.HasSuffix(folded, Fold(ending)) })
}

// CleanLabel applies the rules that the names of players and of rooms share. A refusal begins with what.
func CleanLabel(what, typed string) (string, error) {
	name := strings.Join(strings.Fields(notLoneJamo.ReplaceAllStringFunc(unasked.Replace(typed), norm.NFKC.String)), " ")
	if name == "" {
		return "", refusal.BadName.Refuse("%s cannot be empty.", what)
	}
	_, err := precis.OpaqueString.String(everydaySigns.Replace(name))
	switch {
	case err != nil || strings.ContainsAny(name, "\u2800\ufffc\ufffd") || stackedMarks.MatchString(name) || Fold(name) == "":
		return "", refusal.BadName.Refuse("%s cannot hold control, invisible or heavily stacked characters.", what)
	case len(name) > maxNameBytes || ansi.StringWidth(name) > MaxNameWidth:
		return "", refusal.BadName.Refuse("%s can be at most %d columns wide.", what, MaxNameWidth)
	}
	return name, nil
}

// The scripts that one language writes together: Japanese, Korean and Chinese.
var writingSystems = [][]string{{"Han", "Hiragana", "Katakana"}, {"Han", "Hangul"}, {"Han", "Bopomofo"}}

// mixesScripts applies the moderately restrictive level of UTS #39: one writing system, with or without Latin.
// That level keeps Cyrillic and Greek apart from Latin. Armenian and Cherokee are as easily mistaken for it.
func mixesScripts(name string) bool {
	used := map[string]bool{}
	for script, table := range unicode.Scripts {
		if script != "Common" && strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(table, r) && unicode.IsLetter(r) }) {
			used[script] = true
		}
	}
	if used["Latin"] && (used["Cyrillic"] || used["Greek"] || used["Armenian"] || used["Cherokee"]) {
		return true
	}
	delete(used, "Latin")
	others := slices.Collect(maps.Keys(used))
	return len(others) > 1 && !slices.ContainsFunc(writingSystems, func(system []string) bool {
		return !slices.ContainsFunc(others, func(script string) bool { return !slices.Contains(system, script) })
	})
}

// Labelled returns a name as it is shown to others, which says if it is a program's.
func Labelled(name string, bot bool) string {
	if bot {
		return name + " " + BotLabel
	}
	return name
}

// Fold gives names that look alike, in any case, the same form.
func Fold(name string) string { return store.Fold(name) }

// Distinct returns the names of two players, with a suffix on the second where they look alike.
func Distinct(first, second string) (string, string) {
	const suffix = " (2)"
	if Fold(first) == Fold(second) {
		second = ansi.Truncate(second, MaxNameWidth-len(suffix), "") + suffix
	}
	return first, second
}

// CleanMark returns a mark as a capital letter. An empty one stays empty, and means the default.
func CleanMark(typed string) (string, error) {
	mark := strings.ToUpper(strings.TrimSpace(typed))
	if mark != "" && (len(mark) > 1 || mark < "A" || mark > "Z") {
		return "", engine.BadOption.Refuse("A mark is one letter from A to Z, not %.10q.", typed)
	}
	return mark, nil
}

var (
	tempers = strings.Fields("Amber Bold Brave Bright Calm Clever Cosy Eager Fair Gentle Glad Keen Kind Lucky Merry Nimble Quiet Sly Sunny Swift Tidy Wily Wise Witty")
	animals = strings.Fields("Badger Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibex Koala Lemur Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Seal Wren Yak")
)

func madeUpName() string {
	return tempers[rand.IntN(len(tempers))] + animals[rand.IntN(len(animals))] + strconv.Itoa(10+rand.IntN(990))
}

// SuggestName returns the caller's nickname if that is personal and free, and otherwise makes a name up.
func (l *Login) SuggestName() string {
	if !impersonal.MatchString(l.Nickname) {
		if name, err := l.freeName(l.Nickname); err == nil {
			return name
		}
	}
	return l.inventName()
}

func (l *Login) inventName() string {
	for tries := 1; ; tries++ {
		name := madeUpName()
		if _, err := l.freeName(name); err == nil || tries == 10 {
			return name
		}
	}
}

// freeName cleans a name and checks that it belongs to no other player. The name that the connection
// has already passes, so that a guest whose name a key has since taken can still get back to their seat.
func (l *Login) freeName(typed string) (string, error) {
	profile := l.Profile()
	if typed != "" && typed == profile.Name {
		return typed, nil
	}
	name, err := CleanName(typed)
	if err != nil {
		return "", err
	}
	holder, err := l.registry.named(name)
	if err == nil && holder != 0 && holder != profile.ID.Player {
		return "", nameTaken(name)
	}
	return name, err
}

// named returns the player who holds a name, or 0.
func (r *Registry) named(name string) (store.PlayerID, error) {
	player, err := r.store.PlayerByName(name)
	if errors.Is(err, store.ErrNotFound) {
		return 0, nil
	}
	return player.ID, r.store.Refusal(err)
}

// Find returns the stored player who holds a name, typed in any case, or a refusal that says that nobody does.
func Find(db *store.Store, typed string) (Profile, error) {
	name := CleanText(unasked.Replace(typed))
	player, err := db.PlayerByName(name)
	if errors.Is(err, store.ErrNotFound) {
		return Profile{}, refusal.UnknownCode.Refuse("No player is named %.30q. Check the spelling; a guest's name is not kept.", name)
	}
	return profileOf(player), db.Refusal(err)
}

func nameTaken(name string) error {
	return refusal.NameTaken.Refuse("The name %s belongs to another player. Choose a different one.", name)
}

// SignInAs signs in as the player who holds a name, for an administrator to act on. It returns nil if nobody holds it.
func (r *Registry) SignInAs(name string) (*Login, error) {
	player, err := r.named(name)
	if err != nil {
		return nil, err
	}
	keys, err := r.store.Keys(player)
	if len(keys) == 0 {
		return nil, r.store.Refusal(err)
	}
	return r.SignIn(Caller{Credentials: []Credential{Key(keys[0])}})
}

// StoredName returns the account's name, whatever name this connection is using.
func (l *Login) StoredName() string { return l.Account().profile.Load().Name }

// Rename gives the account another name. Unlike Keep, it stores no new key.
func (l *Login) Rename(typed string) error {
	return l.Hold(func() (err error) {
		next := *l.Account().profile.Load()
		if next.Name, err = l.freeName(typed); err != nil {
			return err
		}
		l.registry.updates.Forget(next.ID) // or a player could keep an administrator from renaming them
		return cmp.Or(l.registry.update(l.Account(), next), l.setAlias(alias{mark: l.alias.Load().mark}))
	})
}

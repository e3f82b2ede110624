package lobby

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"tictacssh/engine"
)

const (
	maxNameBytes = 120
	formerPlayer = "Former player"
)

var (
	// Endings that the server itself gives, to equal names and to the computer, and what administrators call a session.
	reservedName = regexp.MustCompile(`(?i)\((\d+|easy|medium|hard)\)$|^(computer|server|former player|@\d+)$`)
	stackedMarks = regexp.MustCompile(`^\pM|\pM{5}`)
	impersonal   = regexp.MustCompile(`(?i)^(join-|resume-|plain)|^(root|ubuntu|admin|administrator|user|guest|debian|pi|ec2-user|git|play|vagrant|u0_a\d+)$`)

	// Keyboards add the emoji selector, on whose width terminals disagree, and editors the byte order mark.
	unasked = strings.NewReplacer("\ufe0f", "", "\ufeff", "")

	// Cyrillic and Greek letters that pass for Latin ones, after case folding, and the joiners, which do not show.
	lookalikes = strings.NewReplacer(
		"а", "a", "в", "b", "с", "c", "е", "e", "н", "h", "і", "i", "ј", "j", "к", "k", "м", "m", "о", "o", "р", "p", "ѕ", "s", "т", "t", "х", "x", "у", "y",
		"α", "a", "β", "b", "ε", "e", "η", "h", "ι", "i", "κ", "k", "μ", "m", "ν", "n", "ο", "o", "ρ", "p", "τ", "t", "χ", "x", "υ", "y", "ζ", "z",
		"ԁ", "d", "һ", "h", "ӏ", "l", "ԛ", "q", "ԝ", "w", "ү", "y",
		"’", "'", "\u200c", "", "\u200d", "",
	)
)

// CleanName returns a name as it will be shown, or a refusal that says what is wrong with it.
func CleanName(typed string) (string, error) {
	name, err := cleanLabel("A name", typed)
	if err == nil && (reservedName.MatchString(fold(name)) || literalSubject(name) != "") {
		return "", BadName.Refuse("The server keeps names like %s for itself. Choose another.", name)
	}
	return name, err
}

// cleanLabel is what the names of players and of rooms have in common.
func cleanLabel(what, typed string) (string, error) {
	typed = strings.Join(strings.Fields(unasked.Replace(typed)), " ")
	if typed == "" {
		return "", BadName.Refuse("%s cannot be empty.", what)
	}
	name, err := precis.Nickname.String(typed)
	switch {
	case err != nil || strings.ContainsAny(name, "\u2800\ufffc\ufffd") || stackedMarks.MatchString(name):
		return "", BadName.Refuse("%s cannot hold control, invisible or heavily stacked characters.", what)
	case len(name) > maxNameBytes || ansi.StringWidth(name) > MaxNameWidth:
		return "", BadName.Refuse("%s can be at most %d columns wide.", what, MaxNameWidth)
	case mixesAlphabets(name):
		return "", BadName.Refuse("%s cannot mix Latin, Cyrillic and Greek letters.", what)
	}
	return name, nil
}

func mixesAlphabets(name string) bool {
	used := 0
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Greek} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			used++
		}
	}
	return used > 1
}

// fold gives clean names that look alike the same form. Stored players depend on it.
func fold(name string) string {
	return lookalikes.Replace(norm.NFKC.String(strings.ToLower(name)))
}

// distinct returns the names of two sides, with a suffix on the second where they look alike.
func distinct(first, second string) (string, string) {
	const suffix = " (2)"
	if fold(first) == fold(second) {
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
	return tempers[random(len(tempers))] + animals[random(len(animals))] + strconv.Itoa(10+random(990))
}

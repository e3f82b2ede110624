package store

import (
	"testing"
	"time"
)

func TestNamesAndKeysAreUnique(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	_, err := s.AddPlayer(Player{Name: "ANN"}, "new")
	equal(t, "same name", err, ErrTaken)
	_, err = s.AddPlayer(Player{Name: "Cyd"}, "key-Ann")
	equal(t, "same key", err, ErrTaken)
	equal(t, "renaming", s.UpdatePlayer(Player{ID: bob.Player, Name: "ann"}), ErrTaken)
	equal(t, "another's key", s.AddKey(ann.Player, "key-Bob", 0), ErrTaken)
	refused(t, s.AddKey(99, "new", 0), ErrNotFound.Error())
	equal(t, "players", s.count("players"), 2)
}

func TestLinkingReplacesTheKeysFormerPlayer(t *testing.T) {
	s := open(t, t.TempDir())
	ann, bob := s.seat("Ann"), s.seat("Bob")
	check(s.AddKey(ann.Player, "key-Bob", bob.Player))
	equal(t, "holder", must(s.PlayerByKey("key-Bob")).Name, "Ann")
	equal(t, "keys", must(s.Keys(ann.Player)), []string{"key-Ann", "key-Bob"})
	equal(t, "players", s.count("players"), 1)
}

func TestSanctionsEnd(t *testing.T) {
	s := open(t, t.TempDir())
	forever, brief := Sanction{Penalty: Ban, Target: "a", Reason: "spam"}, Sanction{Penalty: Mute, Target: "a", Until: epoch.Add(time.Hour)}
	check(s.Impose([]Sanction{forever, brief}, epoch))
	equal(t, "at first", must(s.Sanctions(epoch)), []Sanction{forever, brief})
	equal(t, "later", must(s.Sanctions(brief.Until)), []Sanction{forever})
	for _, past := range []time.Time{epoch, time.Unix(0, 0), time.Unix(-5, 0)} {
		check(s.Impose([]Sanction{{Penalty: Ban, Target: "a", Until: past}}, epoch))
		equal(t, "lifted", must(s.Sanctions(epoch)), []Sanction{brief})
	}
}

package account

import "tictacssh/lobby/refusal"

// MarkAsBot marks the account as a program, for good. It stores a new key.
func (l *Login) MarkAsBot() error {
	return l.Hold(func() error {
		if l.Profile().Guest() {
			return refusal.NeedsKey.Refuse("Only a player with a key can be marked as a program. Make one with ssh-keygen.")
		}
		if err := l.Register(); err != nil {
			return err
		}
		next := *l.Account().profile.Load()
		if err := l.registry.store.MarkAsBot(next.ID.Player); err != nil {
			return l.registry.store.Refusal(err)
		}
		next.Bot = true
		l.registry.publish(l.Account(), next)
		return nil
	})
}

package account

import "tictacssh/lobby/refusal"

// MarkAsBot marks the account as a program, for good. It stores a new key.
func (l *Login) MarkAsBot() error {
	return l.Hold(func() error {
		if err := l.Register(); err != nil || l.Profile().Bot {
			return err
		}
		if l.Profile().Guest() {
			return refusal.NeedsKey.Refuse("Only a player with a stored key can be marked as a program. Make one with ssh-keygen.")
		}
		next := *l.Account().profile.Load()
		if err := l.registry.store.MarkAsBot(next.ID.Player); err != nil {
			return l.registry.store.Refusal(err)
		}
		next.Bot = true
		l.registry.publish(l.Account(), next)
		l.registry.renamed(next)
		return nil
	})
}

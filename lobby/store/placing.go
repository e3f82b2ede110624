package store

import (
	"database/sql"
	"strings"

	"tictacssh/engine"
	"tictacssh/lobby/tournament"
)

// Placing is a finished tournament in a player's history.
type Placing struct {
	Final
	Code, Title string
	Public      bool
	Format      tournament.Format
	Variant     engine.Variant
}

// Placings returns a stretch of a player's finished tournaments, newest first.
func (s *Store) Placings(player PlayerID, skip, count int) ([]Placing, error) {
	return all(s.reader, func(rows *sql.Rows, p *Placing) (err error) {
		var variant string
		if err := rows.Scan(&p.Rank, &p.Field, &p.Points, &p.Ended, &p.Code, &p.Title, &p.Public, &p.Format, &variant); err != nil {
			return err
		}
		p.Variant, err = engine.ParseVariant(variant)
		return err
	}, `SELECT rank, field, points, ended, code, title, public, format, variant FROM entrants JOIN tournaments ON code = tournament
		WHERE entrants.player = ?1 AND ?1 != 0 AND ended > 0 ORDER BY ended DESC LIMIT ?2 OFFSET ?3`, player, count, skip)
}

// TournamentOf returns the code of the tournament that a finished game was played in, or "".
func (s *Store) TournamentOf(game string) (string, error) {
	return one(s.reader, column[string], `SELECT coalesce((SELECT tournament FROM pairings WHERE game = ?), '')`, game)
}

// PairedGame is a pairing with what is kept of its game.
type PairedGame struct {
	tournament.Pairing
	ID     string // empty until the game has ended, and for a pairing without one
	Reason engine.Reason
	Moves  []string
}

// TournamentGames returns a stretch of a tournament's pairings, oldest first.
func (s *Store) TournamentGames(code string, skip, count int) ([]PairedGame, error) {
	return all(s.reader, func(rows *sql.Rows, g *PairedGame) error {
		var moves string
		err := rows.Scan(append(pairingFields(&g.Pairing), &g.ID, &g.Reason, &moves)...)
		g.Moves = strings.Fields(moves)
		return err
	}, `SELECT `+selectPairing+`, coalesce(game, ''), coalesce(reason, ''), coalesce(moves, '') FROM pairings LEFT JOIN games ON games.id = game
		WHERE tournament = ? AND pairings.number > ? ORDER BY pairings.number LIMIT ?`, code, skip, count)
}

-- +goose Up
-- Times are Unix milliseconds.

-- One row: the last moment at which the server is known to have been up.
CREATE TABLE uptime (seen INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);

CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so nobody inherits a seat
    name     TEXT NOT NULL,
    folded   TEXT NOT NULL UNIQUE,              -- equal for names that look alike
    mark     TEXT NOT NULL,                     -- empty for the default
    settings TEXT NOT NULL                      -- JSON
) STRICT;

CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON player_keys (player);

-- Open rooms. A move rewrites one row, and so one page.
CREATE TABLE rooms (
    code   TEXT PRIMARY KEY,
    since  INTEGER NOT NULL,
    hosted INTEGER NOT NULL, -- an invite whose host is connected, so that its wait has not begun
    state  TEXT NOT NULL     -- JSON
) STRICT;

-- Finished games. A side has a player or, for guests and the computer, a name.
CREATE TABLE games (
    number        INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    variant       TEXT NOT NULL,
    clock         TEXT NOT NULL,
    moves         TEXT NOT NULL, -- cells, separated by spaces
    status        INTEGER NOT NULL,
    reason        TEXT NOT NULL,
    rated         INTEGER NOT NULL,
    ended         INTEGER NOT NULL,
    first_player  INTEGER,
    first_name    TEXT NOT NULL,
    first_mark    TEXT NOT NULL,
    first_change  INTEGER NOT NULL,
    second_player INTEGER,
    second_name   TEXT NOT NULL,
    second_mark   TEXT NOT NULL,
    second_change INTEGER NOT NULL
) STRICT;
CREATE INDEX rated_games_by_pair ON games (min(first_player, second_player), max(first_player, second_player), ended) WHERE rated;

-- Games that no player's history holds, numbered without gaps so that the oldest are cheap to find.
CREATE TABLE guest_games (
    number INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL
) STRICT;

-- Each player's games, numbered from 1 so that any page of history is one range.
CREATE TABLE appearances (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;

-- Head-to-head scores, once from each side.
CREATE TABLE rivals (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    opponent INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game     TEXT NOT NULL,
    wins     INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    rated    INTEGER NOT NULL,
    PRIMARY KEY (player, opponent, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX rivals_by_opponent ON rivals (opponent);

CREATE TABLE ratings (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game        TEXT NOT NULL,
    value       REAL NOT NULL,
    deviation   REAL NOT NULL,
    volatility  REAL NOT NULL,
    games       INTEGER NOT NULL,
    opponents   INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    played      INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (game, provisional, value DESC);

CREATE TABLE sanctions (
    kind   TEXT NOT NULL,
    target TEXT NOT NULL,    -- a key's fingerprint or an address prefix
    until  INTEGER NOT NULL, -- 0 for no end
    reason TEXT NOT NULL,
    PRIMARY KEY (kind, target)
) STRICT, WITHOUT ROWID;

-- +goose Up

-- A room names its source and its policy, where format 1 had a flag for quick games.
UPDATE rooms SET state = json_set(json_remove(state, '$.quick'), '$.source', 'queue', '$.no_show', 'abort')
WHERE json_valid(state) AND state ->> 'quick';

-- A sanction on a stored player's key moves to the player. Where their keys had several, the longest stays.
INSERT OR REPLACE INTO sanctions
SELECT kind, 'player:' || player, until, reason FROM sanctions JOIN player_keys ON fingerprint = target
ORDER BY until = 0, until;
DELETE FROM sanctions WHERE target IN (SELECT fingerprint FROM player_keys);

-- From this format on, rooms.since and uptime.seen are readings of the uptime clock (uptime.go) and not
-- times of day. Only differences between them are used, so those of format 1 stay as they are.

-- Players who are gone from the players table, and whose history is still being erased.
CREATE TABLE forgotten (
    player INTEGER PRIMARY KEY,
    wiped  INTEGER NOT NULL DEFAULT 0, -- no file holds their name or keys any more
    kept   INTEGER NOT NULL DEFAULT 0  -- how many of their games have gone to guest_games
) STRICT;
CREATE INDEX forgotten_by_stage ON forgotten (wiped);

-- Rows of rooms that could not be read at a start, kept for whoever looks for the cause.
CREATE TABLE unreadable_rooms (
    code  TEXT NOT NULL,
    state TEXT NOT NULL,
    cause TEXT NOT NULL
) STRICT;

-- These two lose their foreign keys: a player can have any number of rows in them, so a cascade has no bound.
CREATE TABLE new_appearances (
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;
INSERT INTO new_appearances SELECT * FROM appearances;
DROP TABLE appearances;
ALTER TABLE new_appearances RENAME TO appearances;

CREATE TABLE new_rivals (
    player   INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    game     TEXT NOT NULL,
    wins     INTEGER NOT NULL,
    draws    INTEGER NOT NULL,
    losses   INTEGER NOT NULL,
    rated    INTEGER NOT NULL,
    PRIMARY KEY (player, opponent, game)
) STRICT, WITHOUT ROWID;
INSERT INTO new_rivals SELECT * FROM rivals;
DROP TABLE rivals;
ALTER TABLE new_rivals RENAME TO rivals;

-- Names fold by UTS #39 (fold.go). Of players who now look alike, all but one keep a line feed and their id after the fold.
UPDATE players SET folded = fold(name) || char(10) || id;
UPDATE OR IGNORE players SET folded = fold(name);

-- A settled rating takes rated games on five days. Stored ratings keep their values, and their days are counted from their games.
ALTER TABLE ratings ADD days INTEGER NOT NULL DEFAULT 0;    -- by UTC, up to five
ALTER TABLE ratings ADD ranking INTEGER NOT NULL DEFAULT 0; -- the leaderboard that it is on: see Ranking
UPDATE ratings SET days = (SELECT count(*) FROM (
    SELECT DISTINCT ended / 86400000 FROM appearances CROSS JOIN games ON games.number = appearances.game
    WHERE appearances.player = ratings.player AND rated AND variant = ratings.game LIMIT 5));

-- An absence makes a rating provisional again. The sum is that of rating.SettledFor.
ALTER TABLE ratings ADD settled_until INTEGER NOT NULL DEFAULT 0; -- 0 if it was provisional after its last game
DROP INDEX leaderboard;
UPDATE ratings SET settled_until = played + CAST(86400000 *
    min(365, (110 * 110 - deviation * deviation) / (173.7178 * 173.7178 * volatility * volatility) / 0.214) AS INTEGER)
WHERE NOT provisional AND days = 5;
UPDATE ratings SET provisional = settled_until <= unixepoch() * 1000;
CREATE INDEX ratings_by_expiry ON ratings (provisional, settled_until);
CREATE INDEX leaderboard ON ratings (game, ranking, provisional, value DESC);

ALTER TABLE players ADD bot INTEGER NOT NULL DEFAULT 0; -- a program; never cleared

-- What a profile shows is kept up as games end, so that it costs the same for any number of games.
-- These statements go through each player's appearances, which spares them a sort of all games.
ALTER TABLE ratings ADD course TEXT NOT NULL DEFAULT ''; -- its last 30 values, oldest first, separated by spaces
UPDATE ratings SET course = concat_ws(' ', (
    SELECT group_concat(CAST(round(ratings.value) - since AS INTEGER), ' ' ORDER BY number) FROM (
        SELECT number, sum(change) OVER (ORDER BY number DESC) AS since FROM (
            SELECT appearances.number, iif(first_player = ratings.player, first_change, second_change) AS change
            FROM appearances CROSS JOIN games ON games.number = appearances.game
            WHERE appearances.player = ratings.player AND rated AND variant = ratings.game
            ORDER BY appearances.number DESC LIMIT 29))
), CAST(round(value) AS INTEGER));

-- The highest level of the computer that a player has beaten at a game, with no hint or takeback.
CREATE TABLE beaten (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    level  INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- Each player's results by game, without aborted games and those at one keyboard.
CREATE TABLE results (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    wins   INTEGER NOT NULL,
    draws  INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
-- In format 1, only the name Friend tells a game at one keyboard from one against a guest.
INSERT INTO results
SELECT player, iif(variant GLOB '*/*', 'custom', variant),
    status = iif(first_player IS player, 1, 2), status = 0, status = iif(first_player IS player, 2, 1)
FROM appearances CROSS JOIN games ON games.number = appearances.game
WHERE status != 3 AND first_player IS NOT second_player AND 'Friend' NOT IN (first_name, second_name)
ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses;

CREATE TABLE blocks (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked INTEGER NOT NULL, -- 0 for a guest; no foreign key, since any number of players can block one
    guest      TEXT NOT NULL,
    guest_name TEXT NOT NULL,
    PRIMARY KEY (player, blocked, guest)
) STRICT, WITHOUT ROWID;

-- Finished games that started from a position, and how many of their moves nobody made.
CREATE TABLE given_moves (
    game  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    given INTEGER NOT NULL
) STRICT;

-- The latest reviews, numbered in the order of their making. They hold no names.
CREATE TABLE reviews (
    number INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    review BLOB NOT NULL -- JSON
) STRICT;

-- What each player has done with puzzles: see Solver.
CREATE TABLE solvers (
    player     INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    value      REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    rated_at   INTEGER NOT NULL,
    offered    TEXT NOT NULL,
    day        INTEGER NOT NULL,
    misses     INTEGER NOT NULL,
    gave_up    INTEGER NOT NULL,
    solved_day INTEGER NOT NULL,
    solved_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    seen       BLOB -- four bytes for each puzzle's id
) STRICT;
CREATE INDEX daily_solvers ON solvers (solved_day, solved_at);

-- An organiser or an entrant has a player or, as a guest, a hash of their token and a name.
CREATE TABLE tournaments (
    code       TEXT PRIMARY KEY,
    title      TEXT NOT NULL,
    public     INTEGER NOT NULL,
    casual     INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    guest      TEXT NOT NULL,
    guest_name TEXT NOT NULL,
    origin     TEXT NOT NULL,    -- the network whose limits it counts against, until it is settled
    format     TEXT NOT NULL,
    variant    TEXT NOT NULL,
    clock      TEXT NOT NULL,
    length     INTEGER NOT NULL,
    starts_in  INTEGER NOT NULL,
    status     TEXT NOT NULL,
    cancelled  INTEGER NOT NULL,
    opened     INTEGER NOT NULL, -- on the uptime clock, as is started
    started    INTEGER,
    settled    INTEGER NOT NULL  -- it is over, its last game has ended, and its entrants have their ranks
) STRICT, WITHOUT ROWID;
CREATE INDEX unsettled_tournaments ON tournaments (code) WHERE NOT settled;
CREATE INDEX tournaments_by_organiser ON tournaments (player);

CREATE TABLE entrants (
    tournament TEXT NOT NULL,
    id         INTEGER NOT NULL,
    player     INTEGER NOT NULL,
    guest      TEXT NOT NULL,
    guest_name TEXT NOT NULL,
    rating     INTEGER NOT NULL,
    state      TEXT NOT NULL,
    seed       INTEGER NOT NULL,
    resumed    INTEGER NOT NULL,
    rank       INTEGER NOT NULL, -- these four are 0 until the tournament has been played to its end
    field      INTEGER NOT NULL, -- how many took part
    points     REAL NOT NULL,
    ended      INTEGER NOT NULL,
    PRIMARY KEY (tournament, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player, ended);

CREATE TABLE pairings (
    tournament TEXT NOT NULL,
    number     INTEGER NOT NULL,
    slot       INTEGER NOT NULL,
    first      INTEGER NOT NULL, -- entrants' ids
    second     INTEGER NOT NULL,
    outcome    TEXT NOT NULL,
    result     INTEGER NOT NULL,
    game       TEXT,             -- its id, once it has ended
    PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairings_by_game ON pairings (game) WHERE game IS NOT NULL;

-- +goose Up

-- A room names its source and its policy, where format 1 had a flag for quick games.
UPDATE rooms SET state = json_set(json_remove(state, '$.quick'), '$.source', 'queue', '$.no_show', 'abort')
WHERE json_valid(state) AND state ->> 'quick';

-- A sanction on a stored player's key moves to the player. Where their keys had several, the longest stays.
INSERT OR REPLACE INTO sanctions
SELECT kind, 'player:' || player, until, reason FROM sanctions JOIN player_keys ON fingerprint = target
ORDER BY until = 0, until;
DELETE FROM sanctions WHERE target IN (SELECT fingerprint FROM player_keys);

import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { Board } from "./board";
import { Copyable, colourOf, useTitle } from "./parts";
import { linkTo } from "./place";
import { Players } from "./players";
import type { FinishedGame, Position } from "./protocol";

const signs: Record<string, string> = { blunder: "??", missed_win: "??", mistake: "?" };

export function Replay({ game }: { game: FinishedGame }) {
	const { moves, positions = [], review } = game;
	const [shown, setShown] = useState(moves.length); // moves played
	const advance = useCallback((by: number) => setShown((shown) => Math.min(moves.length, Math.max(0, shown + by))), [moves]);
	useTitle("Review");
	useLayoutEffect(() => {
		const press = (event: KeyboardEvent) => {
			const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
			if (by && !event.defaultPrevented && !event.altKey) advance(by);
		};
		addEventListener("keydown", press);
		return () => removeEventListener("keydown", press);
	}, [advance]);

	const position = positions[shown];
	const final = positions[moves.length];
	if (!position || !final) return null;
	const chances = review?.chances ?? [];
	const mistakeAt = (move: number) => review?.marks?.find((mark) => mark.move === move);
	const mistake = mistakeAt(shown - 1);
	const decisive = review?.mistake;
	const step = (label: string, sign: string, by: number) => (
		<button type="button" aria-label={label} onClick={() => advance(by)}>
			{sign}
		</button>
	);
	return (
		<div class="game">
			<div class="status" role="status">
				<h1>{shown === moves.length ? game.ending : shown === 0 ? "The start" : `Move ${shown}: ${moves[shown - 1]}`}</h1>
			</div>
			<Players players={game.players} position={final} />
			<Board position={position} suggested={mistake?.better} labelled />
			<div class="panel">
				<div class="actions steps">
					{step("Start", "|‹", -Infinity)}
					{step("Previous move", "‹", -1)}
					{typeof decisive === "number" && (
						<button type="button" class="primary" onClick={() => setShown(decisive + 1)}>
							The mistake
						</button>
					)}
					{step("Next move", "›", 1)}
					{step("End", "›|", Infinity)}
				</div>
				<p aria-live="polite" class={mistake ? "verdict warning" : "verdict"}>
					{mistake ? `${mistake.text} Better: ${mistake.better}.` : review?.text}
					{mistake && mistake.line.length > 2 && <span class="dim"> The line: {mistake.line.join(" ")}.</span>}
				</p>
				{chances.length > 0 && <Graph chances={chances} shown={shown} game={game} position={final} />}
				<ol class="moves" aria-label="Moves">
					{moves.map((move, i) => (
						<li key={`${move} ${i + 1}`}>
							<button type="button" class={mistakeAt(i) ? "quiet warning" : "quiet"} aria-current={i === shown - 1} onClick={() => setShown(i + 1)}>
								<span class="dim">{i + 1}</span> {move}
								{signs[mistakeAt(i)?.kind ?? ""]}
							</button>
						</li>
					))}
				</ol>
				<Copyable label="This game's link" text={linkTo("replay", game.id)} />
			</div>
		</div>
	);
}

/** The first player's chances through the game, as the share of the height that it fills. */
function Graph({ chances, shown, game, position }: { chances: number[]; shown: number; game: FinishedGame; position: Position }) {
	const [first, second] = game.players;
	const x = (played: number) => (100 * played) / Math.max(1, chances.length - 1);
	const curve = chances.map((chance, played) => `${x(played)},${100 - 100 * chance}`).join(" ");
	const label = `Chances for ${first?.name}: ${Math.round(100 * (chances[shown] ?? 0.5))}%`;
	return (
		<svg class="graph" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label}>
			<polygon class={colourOf(second?.mark, position)} points={`0,0 ${curve} 100,0`} />
			<polygon class={colourOf(first?.mark, position)} points={`0,100 ${curve} 100,100`} />
			<path d={`M${x(shown)} 0v100`} />
		</svg>
	);
}

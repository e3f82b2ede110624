import { Board, isCell } from "./board";
import { Copyable, colourOf, labelOf, NameField, Send, submitted, useTitle } from "./parts";
import type { State, Puzzle as Task } from "./protocol";
import type { Session } from "./session";

/** Comes first for a newcomer, since solvers are listed by name. */
export function PuzzleOffer({ session }: { session: Session }) {
	return (
		<form class="card" onSubmit={submitted(() => session.start("puzzle daily"))}>
			<h1>The daily puzzle</h1>
			<p>One position, the same for everyone. Find the win.</p>
			<NameField session={session} />
			<button type="submit" class="primary">
				Play
			</button>
		</form>
	);
}

export function Puzzle({ session, state, puzzle }: { session: Session; state: State; puzzle: Task }) {
	useTitle(state.title);
	const moving = state.actions.includes("move") && session.socket.status === "online";
	const mark = state.players[state.you ?? 0]?.mark;
	return (
		<div class="game">
			<div class="status" role="status">
				<h1 class={puzzle.result === "failed" ? "badge" : `badge ${colourOf(mark, state)}`}>
					{puzzle.result === null ? `${mark} to win in ${puzzle.left}` : puzzle.result === "solved" ? "Solved!" : "Not solved"}
				</h1>
			</div>
			<Board
				key={state.id}
				position={state}
				legal={state.legal.filter(isCell)}
				nextMark={state.next_mark}
				labelled
				play={moving ? (cell) => session.send(cell) : undefined}
			/>
			<div class="panel alone">
				<p aria-live="polite">{puzzle.text}</p>
				<div class="actions">
					{state.actions.map(
						(action) =>
							action !== "move" && <Send key={action} session={session} line={`/${action}`} label={labelOf(action)} primary={action === "retry"} />,
					)}
					<Send session={session} line="/rules" label="Rules" />
				</div>
				{puzzle.daily && <p class="dim">{puzzle.daily.text}</p>}
				{puzzle.daily?.share && <Copyable label="Tell a friend" text={puzzle.daily.share} />}
			</div>
		</div>
	);
}

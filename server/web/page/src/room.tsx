import { useEffect } from "preact/hooks";
import { Board, isCell } from "./board";
import { Chat } from "./chat";
import { Confirm, colourOf, labelOf, nameOf, Send, useElapsed, useTitle } from "./parts";
import { linkTo } from "./place";
import { Players } from "./players";
import type { State } from "./protocol";
import type { Session } from "./session";
import { tieOf } from "./tournament";
import { Waiting } from "./waiting";

interface Props {
	session: Session;
	state: State;
}

export function Room({ session, state }: Props) {
	return state.status === "waiting" ? <Waiting session={session} state={state} /> : <Game session={session} state={state} />;
}

function Game({ session, state }: Props) {
	const moving = state.actions.includes("move") && session.socket.status === "online";
	const [first, second] = state.players;
	const tie = tieOf(session.tournament, state);
	const wins = tie?.points ?? [first?.wins ?? 0, second?.wins ?? 0];
	return (
		<div class="game">
			<Status state={state} />
			<Players
				players={state.players}
				position={state}
				you={state.you}
				turn={state.turn}
				runningSince={state.running ? session.stateAt : undefined}
			/>
			<Board
				key={state.id}
				position={state}
				legal={state.legal.filter(isCell)}
				nextMark={state.next_mark}
				suggested={session.hint}
				play={moving ? (cell) => session.send(cell) : undefined}
			/>
			<div class="panel">
				{tie?.stage && <p class="dim stage">{tie.stage}</p>}
				<Situation session={session} state={state} />
				<Actions session={session} state={state} />
				<div class="score">
					<p class="dim">
						Score <b class={colourOf(first?.mark, state)}>{wins[0]}</b> - <b class={colourOf(second?.mark, state)}>{wins[1]}</b>
						{!tie && state.draws && `, ${state.draws} drawn`}
					</p>{" "}
					<Send session={session} line="/rules" label="Rules" />
					<Send session={session} line="/invite" label="Links" />
					<Send session={session} line="/mute" label="Mute" />
				</div>
				<Chat session={session} />
			</div>
		</div>
	);
}

function Status({ state }: { state: State }) {
	const { players, you, turn, winner, moves } = state;
	const yours = turn !== null && turn === you;
	const victory = winner !== null && winner === you ? "You win! " : "";
	const text = turn === null ? victory + state.ending : yours ? "Your turn" : `${nameOf(players[turn])}'s turn`;
	const mark = yours ? state.next_mark : winner === null ? undefined : players[winner]?.mark;
	useTitle(turn === null ? "Game over" : yours ? text : "");
	return (
		<div class="status" role="status">
			{moves.length > 0 && <span class="spoken">Last move: {moves[moves.length - 1]}. </span>}
			<h1 class={mark ? `badge ${colourOf(mark, state)}` : turn === null ? "badge" : ""}>{text}</h1>
		</div>
	);
}

/** What the game is waiting for, if it is more than a move, with the buttons that answer it. */
function Situation({ session, state }: Props) {
	const { offer, countdown, guide, actions, you } = state;
	const left = (countdown?.time_left_ms ?? 0) - useElapsed(session.stateAt, countdown !== undefined);
	const choices = actions.includes("move") ? state.legal.filter((move) => !isCell(move)) : [];
	const asked = offer && actions.includes("decline");
	return (
		<div class="situation">
			<div aria-live="polite">
				{guide && <p class="accent">{guide}</p>}
				{session.hint && <p class="accent">Hint: {session.hint}.</p>}
				{offer && <p class={asked ? "warning" : "dim"}>{offer.by === you ? "Waiting for an answer…" : offer.text}</p>}
			</div>
			{countdown && left > 0 && <p role="timer">{countdown.text.replace("%d", String(Math.ceil(left / 1000)))}</p>}
			<div class="actions">
				{choices.map((choice) => (
					<Send key={choice} session={session} line={choice} label={labelOf(choice)} primary />
				))}
				{asked && <Send session={session} line={offer.game ? "/accept" : `/${offer.kind}`} label="Accept" primary />}
				{asked && <Send session={session} line="/decline" label="Decline" />}
			</div>
		</div>
	);
}

function Actions({ session, state }: Props) {
	const shown = state.actions.filter((action) => !["move", "decline", "accept", state.offer?.kind].includes(action));
	return (
		<div class="actions">
			{shown.map((action) =>
				action === "resign" ? (
					<Confirm key={`${action} ${state.id}`} label="Resign" question="Really resign?" act={() => session.send("/resign")} />
				) : (
					<Send key={action} session={session} line={`/${action}`} label={labelOf(action)} primary={action === "rematch" || action === "claim"} />
				),
			)}
			{session.tournament && (state.status === "over" || state.you === null) && <BackToTournament session={session} state={state} />}
			{state.status === "over" && !state.tournament && state.id && state.moves.length > 0 && (
				<a class="button" href={linkTo("replay", state.id)}>
					Review
				</a>
			)}
		</div>
	);
}

/** The milliseconds for which the ending of a tournament's game stays in view. */
const endingLasts = 6000;

function BackToTournament({ session, state }: Props) {
	const over = state.status === "over" ? state.id : null;
	useEffect(() => {
		const timer = over ? setTimeout(() => session.state?.id === over && session.backToTournament(), endingLasts) : 0;
		return () => clearTimeout(timer);
	}, [session, over]);
	return (
		<button type="button" class="primary" onClick={() => session.backToTournament()}>
			Back to the standings
		</button>
	);
}

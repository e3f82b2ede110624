import { Copyable, NameField, nameOf, submitted, useTitle } from "./parts";
import type { State } from "./protocol";
import type { Session } from "./session";

/** A room with a free seat, as its host sees it, or as a friend does who has followed the link. */
export function Waiting({ session, state }: { session: Session; state: State }) {
	useTitle("Waiting");
	const host = nameOf(state.players[0]);
	if (state.you === null && session.place.kind === "join") {
		return (
			<form class="card" onSubmit={submitted(() => session.start(`join ${state.room}`))}>
				<h1>
					<bdi>{host}</bdi> {state.for ? "challenges" : "invites"} you
				</h1>
				<div>
					<p>{state.title}</p>
					<p class="dim">{session.hello?.games.find(({ game }) => game === state.game)?.summary}</p>
				</div>
				<NameField session={session} />
				<button type="submit" class="primary">
					Play
				</button>
				{state.for && (
					<button type="button" onClick={() => session.send(`decline ${state.room}`)}>
						Decline
					</button>
				)}
			</form>
		);
	}
	if (state.you === null) {
		return (
			<section class="card">
				<h1>
					<bdi>{host}</bdi> is waiting for an opponent
				</h1>
			</section>
		);
	}
	return (
		<section class="card">
			<h1>{state.invite ? "Invite a friend" : "Looking for an opponent…"}</h1>
			{state.link && <Copyable label="Send this link" text={state.link} />}
			{state.invite && <Copyable label="Or this line, for a terminal" text={state.invite} />}
			<p role="status">{session.log[session.log.length - 1]?.text ?? `${state.title}. Waiting for them…`}</p>
			<div class="actions">
				<button type="button" onClick={() => session.send("/bot")}>
					Play the computer instead
				</button>
				<button type="button" onClick={() => session.send("/cancel")}>
					Cancel
				</button>
			</div>
		</section>
	);
}

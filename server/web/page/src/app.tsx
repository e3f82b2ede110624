import { useLayoutEffect, useRef } from "preact/hooks";
import { Account, LinkOffer } from "./account";
import { Front } from "./front";
import { Copyable, Logo } from "./parts";
import { linkTo } from "./place";
import { Puzzle, PuzzleOffer } from "./puzzle";
import { Replay } from "./replay";
import { Room } from "./room";
import type { Session } from "./session";
import { Tournament } from "./tournament";

export function App({ session, reopen }: { session: Session; reopen: () => void }) {
	const { state, replay } = session;
	const main = useRef<HTMLElement>(null);
	// A new view starts at its top, for the eye and for a screen reader.
	const view = [session.hello?.type, session.tournament?.code, state?.room, state?.status === "waiting", replay?.id].join();
	useLayoutEffect(() => {
		const heading = main.current?.querySelector("h1");
		heading?.setAttribute("tabindex", "-1");
		heading?.focus({ preventScroll: true });
		scrollTo(0, 0);
	}, [view]);
	return (
		<>
			<header>
				<a href={linkTo("")} aria-label="tictacssh, front page">
					<Logo />
				</a>
				<span>{replay?.title ?? state?.title}</span>
				{state?.room && !replay && (
					<span class="dim aside">
						{state.spectators ? `${state.spectators} watching, ` : ""}room {state.room}
					</span>
				)}
			</header>
			<main ref={main}>
				<View session={session} reopen={reopen} />
				<News session={session} reopen={reopen} />
			</main>
		</>
	);
}

function View({ session, reopen }: { session: Session; reopen: () => void }) {
	const { hello, state, replay, place } = session;
	if (replay) return <Replay game={replay} />;
	if (state?.puzzle) return <Puzzle session={session} state={state} puzzle={state.puzzle} />;
	if (state) return <Room session={session} state={state} />;
	if (session.tournament) return <Tournament session={session} tournament={session.tournament} />;
	if (hello && !hello.stored && place.kind === "puzzle") return <PuzzleOffer session={session} />;
	if (hello && place.kind === "account") return <Account session={session} hello={hello} reopen={reopen} />;
	if (hello && place.kind === "link") return <LinkOffer session={session} reopen={reopen} />;
	if (hello && !place.code && place.kind !== "puzzle") return <Front session={session} hello={hello} />;
	return (
		<section class="card">
			<h1>{session.lost ? "No game here" : "One moment…"}</h1>
			{session.progress !== undefined && <progress aria-label="The computer's review" value={session.progress} />}
			{session.lost && <p role="alert">{session.refusal}</p>}
			{session.lost && <a href={linkTo("")}>Go to the front page</a>}
		</section>
	);
}

/** What is not part of any view: the connection, a refusal, and an answer or news from elsewhere. */
function News({ session, reopen }: { session: Session; reopen: () => void }) {
	const { notice, refusal, socket } = session;
	const dismiss = (
		<button type="button" class="quiet" onClick={() => session.dismiss()}>
			Close
		</button>
	);
	return (
		<div class="news" aria-live="polite">
			{socket.status === "offline" && <p class="urgent">Offline. {refusal ?? "Any seat of yours is kept."} Reconnecting…</p>}
			{socket.status === "ended" && !session.lost && (
				<p class="urgent">
					{refusal ?? "Disconnected."}
					<button type="button" onClick={reopen}>
						Reconnect
					</button>
				</p>
			)}
			{socket.status === "online" && refusal && !session.lost && (
				<p class="urgent">
					{refusal}
					{dismiss}
				</p>
			)}
			{notice?.command ? (
				<div>
					{notice.link && (
						<Copyable label={notice.resume ? "A friend can come with this link" : "Open this in the other browser"} text={notice.link} />
					)}
					<Copyable label="Or in a terminal" text={notice.command} />
					{notice.resume && <Copyable label="Your own way back, in any browser. Keep it secret" text={notice.resume} />}
					{dismiss}
				</div>
			) : (
				notice && (
					<p>
						{notice.text}
						{notice.room && <a href={linkTo("join", notice.room)}>Go there</a>}
						{dismiss}
					</p>
				)
			)}
		</div>
	);
}

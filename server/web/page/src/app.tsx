import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Account, LinkOffer, WayBackOffer } from "./account";
import { Front } from "./front";
import { Copyable, Logo } from "./parts";
import { linkTo, placeOf } from "./place";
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
	if (place.kind === "broken")
		return <DeadEnd title="This link is broken" why="Part of it is missing or wrong. Ask for it again, and copy all of it." />;
	if (session.lost) return <DeadEnd title="No game here" why={session.refusal} />;
	if (place.kind === "resume") return <WayBackOffer token={place.code} />;
	if (replay) return <Replay game={replay} />;
	if (state?.puzzle) return <Puzzle session={session} state={state} puzzle={state.puzzle} />;
	if (state) return <Room session={session} state={state} />;
	if (session.tournament) return <Tournament session={session} tournament={session.tournament} />;
	if (hello && !hello.stored && place.kind === "puzzle") return <PuzzleOffer session={session} />;
	if (hello && place.kind === "account") return <Account session={session} hello={hello} reopen={reopen} />;
	if (hello && place.kind === "link") return <LinkOffer session={session} reopen={reopen} />;
	if (hello && !place.kind) return <Front session={session} hello={hello} />;
	return (
		<section class="card">
			<h1>{session.socket.status === "ended" ? "Not connected" : "One moment…"}</h1>
			{session.progress !== undefined && <progress aria-label="The computer's review" value={session.progress} />}
		</section>
	);
}

function DeadEnd({ title, why }: { title: string; why?: string }) {
	return (
		<section class="card">
			<h1>{title}</h1>
			<p role="alert">{why}</p>
			<a href={linkTo("")}>Go to the front page</a>
		</section>
	);
}

/** What is not part of any view: the connection, a refusal, and an answer or news from elsewhere. */
function News({ session, reopen }: { session: Session; reopen: () => void }) {
	const { refusal, socket, state } = session;
	const answered = session.notice?.kind === "challenge" && session.notice.room === state?.room; // by the view itself
	const notice = answered ? undefined : session.notice;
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
					{notice.resume && <WayBack link={notice.resume} />}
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

/** Only a guest's holds a secret. That is not shown beside the invite unasked, since the screen may be a projector. */
function WayBack({ link }: { link: string }) {
	const [shown, show] = useState(false);
	if (placeOf(link).kind !== "resume") return <a href={linkTo("account")}>Go on in another browser</a>;
	if (shown) return <Copyable label="Your own way back, in any browser. Keep it secret" text={link} />;
	return (
		<button type="button" onClick={() => show(true)}>
			Show my secret way back
		</button>
	);
}

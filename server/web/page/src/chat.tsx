import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { submitted } from "./parts";
import type { Chat as Line, Notice } from "./protocol";
import type { Session } from "./session";

/** The milliseconds for which a line is shown at the foot of the screen, if the chat is below it, as on a phone. */
const glimpseLasts = 6000;

export function Chat({ session }: { session: Session }) {
	const log = useRef<HTMLDivElement>(null);
	const form = useRef<HTMLFormElement>(null);
	const newest = session.log[session.log.length - 1];
	const known = useRef(newest);
	const [unseen, setUnseen] = useState<Line>();
	useLayoutEffect(() => {
		log.current?.scrollTo(0, log.current.scrollHeight);
		const below = (log.current?.getBoundingClientRect().bottom ?? 0) > innerHeight;
		if (newest?.type === "chat" && newest !== known.current) setUnseen(below ? newest : undefined);
		known.current = newest;
	}, [newest]);
	useLayoutEffect(() => {
		const timer = unseen ? setTimeout(() => setUnseen(undefined), glimpseLasts) : 0;
		return () => clearTimeout(timer);
	}, [unseen]);
	const say = submitted((fields) => {
		session.send(`/say ${fields.get("text")}`);
		form.current?.reset();
	});
	return (
		<section class="chat" aria-label="Chat">
			{/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
			<div role="log" aria-label="Messages" tabIndex={0} ref={log}>
				{session.log.map((line) => (
					<Entry key={line} line={line} />
				))}
			</div>
			{unseen && (
				<aside class="glimpse" aria-hidden="true">
					<Entry line={unseen} />
				</aside>
			)}
			<form onSubmit={say} ref={form}>
				<input name="text" aria-label="Say something" placeholder="Say something" autocomplete="off" enterkeyhint="send" required />
				<button type="submit" disabled={session.socket.status !== "online"}>
					Send
				</button>
			</form>
		</section>
	);
}

function Entry({ line }: { line: Line | Notice }) {
	if (line.type !== "chat") return <p class="dim">{line.text}</p>;
	return (
		<p>
			<b>
				<bdi>{line.from}</bdi>
				{line.spectator && " (watching)"}:
			</b>{" "}
			<bdi>{line.text}</bdi>
		</p>
	);
}

import { useEffect, useState } from "preact/hooks";
import type { Position } from "./protocol";
import type { Session } from "./session";

export function Logo() {
	return (
		<b>
			<span class="first">tic</span>
			<span class="second">tac</span>ssh
		</b>
	);
}

/** The class that gives a mark its colour. */
export function colourOf(mark: string | undefined, position: Position): string {
	return mark === position.first_mark ? "first" : "second";
}

export function nameOf(player: { name: string; bot?: boolean } | undefined): string {
	return player?.bot ? `${player.name} (bot)` : (player?.name ?? "");
}

export function Mark({ mark, class: style }: { mark: string; class: string }) {
	return (
		<svg class={`mark ${style}`} viewBox="0 0 24 24" aria-hidden="true">
			{mark === "X" && <path d="m5 5 14 14m0-14L5 19" />}
			{mark === "O" && <circle cx="12" cy="12" r="7.2" />}
			{mark !== "X" && mark !== "O" && (
				<text x="12" y="19.5">
					{mark}
				</text>
			)}
		</svg>
	);
}

/** Text to pass on. Plain HTTP has neither a clipboard nor sharing, so one tap on the text always selects all of it. */
export function Copyable({ label, text }: { label: string; text: string }) {
	const [copied, setCopied] = useState("");
	return (
		<div class="copyable">
			<span class="dim">{label}</span>
			<code>{text}</code>
			{navigator.clipboard && (
				<button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}>
					{copied === text ? "Copied" : "Copy"}
				</button>
			)}
			{"share" in navigator && text.startsWith("http") && (
				<button type="button" onClick={() => navigator.share({ url: text }).catch(() => {})}>
					Share
				</button>
			)}
		</div>
	);
}

/** Asks a newcomer for a name, which starts as one that the server has made up. */
export function NameField({ session }: { session: Session }) {
	if (session.hello?.stored) return null;
	return (
		<label class="field">
			Your name
			<input
				name="name"
				required
				autocomplete="nickname"
				value={session.name}
				onInput={(event) => {
					session.name = event.currentTarget.value;
				}}
			/>
		</label>
	);
}

/** A form whose submission stays on the page. */
export function submitted(act: (form: FormData, button: string) => void) {
	return (event: SubmitEvent) => {
		event.preventDefault();
		act(new FormData(event.currentTarget as HTMLFormElement), event.submitter?.getAttribute("value") ?? "");
	};
}

/** The words on a button. An action or a choice that is not listed is shown by its name. */
const labels: Record<string, string> = {
	draw: "Offer draw",
	undo: "Take back",
	claim: "Claim the win",
	add: "Add two",
	retry: "Try again",
	solution: "Show the solution",
	next: "Another puzzle",
};

export const labelOf = (word: string) => labels[word] ?? word.charAt(0).toUpperCase() + word.slice(1);

/** A button that sends a line. */
export function Send({ session, line, label, primary }: { session: Session; line: string; label: string; primary?: boolean }) {
	return (
		<button type="button" class={primary ? "primary" : ""} disabled={session.socket.status !== "online"} onClick={() => session.send(line)}>
			{label}
		</button>
	);
}

/** A button for what cannot be undone, which asks once more. */
export function Confirm({ label, question, act }: { label: string; question: string; act: () => void }) {
	const [asked, setAsked] = useState(false);
	return (
		<button type="button" class={asked ? "danger" : ""} onClick={() => (asked ? act() : setAsked(true))} onBlur={() => setAsked(false)}>
			{asked ? question : label}
		</button>
	);
}

export function useTitle(title: string) {
	useEffect(() => {
		document.title = title ? `${title} · tictacssh` : "tictacssh";
	}, [title]);
}

/** Returns the milliseconds since a reading of performance.now(), and draws again as they pass. */
export function useElapsed(since: number, running: boolean): number {
	const [, tick] = useState(0);
	useEffect(() => {
		const timer = running ? setInterval(() => tick((n) => n + 1), 200) : 0;
		return () => clearInterval(timer);
	}, [running]);
	return running ? performance.now() - since : 0;
}

export function clockFace(milliseconds: number): string {
	const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
	const minutes = Math.floor(seconds / 60);
	const hours = Math.floor(minutes / 60);
	if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
	return hours >= 5 ? `${hours}h ${minutes % 60}m` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

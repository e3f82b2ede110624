import type { Message } from "./protocol";

const probeEvery = 20_000;
const answerWithin = 4_000;
const connectWithin = 10_000;
const longestPause = 5_000;

/** A socket is ended when the server has hung up on purpose, and offline when it is about to try again. */
export type Status = "connecting" | "online" | "offline" | "ended";

interface Listener {
	receive(message: Message): void;
	changed(): void;
	/** A token to use in place of the cookie, if any. */
	token(): string | undefined;
}

/** The connection to the server, which comes back by itself. */
export class Socket {
	status: Status = "connecting";
	private socket?: WebSocket;
	private timer = 0; // for the next probe, its answer, or the next try
	private failures = 0;
	private readonly closed = new AbortController();

	constructor(private readonly listener: Listener) {
		// A phone ends the socket of a page in the background, and tells nobody.
		const wake = () => document.hidden || this.wake();
		const options = { signal: this.closed.signal };
		document.addEventListener("visibilitychange", wake, options);
		addEventListener("pageshow", wake, options);
		addEventListener("online", wake, options);
		this.connect();
	}

	send(line: string) {
		if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(`${line}\n`);
	}

	/** Finds out soon whether the link is dead. */
	probe() {
		if (this.status === "online") {
			this.socket?.send("");
			this.after(answerWithin, () => this.retry());
		}
	}

	close() {
		this.closed.abort();
		this.drop();
		this.status = "ended";
	}

	private connect() {
		this.drop();
		const token = this.listener.token();
		const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"), token ? `token.${token}` : []);
		socket.onmessage = ({ data }) => {
			this.after(probeEvery, () => this.probe());
			if (data) {
				const message: Message = JSON.parse(data);
				if (message.type === "hello") {
					this.status = "online";
					this.failures = 0;
				}
				this.listener.receive(message);
			}
		};
		socket.onclose = ({ code }) => {
			if (code === 1000) {
				this.close();
				this.listener.changed();
			} else {
				this.retry();
			}
		};
		this.socket = socket;
		this.after(connectWithin, () => this.retry());
	}

	private wake() {
		if (this.socket) this.probe();
		else this.connect();
	}

	/** The pauses vary, so that a whole room of phones does not return to a restarted server at once. */
	private retry() {
		this.drop();
		this.status = "offline";
		this.after(Math.min(longestPause, 250 * 2 ** this.failures++) * (0.5 + Math.random()), () => this.connect());
		this.listener.changed();
	}

	private drop() {
		clearTimeout(this.timer);
		if (this.socket) {
			this.socket.onmessage = this.socket.onclose = null;
			this.socket.close();
			this.socket = undefined;
		}
	}

	private after(milliseconds: number, act: () => void) {
		clearTimeout(this.timer);
		this.timer = setTimeout(act, milliseconds);
	}
}

import { linkTo, memory, type Place, placeOf } from "./place";
import {
	type Chat,
	type FinishedGame,
	type Hello,
	type Message,
	type Notice,
	type OwnGame,
	type PublicRoom,
	quote,
	type State,
	type Tournament,
} from "./protocol";
import { Socket } from "./socket";

const logLines = 60;

/** Adds a row or replaces it, since a list may be asked for again before the first answer has come. */
function put<Row>(rows: Row[], row: Row, key: keyof Row) {
	const at = rows.findIndex((other) => other[key] === row[key]);
	rows[at < 0 ? rows.length : at] = row;
}

/** All that the page knows of one place. Following a link starts a new session, with a socket of its own. */
export class Session {
	readonly socket: Socket;
	hello?: Hello;
	/** The name that a first visit will play under. */
	name = "";
	state?: State;
	/** When the state came, by performance.now(), for its clocks. */
	stateAt = 0;
	hint?: string;
	log: (Chat | Notice)[] = [];
	games: OwnGame[] = [];
	history: FinishedGame[] = [];
	rooms: PublicRoom[] = [];
	tournaments: Tournament[] = [];
	tournament?: Tournament;
	replay?: FinishedGame;
	/** How far a first review has come, from 0 to 1. */
	progress?: number;
	/** The answer to the last command, or news from elsewhere. */
	notice?: Notice;
	refusal?: string;
	/** Every way into the place was refused, or it has closed before a game began. */
	lost = false;

	/** Ways into the place. The first is being tried, and the next follows if that is refused. */
	private tries: string[] = [];
	private started = "";

	constructor(
		public place: Place,
		readonly changed: () => void,
	) {
		this.socket = new Socket({
			changed,
			token: () => memory.get("token"),
			receive: (message) => {
				this.receive(message);
				changed();
			},
		});
	}

	send(line: string) {
		this.dismiss();
		this.socket.send(line);
		this.socket.probe();
	}

	/** Sends a command that leads to a game, under the name that a newcomer has accepted. */
	start(command: string) {
		this.started = command;
		this.send(this.hello?.stored ? command : `${command} --name ${quote(this.name)}`);
	}

	dismiss() {
		this.notice = this.refusal = undefined;
		this.changed();
	}

	/** Leaves a tournament's game, which is over or only watched, for its page. */
	backToTournament() {
		if (this.state?.status === "playing") this.send("/menu");
		this.state = undefined;
		this.log = this.log.filter(({ type }) => type === "chat");
		this.changed();
	}

	private receive(message: Message) {
		switch (message.type) {
			case "hello":
				this.hello = message;
				this.name ||= message.name;
				this.refusal = undefined;
				this.lost = false;
				return this.enter();
			case "state":
				return this.follow(message);
			case "game":
			case "challenge":
			case "invite":
				if ("room" in message) put(this.games, message, "room");
				else if (message.review) this.replay = message;
				else put(this.history, message, "id");
				return;
			case "tournament":
				return this.followTournament(message);
			case "progress":
				this.progress = message.done / message.total;
				return;
			case "room":
				put(this.rooms, message, "room");
				return;
			case "hint":
				this.hint = message.move;
				return;
			case "chat":
				return this.record(message);
			case "event":
			case "notice":
				return this.hear(message);
			case "error":
				return this.refused(message.code, message.message);
		}
	}

	/** Goes where the link leads, on every connection. None of this takes a seat that is not the visitor's already. */
	private enter() {
		const { kind, code } = this.place;
		const played = memory.get(code);
		const replay = (id: string) => `replay ${id} --positions --progress`;
		const look = played ? [`watch ${code}`, replay(played)] : [`watch ${code}`];
		if (this.tournament) this.state = undefined; // that game may be long over
		if (this.state?.status === "waiting" && this.state.you !== null && !this.state.invite && this.started) {
			this.start(this.started); // a place in the queue is not kept
			return;
		}
		const ways: Partial<Record<Place["kind"], string[]>> = {
			join: [`resume ${code}`, ...look],
			watch: look,
			replay: this.replay ? [] : [replay(code)],
			puzzle: this.hello?.stored || this.state ? ["puzzle daily"] : [],
		};
		this.tries = ways[kind] ?? [];
		if (!kind) this.list();
		if (this.tries[0]) this.socket.send(this.tries[0]);
	}

	private list() {
		this.games = [];
		this.rooms = [];
		this.history = [];
		this.tournaments = [];
		this.socket.send(`games\nrooms\ntournament list${this.hello?.stored ? "\nhistory" : ""}`);
	}

	private refused(code: string, message: string) {
		if (code === "unknown_code" && this.tries[1]) {
			this.socket.send(this.tries[1]);
			this.tries.shift();
			return;
		}
		if (this.socket.status !== "online" && code === "unknown_code") memory.set("token", ""); // a guest's way back has lapsed
		this.lost = this.socket.status === "online" && this.tries.length > 0 && !this.state;
		this.tries = [];
		this.refusal = message;
	}

	private follow(state: State) {
		const before = this.state;
		// A tournament's chat goes on from game to game.
		if (before?.room !== state.room) this.log = state.tournament ? this.log.filter(({ type }) => type === "chat") : [];
		if (before?.id !== state.id || before.moves.length !== state.moves.length) this.hint = this.refusal = undefined;
		if (state.id && state.room) memory.set(state.room, state.id);
		if (state.resume) memory.set("token", placeOf(state.resume).code);
		this.state = state;
		this.stateAt = performance.now();
		this.tries = [];
		if (state.you !== null && state.room) this.moveTo({ kind: "join", code: state.tournament ?? state.room });
	}

	private followTournament(tournament: Tournament) {
		if (!this.place.code) {
			put(this.tournaments, tournament, "code");
			return;
		}
		if (tournament.resume) memory.set("token", placeOf(tournament.resume).code);
		this.tournament = tournament;
		this.tries = [];
	}

	/** Keeps the address bar true, so that a reload returns here. */
	private moveTo(place: Place) {
		if (place.kind !== this.place.kind || place.code !== this.place.code) {
			history[this.place.code ? "replaceState" : "pushState"](null, "", linkTo(place.kind, place.code));
			this.place = place;
		}
	}

	private hear(notice: Notice) {
		const here = [undefined, this.state?.room, this.tournament?.code].includes(notice.room);
		if (notice.kind === "closed" && this.tournament && notice.detail !== "seat_moved") {
			this.state = undefined;
		} else if (notice.kind === "closed") {
			this.refusal = notice.text;
			this.lost = this.state?.status === "waiting" && notice.detail !== "seat_moved";
			if (this.lost) this.state = undefined;
			this.socket.close(); // or a later reconnection could take back a seat that has moved
		} else if (notice.type === "event" && (this.state || this.tournament) && here) {
			this.record(notice);
		} else if (notice.type === "event" && !this.place.kind) {
			this.list();
		} else if (notice.type === "notice" && !notice.kind && this.place.kind === "link") {
			location.replace(linkTo("")); // the link has worked, and the front page lists the player's games
		} else {
			this.notice = notice;
		}
	}

	private record(line: Chat | Notice) {
		this.log = [...this.log.slice(1 - logLines), line];
	}
}

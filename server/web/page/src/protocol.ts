// The objects that the page reads, as docs/protocol.md describes them.

export interface Hello {
	type: "hello";
	name: string;
	stored: boolean;
	guest: boolean;
	command: string;
	motd?: string;
	games: { game: string; title: string; summary: string }[];
	levels: string[];
}

export interface Area {
	corner: string;
	size: number;
	owner?: string;
	closed?: boolean;
}

export interface Position {
	board: string[];
	first_mark?: string;
	last?: string;
	winning_line?: string[];
	fading?: string[];
	areas?: Area[];
}

export interface Player {
	name: string;
	mark: string;
	connected?: boolean;
	bot?: boolean;
	wins?: number;
	time_left_ms?: number;
	rating?: number;
	provisional?: boolean;
	rating_change?: number;
}

export interface State extends Position {
	type: "state";
	room: string;
	id: string | null;
	game: string;
	title: string;
	status: "waiting" | "playing" | "over";
	you: number | null;
	turn: number | null;
	winner: number | null;
	players: Player[];
	moves: string[];
	legal: string[];
	actions: string[];
	offer?: { kind: string; by: number; text: string; game?: string };
	countdown?: { text: string; time_left_ms: number };
	next_mark?: string;
	running?: boolean;
	guide?: string;
	ending?: string;
	invite?: string;
	link?: string;
	resume?: string;
	for?: string;
	draws?: number;
	spectators?: number;
	tournament?: string;
	puzzle?: Puzzle;
}

export interface Puzzle {
	result: "solved" | "failed" | null;
	left: number;
	text: string;
	daily?: { text: string; share?: string };
}

export interface Standing {
	rank: number;
	name: string;
	points: number;
	wins: number;
	draws: number;
	losses: number;
	state: string;
	bot?: boolean;
	away?: boolean;
	out?: boolean;
}

export interface Tie {
	players: (string | null)[];
	points: number[];
	winner: number | null;
	bye?: boolean;
	by_seed?: boolean;
}

export interface Tournament {
	type: "tournament";
	code: string;
	title: string;
	terms: string;
	format: string;
	status: "open" | "running" | "over";
	progress: string;
	text?: string;
	deadline?: string;
	invite?: string;
	link?: string;
	resume?: string;
	organises?: boolean;
	entrants: number;
	you: Standing | null;
	standings: Standing[];
	games: { room: string; players: string[] }[];
	podium?: Standing[];
	bracket?: Tie[][];
}

export interface OwnGame {
	type: "game" | "challenge" | "invite";
	room: string;
	game: string;
	opponent: string | null;
	your_turn?: boolean;
	incoming?: boolean;
}

export interface PublicRoom {
	type: "room";
	room: string;
	game: string;
	status: State["status"];
	players: Player[];
}

export interface Mistake {
	move: number;
	kind: string;
	better: string;
	line: string[];
	text: string;
}

export interface FinishedGame {
	type: "game";
	id: string;
	game: string;
	players: Player[];
	moves: string[];
	winner: number | null;
	you?: number;
	title?: string;
	ending?: string;
	positions?: Position[];
	review?: { text: string; mistake: number | null; chances?: number[]; marks?: Mistake[] };
}

export interface Notice {
	type: "notice" | "event";
	text: string;
	kind?: string;
	detail?: string;
	room?: string;
	command?: string;
	link?: string;
	resume?: string;
}

export interface Chat {
	type: "chat";
	from: string;
	text: string;
	spectator?: boolean;
}

export type Message =
	| Hello
	| State
	| Tournament
	| OwnGame
	| PublicRoom
	| FinishedGame
	| Notice
	| Chat
	| { type: "progress"; done: number; total: number }
	| { type: "hint"; move: string }
	| { type: "error"; code: string; message: string };

/** Writes free text as one word of a command. */
export function quote(text: string): string {
	return text.includes('"') ? `'${text}'` : `"${text}"`;
}

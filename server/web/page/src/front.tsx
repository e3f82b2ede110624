import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Copyable, Logo, Mark, NameField, nameOf, submitted, useTitle } from "./parts";
import { linkTo } from "./place";
import type { FinishedGame, Hello, OwnGame } from "./protocol";
import type { Session } from "./session";

const clocks = ["none", "1+2", "3+2", "5+3", "10+5", "1d", "3d"];
const matchLengths = ["1", "3", "5", "7"];
const listed = 5;

export function Front({ session, hello }: { session: Session; hello: Hello }) {
	useTitle("");
	const titleOf = (game: string) => hello.games.find((kind) => kind.game === game)?.title ?? game;
	return (
		<div class="front">
			<div class="hero">
				<div>
					<Mark mark="X" class="first" />
					<Mark mark="O" class="second" />
				</div>
				<h1>
					<Logo />
				</h1>
				<p class="dim">{hello.motd ?? "Tic-tac-toe, with anyone."}</p>
			</div>
			<List title="Your games">
				{session.games.map((game) => (
					<Row key={game.room} href={linkTo("join", game.room)} lead={standing(game)} urgent={game.your_turn || game.incoming}>
						{titleOf(game.game)}
						{game.opponent && ` v ${game.opponent}`}
					</Row>
				))}
			</List>
			<NewGame session={session} hello={hello} />
			<a class="button" href={linkTo("puzzle")}>
				Solve the daily puzzle
			</a>
			<List title="Tournaments">
				{session.tournaments.slice(0, listed).map(({ code, title, terms, invite, you }) => (
					<Row key={code} href={linkTo("join", code)} lead={you ? "Entered" : invite ? "Enter" : "Follow"} urgent={you !== null}>
						{title}: {terms}
					</Row>
				))}
			</List>
			<List title="Public games">
				{session.rooms.slice(0, listed).map(({ room, game, status, players }) => (
					<Row key={room} href={linkTo(status === "waiting" ? "join" : "watch", room)} lead={status === "waiting" ? "Join" : "Watch"}>
						{titleOf(game)}: {players.map(nameOf).join(" v ")}
					</Row>
				))}
			</List>
			<List title="Your last games">
				{session.history.slice(0, listed).map((game) => (
					<Row key={game.id} href={linkTo("replay", game.id)} lead={result(game)}>
						{titleOf(game.game)} v {nameOf(game.players[1 - (game.you ?? 0)])}
					</Row>
				))}
			</List>
			<Copyable label="There is more in a terminal" text={hello.command} />
			<a href={linkTo("account")}>{hello.stored ? `You are ${hello.name}` : "Already play here over SSH?"}</a>
		</div>
	);
}

function standing(game: OwnGame): string {
	if (game.type === "game") return game.your_turn ? "Your move" : "Their move";
	return game.incoming ? "Challenge" : "Waiting";
}

function result(game: FinishedGame): string {
	if (game.winner === null) return "No winner";
	return game.winner === game.you ? "Won" : "Lost";
}

function NewGame({ session, hello }: { session: Session; hello: Hello }) {
	const [chosen, choose] = useState(hello.games[0]);
	const start = submitted((fields, command) => {
		const level = command === "bot" ? ` ${fields.get("level")}` : "";
		const clock = fields.get("clock") === "none" ? "" : ` --clock ${fields.get("clock")}`;
		const match = command === "quick" ? "" : ` --best-of ${fields.get("match")}`;
		session.start(`${command || "new"}${level} --game ${chosen?.game}${clock}${match}`);
	});
	return (
		<form onSubmit={start}>
			<NameField session={session} />
			<fieldset>
				<legend>Game: {chosen?.summary}</legend>
				{hello.games.map((kind) => (
					<label key={kind.game} class="choice">
						<input type="radio" name="game" value={kind.game} checked={kind.game === chosen?.game} onChange={() => choose(kind)} />
						<span>{kind.title}</span>
					</label>
				))}
			</fieldset>
			<div class="options">
				<Select label="Clock" name="clock" values={clocks} first="none" />
				<Select label="Best of" name="match" values={matchLengths} first="1" />
				<Select label="Computer" name="level" values={hello.levels} first="medium" />
			</div>
			<button type="submit" value="new" class="primary">
				Play a friend
			</button>
			<button type="submit" value="bot">
				Play the computer
			</button>
			<button type="submit" value="quick">
				Quick match with anyone
			</button>
		</form>
	);
}

function Select({ label, name, values, first }: { label: string; name: string; values: string[]; first: string }) {
	const [value, setValue] = useState(first);
	return (
		<label class="field">
			{label}
			<select name={name} value={value} onChange={(event) => setValue(event.currentTarget.value)}>
				{values.map((value) => (
					<option key={value} value={value}>
						{value}
					</option>
				))}
			</select>
		</label>
	);
}

function List({ title, children }: { title: string; children: ComponentChildren[] }) {
	if (children.length === 0) return null;
	return (
		<section>
			<h2>{title}</h2>
			<ul class="list">{children}</ul>
		</section>
	);
}

function Row({ href, lead, urgent, children }: { href: string; lead: string; urgent?: boolean; children: ComponentChildren }) {
	return (
		<li>
			<a href={href}>
				<b class={urgent ? "accent" : "dim"}>{lead}</b> <span>{children}</span>
			</a>
		</li>
	);
}

import { Chat } from "./chat";
import { Confirm, Copyable, clockFace, NameField, nameOf, Send, submitted, useElapsed, useTitle } from "./parts";
import type { Tournament as Page, Standing, State, Tie } from "./protocol";
import type { Session } from "./session";

interface Props {
	session: Session;
	tournament: Page;
}

export function Tournament({ session, tournament }: Props) {
	const { title, terms, progress, deadline, text, link, invite, podium, bracket, games, you } = tournament;
	useTitle(title);
	useElapsed(0, deadline !== undefined);
	const left = deadline && clockFace(Date.parse(deadline) - Date.now());
	return (
		<div class="tournament">
			<div class="heading">
				<h1>{title}</h1>
				<p>
					<span class="dim">{terms}.</span>{" "}
					<b class="accent progress">{left ? (tournament.status === "open" ? `Starts in ${left}` : `${left} left`) : progress}</b>
				</p>
				<p role="status">{text}</p>
			</div>
			<div>
				<Entry session={session} tournament={tournament} />
				{podium && <Podium lines={podium} />}
				{bracket && <Bracket rounds={bracket} />}
				<Standings tournament={tournament} />
			</div>
			<div>
				{link && <Copyable label={you ? "Others enter with this link" : "Enter with this link"} text={link} />}
				{invite && <Copyable label="Or in a terminal" text={invite} />}
				{games.length > 0 && (
					<section class="live">
						<h2>Watch a game</h2>
						{games.map(({ room, players }) => (
							<Send key={room} session={session} line={`/watch ${room}`} label={players.join(" v ")} />
						))}
					</section>
				)}
				<Controls session={session} tournament={tournament} />
				<Chat session={session} />
			</div>
		</div>
	);
}

/** The way in, for someone who has come by an invite. A link to watch is for a projector, and has none. */
function Entry({ session, tournament }: Props) {
	const { you, invite, code } = tournament;
	if (!invite || you?.state === "active" || you?.state === "removed" || session.place.kind !== "join") return null;
	return (
		<form onSubmit={submitted(() => session.start(`join ${code}`))}>
			{!you && <NameField session={session} />}
			<button type="submit" class="primary">
				{you?.state === "paused" ? "Play on" : "Enter"}
			</button>
		</form>
	);
}

function Controls({ session, tournament: { you, status, format, organises } }: Props) {
	const plays = you?.state === "active" && !you.out && status !== "over";
	const pauses = format === "arena" && status === "running";
	return (
		<div class="actions">
			{organises && status === "open" && <Send session={session} line="/start" label="Start" primary />}
			{plays && pauses && <Send session={session} line="/withdraw" label="Pause" />}
			{plays && !pauses && <Confirm label="Withdraw" question="Really withdraw?" act={() => session.send("/withdraw")} />}
			<Send session={session} line="/rules" label="Rules" />
			<Send session={session} line="/invite" label="Links" />
		</div>
	);
}

/** Many entrants stand in several columns, so that a projector shows them all in large type. */
function Standings({ tournament }: { tournament: Page }) {
	const { standings, you } = tournament;
	if (standings.length === 0) return <p class="dim">Nobody has entered yet.</p>;
	const rows = you && !standings.some(({ name }) => name === you.name) ? [...standings, you] : standings;
	const columns = rows.length > 40 ? 3 : rows.length > 10 ? 2 : 1;
	const height = Math.ceil(rows.length / columns);
	const starts = Array.from({ length: columns }, (_, column) => column * height);
	return (
		<div class="standings" style={{ "--rows": height + 1, "--columns": columns }}>
			{starts.map((start) => (
				<Column key={start} tournament={tournament} rows={rows.slice(start, start + height)} first={start === 0} />
			))}
		</div>
	);
}

function Column({ tournament: { entrants, you, status }, rows, first }: { tournament: Page; rows: Standing[]; first: boolean }) {
	const begun = status !== "open";
	const noteOn = ({ state, out, away }: Standing) => (state !== "active" ? state : status === "over" ? "" : out ? "out" : away ? "away" : "");
	return (
		<table aria-label={first ? "Standings" : "Standings, continued"}>
			<thead>
				<tr>
					{begun && (
						<th scope="col" aria-label="Rank">
							#
						</th>
					)}
					<th scope="col" class="player">
						{first ? `${entrants} ${entrants === 1 ? "player" : "players"}` : "Player"}
					</th>
					{begun && (
						<th scope="col" aria-label="Wins, draws and losses">
							W-D-L
						</th>
					)}
					{begun && <th scope="col">Points</th>}
				</tr>
			</thead>
			<tbody>
				{rows.map((row) => (
					<tr key={row.name} class={row.name === you?.name ? "you" : ""}>
						{begun && <td class={row.points > 0 && row.rank === 1 ? "first" : "dim"}>{row.rank}</td>}
						<th scope="row" class="player">
							<bdi>{nameOf(row)}</bdi> <small class="dim">{noteOn(row)}</small>
						</th>
						{begun && (
							<td class="dim">
								<small>
									{row.wins}-{row.draws}-{row.losses}
								</small>
							</td>
						)}
						{begun && (
							<td class="accent">
								<b>{row.points}</b>
							</td>
						)}
					</tr>
				))}
			</tbody>
		</table>
	);
}

/** The most names on one step, which many can share. */
const namesOnStep = 3;

function Podium({ lines }: { lines: Standing[] }) {
	return (
		<ol class="podium" aria-label="Podium">
			{["1st", "2nd", "3rd"].map((place, i) => {
				const names = lines.filter(({ rank }) => rank === i + 1).map(nameOf);
				return (
					<li key={place}>
						{names.slice(0, namesOnStep).map((name) => (
							<bdi key={name}>{name}</bdi>
						))}
						{names.length > namesOnStep && <small>and {names.length - namesOnStep} more</small>}
						<b>{place}</b>
					</li>
				);
			})}
		</ol>
	);
}

const roundName = ({ length }: Tie[]) => ({ 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" })[length] ?? `Last ${2 * length}`;

/** How the tie of a knockout's game stands, with the points in the order of its seats. */
export function tieOf(tournament: Page | undefined, { players, status }: State) {
	for (const round of tournament?.bracket ?? []) {
		for (const tie of round) {
			const [first, second] = players.map(({ name }) => tie.points[tie.players.indexOf(name)]);
			if (first === undefined || second === undefined) continue;
			const played = first + second;
			const stage = `${played < 2 ? roundName(round) : "Tie-break"}, game ${(played % 2) + 1} of 2`;
			return { points: [first, second], stage: status === "playing" ? stage : "" };
		}
	}
}

function Bracket({ rounds }: { rounds: Tie[][] }) {
	return (
		<section class="bracket" aria-label="Bracket" style={{ "--rows": rounds[0]?.length ?? 1 }}>
			{rounds.map((ties) => (
				<div key={ties.length}>
					<h2 class="dim">{roundName(ties)}</h2>
					<ul>
						{ties.map(({ players, points, winner, bye, by_seed }, tie) => (
							<li key={`${ties.length} ${tie + 1}`}>
								{[0, 1].map((side) => (
									<p key={side} class={side === winner ? "accent" : winner !== null || !players[side] ? "dim" : ""}>
										<bdi>{players[side] ?? (bye ? "bye" : "…")}</bdi>
										{players.every(Boolean) && <b>{points[side]}</b>}
									</p>
								))}
								{by_seed && <small class="dim">Level: the higher seed goes on</small>}
							</li>
						))}
					</ul>
				</div>
			))}
		</section>
	);
}

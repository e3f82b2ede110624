import { clockFace, colourOf, nameOf, useElapsed } from "./parts";
import type { Player, Position } from "./protocol";

/** The milliseconds left at which a clock looks urgent. */
const hurry = 10_000;

interface Props {
	players: Player[];
	position: Position;
	you?: number | null;
	turn?: number | null;
	/** When the clock of the side to move was read, if it is running. */
	runningSince?: number;
}

export function Players({ players, position, you, turn, runningSince }: Props) {
	const elapsed = useElapsed(runningSince ?? 0, runningSince !== undefined);
	return (
		<ul class="players" aria-label="Players">
			{players.map((player, seat) => {
				const left = player.time_left_ms === undefined ? undefined : player.time_left_ms - (seat === turn ? elapsed : 0);
				return (
					<li key={player.mark} class={`${colourOf(player.mark, position)} ${seat === turn ? "moving" : ""}`}>
						<b class="badge">{player.mark}</b>
						<b class="name">
							<bdi>{nameOf(player)}</bdi>
						</b>
						<span class="dim note">{notes(player, seat === you)}</span>
						{left !== undefined && (
							<b role="timer" class={left <= hurry && seat === turn ? "clock hurried" : "clock"}>
								{clockFace(left)}
							</b>
						)}
					</li>
				);
			})}
		</ul>
	);
}

function notes({ connected, rating, provisional, rating_change: change }: Player, you: boolean): string {
	const value = rating ? `${rating}${provisional ? "?" : ""}` : change !== undefined && "rating";
	const rated = [value, change !== undefined && `${change < 0 ? "" : "+"}${change}`].filter(Boolean).join(" ");
	return [you && "you", connected === false && "away", rated].filter(Boolean).join(", ");
}

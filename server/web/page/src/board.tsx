import { useRef, useState } from "preact/hooks";
import { colourOf, Mark } from "./parts";
import type { Area, Position } from "./protocol";

/** A finger can miss a cell narrower than this many pixels, so there a first tap only aims. */
const fingerWidth = 40;

const steps: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const columnName = (x: number) => String.fromCharCode(97 + x);
const cellName = (x: number, y: number) => columnName(x) + (y + 1);
const coordinates = (cell: string): [number, number] => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

export const isCell = (move: string) => /^[a-z]\d+$/.test(move);

function holds(area: Area, cell: string): boolean {
	const [left, top] = coordinates(area.corner);
	const [x, y] = coordinates(cell);
	return x >= left && x < left + area.size && y >= top && y < top + area.size;
}

interface Props {
	position: Position;
	/** The cells where the next mark may go, whoever is to move. */
	legal?: string[];
	nextMark?: string;
	/** A cell to point out, such as a hint. */
	suggested?: string;
	/** Gives even a small board its coordinates, for text that names cells. */
	labelled?: boolean;
	/** Given only while the viewer may move. */
	play?: (cell: string) => void;
}

export function Board({ position, legal = [], nextMark = "", suggested, labelled, play }: Props) {
	const height = position.board.length;
	const width = position.board[0]?.length ?? 0;
	const [cursor, setCursor] = useState(cellName(width >> 1, height >> 1));
	const [aim, setAim] = useState<{ cell: string; board: string }>();
	const pointer = useRef("");
	const table = useRef<HTMLTableElement>(null);
	const open = new Set(legal);
	const aimed = play && aim?.board === position.board.join() ? aim.cell : undefined;
	const [aimedX, aimedY] = aimed ? coordinates(aimed) : [];

	function press(cell: string, button: HTMLElement) {
		const byFinger = pointer.current === "touch";
		pointer.current = "";
		setCursor(cell);
		if (!play || !open.has(cell)) return;
		if (byFinger && button.offsetWidth < fingerWidth && aimed !== cell) setAim({ cell, board: position.board.join() });
		else play(cell);
	}

	function step(event: KeyboardEvent) {
		const [across, down] = steps[event.key] ?? [];
		if (across === undefined || down === undefined) return;
		event.preventDefault();
		const [x, y] = coordinates(cursor);
		table.current?.querySelector<HTMLElement>(`[name="${cellName(x + across, y + down)}"]`)?.focus();
	}

	function cell(mark: string, x: number, y: number) {
		const name = cellName(x, y);
		const playable = play !== undefined && open.has(name);
		const area = position.areas?.find((area) => holds(area, name));
		// Each is a class, and is spoken.
		const notes = Object.entries({
			last: name === position.last,
			fading: position.fading?.includes(name),
			winning: position.winning_line?.includes(name),
			suggested: name === suggested,
			aimed: name === aimed,
		}).flatMap(([note, applies]) => (applies ? [note] : []));
		const closed = area?.closed ? [area.owner ? `in a board won by ${area.owner}` : "in a tied board"] : [];
		return (
			<td key={name} class={x === aimedX || y === aimedY ? "crosshair" : ""}>
				<button
					type="button"
					name={name}
					class={notes.join(" ")}
					tabIndex={name === cursor ? 0 : -1}
					aria-label={[name, mark === "." ? "empty" : mark, ...notes, ...closed].join(", ")}
					aria-disabled={!playable}
					onFocus={() => setCursor(name)}
					onPointerDown={(event) => {
						pointer.current = event.pointerType;
					}}
					onClick={(event) => press(name, event.currentTarget)}
				>
					{mark !== "." && <Mark key={mark} mark={mark} class={colourOf(mark, position)} />}
					{mark === "." && playable && <Mark mark={nextMark} class={`ghost ${colourOf(nextMark, position)}`} />}
				</button>
			</td>
		);
	}

	function outline(area: Area) {
		const [x, y] = coordinates(area.corner);
		const percent = (cells: number, of: number) => `${(100 * cells) / of}%`;
		const place = { left: percent(x, width), top: percent(y, height), width: percent(area.size, width), height: percent(area.size, height) };
		const stage = area.closed ? "closed" : legal.some((cell) => holds(area, cell)) ? "open" : "";
		return (
			<div key={area.corner} class={`area ${stage} ${position.winning_line?.includes(area.corner) ? "winning" : ""}`} style={place}>
				{area.owner && <Mark mark={area.owner} class={colourOf(area.owner, position)} />}
			</div>
		);
	}

	const look = position.areas ? "nested" : Math.max(width, height) > 4 ? "large" : "small";
	const ruled = labelled || look !== "small";
	return (
		<div class={`board ${look}`} style={{ "--shape": width / height }}>
			{ruled && <Ruler class="columns" labels={Array.from({ length: width }, (_, x) => columnName(x))} lit={aimedX} />}
			{ruled && <Ruler class="rows" labels={position.board.map((_, y) => String(y + 1))} lit={aimedY} />}
			<div class="cells">
				<table role="grid" aria-label="Board" ref={table} onKeyDown={step}>
					<tbody>
						{position.board.map((row, y) => (
							<tr key={cellName(0, y)}>{[...row].map((mark, x) => cell(mark, x, y))}</tr>
						))}
					</tbody>
				</table>
				{position.areas?.map(outline)}
			</div>
			{aimed && (
				<button type="button" class="primary confirm" onClick={() => play?.(aimed)}>
					Play {aimed}
				</button>
			)}
		</div>
	);
}

function Ruler({ class: side, labels, lit }: { class: string; labels: string[]; lit?: number }) {
	return (
		<div class={`ruler ${side}`} aria-hidden="true">
			{labels.map((label, i) => (
				<span key={label} class={i === lit ? "accent" : ""}>
					{label}
				</span>
			))}
		</div>
	);
}

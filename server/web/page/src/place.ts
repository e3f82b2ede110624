const withCode = ["join", "watch", "replay", "link", "resume"] as const;
const withoutCode = ["", "puzzle", "account"] as const;

/** Where the page is. It is all in the fragment, as in #join-K7M2QXAB, so that no code reaches a log or another site. */
export interface Place {
	kind: (typeof withCode | typeof withoutCode)[number] | "broken";
	code: string;
}

/** A code becomes the argument of a command, so it cannot be empty or an option. It is also too short to be a cookie's token. */
export function placeOf(link: string): Place {
	const [, word = "", code = ""] = /#([a-z]+)(?:-([a-z\d][\w-]{0,23})(?![\w-]))?/i.exec(link) ?? [];
	const named = (kind: string) => kind === word.toLowerCase();
	const kind = code ? withCode.find(named) : undefined;
	return kind ? { kind, code: code.toUpperCase() } : { kind: withoutCode.find(named) ?? "broken", code: "" };
}

export function linkTo(kind: Place["kind"], code = ""): string {
	return new URL(code ? `#${kind}-${code}` : `#${kind}`, location.href).href;
}

const unsaved = new Map<string, string>();

/** What this tab remembers across a reload. A browser that blocks cookies refuses that too. */
export const memory = {
	get(key: string): string | undefined {
		try {
			return sessionStorage.getItem(key) || undefined;
		} catch {
			return unsaved.get(key) || undefined;
		}
	},
	set(key: string, value: string) {
		try {
			sessionStorage.setItem(key, value);
		} catch {
			unsaved.set(key, value);
		}
	},
};

/** Where the page is. It is all in the fragment, as in #join-K7M2QXAB, so that no code reaches a log or another site. */
export interface Place {
	kind: string;
	code: string;
}

export function placeOf(link: string): Place {
	const [, kind = "", code = ""] = /#([a-z]+)(?:-([\w-]+))?/i.exec(link) ?? [];
	return { kind: kind.toLowerCase(), code };
}

export function linkTo(kind: string, code = ""): string {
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

import { Confirm, submitted, useTitle } from "./parts";
import { linkTo, memory } from "./place";
import { type Hello, quote } from "./protocol";
import type { Session } from "./session";

export function Account({ session, hello, reopen }: { session: Session; hello: Hello; reopen: () => void }) {
	useTitle("Your player");
	if (memory.get("token")) return <Borrowed reopen={reopen} />;
	return (
		<section class="card">
			<h1>Your player</h1>
			<p class="dim">
				{hello.guest ? "This browser takes no cookie, so nothing is kept for you." : "This browser keeps your name and games by a cookie."}
			</p>
			<form class="inline" onSubmit={submitted((fields) => session.send(`name ${quote(String(fields.get("name")))}`))}>
				<label class="field">
					Name
					<input name="name" required autocomplete="nickname" defaultValue={hello.name} />
				</label>
				<button type="submit">Save</button>
			</form>
			<h2>One player everywhere</h2>
			<p>
				If you already play elsewhere, get a code there. In a terminal: <code>{hello.command} link</code>
			</p>
			<form class="inline" onSubmit={submitted((fields) => session.send(`link ${quote(String(fields.get("code")))}`))}>
				<label class="field">
					Link code
					<input name="code" required autocomplete="off" autocapitalize="characters" />
				</label>
				<button type="submit">Link</button>
			</form>
			<div class="actions">
				<button type="button" onClick={() => session.send("link")}>
					Add a browser or an SSH key
				</button>
				<Confirm label="Erase this player" question="Really erase it for good?" act={() => session.send("forget")} />
			</div>
		</section>
	);
}

/** The view of a link code's link. It takes a tap, since a chat program may open any link to preview it. */
export function LinkOffer({ session, reopen }: { session: Session; reopen: () => void }) {
	useTitle("Link this browser");
	if (memory.get("token")) return <Borrowed reopen={reopen} />;
	return (
		<section class="card">
			<h1>Link this browser</h1>
			<p>This browser will play as whoever made the link. Go on only if that is you.</p>
			<button type="button" class="primary" onClick={() => session.send(`link ${session.place.code}`)}>
				Link
			</button>
			<a href={linkTo("")}>Go to the front page</a>
		</section>
	);
}

/** The view of a way back. It takes a tap, or any link could have a visitor play on as its sender without knowing. */
export function WayBackOffer({ token }: { token: string }) {
	useTitle("Take this way back");
	const take = () => {
		memory.set("token", token); // for this tab, so the browser's own cookie stays
		location.replace(linkTo("")); // which takes the secret out of the address bar
	};
	return (
		<section class="card">
			<h1>Take this way back</h1>
			<p>This tab will play as whoever made the link. Go on only if that is you.</p>
			<button type="button" class="primary" onClick={take}>
				Play as them
			</button>
			<a href={linkTo("")}>Go to the front page</a>
		</section>
	);
}

/** A tab that came by a way back links nothing, since whoever sent that link would then hold a key to the player. */
function Borrowed({ reopen }: { reopen: () => void }) {
	const leave = () => {
		memory.set("token", "");
		reopen();
	};
	return (
		<section class="card">
			<h1>You came by a way back</h1>
			<p>This tab plays as the player who made that link.</p>
			<button type="button" onClick={leave}>
				Be this browser's own player
			</button>
		</section>
	);
}

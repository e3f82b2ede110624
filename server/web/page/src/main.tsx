import { render } from "preact";
import { App } from "./app";
import { memory, placeOf } from "./place";
import { Session } from "./session";
import "./style.css";

let session: Session | undefined;
let visits = 0;

function draw() {
	if (session) render(<App key={visits} session={session} reopen={open} />, document.body);
}

function open() {
	// A way back makes this tab that player, and leaves the browser's own cookie alone. Its secret leaves the address bar at once.
	const { kind, code } = placeOf(location.hash);
	if (kind === "resume") {
		memory.set("token", code);
		history.replaceState(null, "", "#");
	}
	session?.socket.close();
	session = new Session(placeOf(location.hash), draw);
	visits++;
	draw();
}

addEventListener("hashchange", open);
open();

import { render } from "preact";
import { App } from "./app";
import { placeOf } from "./place";
import { Session } from "./session";
import "./style.css";

let session: Session | undefined;
let visits = 0;

function draw() {
	if (session) render(<App key={visits} session={session} reopen={open} />, document.body);
}

function open() {
	session?.socket.close();
	session = new Session(placeOf(location.hash), draw);
	visits++;
	draw();
}

addEventListener("hashchange", open);
open();

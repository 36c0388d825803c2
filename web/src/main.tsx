// First, because it must run before any schema is built.
import "./no-eval.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/desk.css";
import "./styles/watch.css";
import "./styles/ranking.css";
import "./styles/race.css";
import { trimLink } from "@krechy/shared";
import { render } from "preact";
import { App } from "./app.tsx";
import { connectToFarm } from "./farm/connection.ts";
import { readLink } from "./files/link.ts";
import { openReading, openTransfer } from "./files/open.ts";
import { followLanguage } from "./language/language.ts";
import { keepBookmark } from "./replay/bookmark.ts";
import { addressOf, replayed } from "./replay/replayed.ts";
import { openStoredGames } from "./replay/stored.ts";
import { followTheme } from "./theme.ts";
import { cancelDialogs, isDialogOpen } from "./ui/dialog.tsx";
import { catchDroppedFocus } from "./ui/focus.ts";
import { complain, dismissFailuresAtPress } from "./ui/notice.tsx";
import { mergeDoubleClicks } from "./ui/presses.ts";
import { addressed, addressedGames, invitation, NAMED_VIEWS, pickedHunt, pickHunt, view } from "./view.ts";

function followAddress(): void {
  const bare = trimLink(location.hash);
  if (bare !== location.hash) history.replaceState(null, "", bare);
  if (location.hash.startsWith("#lend/")) {
    const { href, hash } = location;
    invitation.value = hash;
    import("./lend/lend-view.tsx").then(
      ({ openInvitation }) => openInvitation(href, hash),
      (error) => complain(error.message),
    );
    view.value = "lend";
    return;
  }
  const [gameIds, huntId] = [addressedGames(), addressed("hunt")];
  if (gameIds.length > 0) return void openStoredGames(gameIds);
  if (replayed.value && addressOf(replayed.value) === location.hash) {
    // The game is here already, with its file's name and notes, which the address lacks.
    view.value = "replay";
    return;
  }
  const linked = readLink(location.hash);
  view.value = huntId === undefined ? (NAMED_VIEWS.find((name) => location.hash === `#${name}`) ?? "play") : "watch";
  const watched = huntId ?? pickedHunt.value;
  if (watched !== undefined) pickHunt(watched);
  if (huntId !== undefined) scrollTo(0, 0);
  if (linked) openReading(linked);
}

function isField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=range])");
}

function start(): void {
  addEventListener("hashchange", followAddress);
  addEventListener("paste", (event) => {
    if (!isField(event.target) && !isDialogOpen() && openTransfer(event.clipboardData)) event.preventDefault();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isField(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (openTransfer(event.dataTransfer)) cancelDialogs();
  });
  mergeDoubleClicks();
  catchDroppedFocus();
  dismissFailuresAtPress();
  keepBookmark();
  followAddress();
  render(<App />, document.getElementById("page") as HTMLElement);
  void connectToFarm();
}

followTheme();
void followLanguage(complain).then(start);

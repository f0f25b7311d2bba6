// What every page does: it shows deadlines in the visitor's time zone, and keeps itself fresh.
import { make } from "./elements";

for (const time of document.querySelectorAll("time")) {
  const options = { dateStyle: "medium", timeStyle: "short" } as const;
  const local = new Date(time.dateTime).toLocaleString(undefined, options);
  const closed = new Date(time.dateTime) < new Date() ? ", closed" : "";
  time.append(make("small", "", ` ${local} your time${closed}`));
}

/** A host may let the browser cache the page. So fetch it again, and reload if `what` differs. */
async function reloadIfChanged(what: (page: Document) => string | undefined): Promise<void> {
  const response = await fetch(location.href, { cache: "reload" });
  const newest = what(new DOMParser().parseFromString(await response.text(), "text/html"));
  const key = `sudoku-golf ${location.pathname} reloaded for`;
  if (!newest || newest === what(document) || sessionStorage.getItem(key) === newest) return;
  sessionStorage.setItem(key, newest); // Some cache between here and the host may be stale too.
  location.reload();
}

const version = (page: Document) => page.querySelector<HTMLMetaElement>("[name=version]")?.content;
// A tab that was left open is reloaded only for a new hole, since that drops its last verdict.
const hole = (page: Document) => page.getElementById("data")?.dataset.version;
const offline = () => {};

reloadIfChanged(version).catch(offline);
addEventListener("pageshow", (event) => event.persisted && reloadIfChanged(version).catch(offline));
addEventListener("visibilitychange", () => document.hidden || reloadIfChanged(hole).catch(offline));

// A hole's page: it connects the editor, the judge and the ticket.
import "./standings";
import { Editor, escapeOf } from "./editor";
import { byId, make, messageOf } from "./elements";
import { Entering, judgedLater } from "./entering";
import { Judge, Stopped } from "./judge";
import type { Draft, PageData, Report } from "./protocol";
import { Stored } from "./storage";

const MORE_TIME = 4;

const page: PageData = JSON.parse(byId("data").textContent ?? "");
const seed = new URLSearchParams(location.search).get("seed") ?? "";
if (/^\d{1,15}$/.test(seed)) page.session.seed = Number(seed);

const language = byId<HTMLSelectElement>("language");
const input = byId<HTMLTextAreaElement>("input");
const control = byId<HTMLSelectElement>("control");
const judge = new Judge(page);
const entering = new Entering(page, judge);
const editor = new Editor(byId("editor"), onUpdate, () => check());

const lastLanguage = new Stored(".", "language", "python");
const saved = () => new Stored("", `draft in ${language.value}`, "");
const setAside = () => new Stored("", `draft set aside in ${language.value}`, "");
const best = (name: string) =>
  new Stored<{ source: string; score: number } | null>("", `best in ${name}`, null);
const draft = (): Draft => ({ source: editor.text, language: language.value });
const isCurrent = (it: Draft) => it.source === editor.text && it.language === language.value;

let attempts = 0;
let isBusy = false;
let isScoring = false;
let lastTimeFactor = 1;

function onUpdate(isEdit: boolean): void {
  const text = page.isNewlineFree ? editor.text.replace(/^\ufeff|\r(?=\n)|\n$/g, "") : editor.text;
  const selection = editor.selected && `; selected: ${sizeOf(editor.selected)}`;
  byId("size").textContent = sizeOf(text) + selection;
  if (!isEdit) return;
  saved().value = editor.text;
  entering.offer(language.value !== "python" && editor.text ? draft() : null);
  showVersions();
  showScore();
}

/** This is only a count, which needs no Python. The score is the hole's own. */
function sizeOf(text: string): string {
  const bytes = new TextEncoder().encode(text.replace(/[\udc80-\udcff]/gu, "?")).length;
  const some = (count: number, noun: string) =>
    `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  return `${some(bytes, "byte")}, ${some([...text].length, "character")}`;
}

async function showScore(): Promise<void> {
  if (isScoring) return;
  const scored = draft();
  isScoring = true;
  let isStale = false;
  try {
    byId("score").textContent = scored.source && (await judge.ask("score", scored, {})).text;
  } catch (error) {
    isStale = error instanceof Stopped;
    byId("score").textContent = messageOf(error);
  }
  isScoring = false;
  if (isStale || !isCurrent(scored)) showScore();
}

function showVersions(): void {
  const kept = best(language.value).value;
  byId("best").hidden = !kept || kept.source === editor.text;
  byId("best").textContent = `Restore my best (${kept?.score})`;
  byId("back").hidden = ["", editor.text].includes(setAside().value);
}

/** Puts another text into the editor, and keeps the golfer's own. */
function open(source: string, name: string): void {
  if (name !== language.value) switchTo(name);
  const known = [...page.sources.map((it) => it.source), best(name).value?.source, source, ""];
  if (!known.includes(editor.text)) setAside().value = editor.text;
  editor.show(source, name);
  editor.focus();
}

function switchTo(name: string): void {
  language.value = name;
  editor.show(saved().value, name);
  onUpdate(true);
}

function say(
  verdict: string,
  heading: string,
  notes: string[] = [],
  spans: Report["spans"] = [],
): void {
  const details = make("pre", "");
  for (const [text, kind] of spans) details.append(kind ? make("span", kind, text) : text);
  details.tabIndex = 0;
  details.ariaLive = "off"; // A screen reader should not recite a whole grid.
  const parts = [
    ...notes.map((note) => make("p", "key", note)),
    ...(spans.length ? [details] : []),
  ];
  byId("status").replaceChildren(
    make("h3", verdict, heading),
    ...parts.flatMap((it) => ["\n", it]),
  );
}

/** Runs the draft in some way, and shows the report. Only one run goes on at a time. */
async function attempt(ask: (it: Draft) => Promise<Report>): Promise<Report | null> {
  if (language.value !== "python") {
    say("", "unjudged", [judgedLater(page)]);
    return null;
  }
  if (isBusy) judge.stop();
  const mine = ++attempts;
  setBusy(true);
  say("", "Running…");
  try {
    const report = await ask(draft());
    say(report.verdict, report.heading, report.notes, report.spans);
    return report;
  } catch (error) {
    if (mine === attempts)
      say("", error instanceof Stopped ? "Stopped." : `No verdict: ${messageOf(error)}`);
    return null;
  } finally {
    if (mine === attempts) setBusy(false);
  }
}

function setBusy(busy: boolean): void {
  isBusy = busy;
  if (!busy && document.activeElement === byId("stop")) byId("check").focus();
  byId("stop").disabled = !busy;
  byId("longer").hidden = true;
}

async function check(timeFactor = 1): Promise<void> {
  const checked = draft();
  lastTimeFactor = timeFactor;
  const report = await attempt((it) => judge.ask("check", it, { timeFactor }));
  if (!report) return;
  byId("longer").hidden = report.verdict !== "timeout";
  if (report.input !== null && input.value === input.defaultValue)
    input.value = input.defaultValue = report.input;
  const hasPassed = report.verdict === "pass";
  const kept = best(checked.language);
  if (hasPassed && report.score && report.score <= (kept.value?.score ?? Infinity)) {
    kept.value = { source: checked.source, score: report.score };
  }
  if (isCurrent(checked)) entering.offer(hasPassed ? checked : null);
  showVersions();
}

for (const code of [...Array(32).keys(), 127].slice(1)) {
  control.add(new Option(escapeOf(code), String(code)));
}
input.defaultValue = page.input;
language.onchange = () => {
  lastLanguage.value = language.value;
  switchTo(language.value);
};
byId("insert").onclick = () => editor.insert(String.fromCharCode(Number(control.value)));
byId("check").onclick = () => check();
byId("longer").onclick = () => check(lastTimeFactor * MORE_TIME);
byId("stop").onclick = () => judge.stop();
byId("run").onclick = () => attempt((it) => judge.ask("run", it, { input: input.value }));
byId("best").onclick = () => open(best(language.value).value?.source ?? "", language.value);
byId("back").onclick = () => open(setAside().value, language.value);
for (const button of document.querySelectorAll<HTMLElement>("button.open")) {
  const entry = page.sources.find(
    (it) => it.file === decodeURIComponent(button.dataset.file ?? ""),
  );
  if (entry) button.onclick = () => open(entry.source, entry.language);
}
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  byId(event.target === input ? "run" : "check").click();
});
switchTo(lastLanguage.value in page.session.languages ? lastLanguage.value : language.value);

// Calls a JavaScript entry's function on each input, and sends the frames that wire.py describes.
// `node -r` loads it, and it exits before node would run the entry as a program.
"use strict";
const { readFileSync, writeSync } = require("fs");
const { compileFunction } = require("vm");

// The entry shares these globals and may change them, so take what is needed before it runs.
// From then on nothing here uses a method of a prototype, which includes iterating and spreading.
const { parse, stringify } = JSON;
const { isArray } = Array;
const { getPrototypeOf, hasOwn, keys, prototype: OBJECT } = Object;
const { isFinite } = Number;
const { apply } = Reflect;
const { fromCharCode } = String;
const { from, byteLength } = Buffer;
const { Error, String: toText } = globalThis;
const detached = (method) => Function.prototype.call.bind(method);
const slice = detached(String.prototype.slice);
const indexOf = detached(String.prototype.indexOf);
const match = detached(RegExp.prototype.exec);
const isPrototypeOf = detached(OBJECT.isPrototypeOf);
const sourceOf = detached(Function.prototype.toString);
const cpuUsage = process.cpuUsage.bind(process);
const exit = process.reallyExit.bind(process);

const [first, ...calls] = readFileSync(0, "utf8").split("\n");
const { marker, name, form, limit, source: hex } = parse(first);
const source = from(hex, "hex").toString().replace(/^#!/, "//");
const lines = source.split("\n");
const start = from(marker, "hex").toString("latin1");
let overhead = microseconds();

function microseconds() {
  const { user, system } = cpuUsage();
  return user + system;
}

function unbilled(work) {
  const started = microseconds();
  const result = work();
  overhead += microseconds() - started;
  return result;
}

function write(bytes) {
  for (let at = 0; at < bytes.length; ) at += writeSync(2, bytes, at);
}

function bigEndian(number, size) {
  return size ? bigEndian(number / 256, size - 1) + fromCharCode(number % 256) : "";
}

function send(kind, payload = "") {
  const size = byteLength(payload);
  const header = start + kind + bigEndian(size, 4) + bigEndian(overhead, 8);
  const isAscii = size === payload.length;
  writeSync(2, isAscii ? header + payload : header, null, "latin1");
  if (!isAscii) writeSync(2, payload);
}

function sendError(error) {
  const place = match(/entry\.js:(\d+):(\d+)/, error?.stack);
  const line = place ? place[1] : 0;
  const before = place ? slice(lines[line - 1] ?? "", 0, place[2] - 1) : "";
  const isError = isPrototypeOf(Error.prototype, error);
  const type = isError ? error.name : "a value";
  const text = slice(toText(isError ? error.message : error), 0, 300);
  send("x", `${line}\0${byteLength(before)}\0${0}\0${0}\0\0${type}\0\0${text}`);
}

class NotJson {
  message;
  constructor(message) {
    this.message = message;
  }
}

// JSON.stringify would quietly turn NaN or undefined into null, and a Set into {}.
function toJson(value, depth = 0) {
  const type = typeof value;
  if (type === "string" || type === "boolean" || value === null) return stringify(value);
  if (type === "bigint") return `${value}`;
  if (type === "number" && isFinite(value)) {
    // Past 2^53 the digits are rounded, so they must be read back as a float.
    const isRounded = value > 2 ** 53 || value < -(2 ** 53);
    return isRounded && indexOf(`${value}`, "e") < 0 ? `${value}.0` : `${value}`;
  }
  if (depth > 200) throw new NotJson("data that holds itself, or is over 200 levels deep");
  let parts = "";
  if (isArray(value)) {
    for (let at = 0; at < value.length; at++) {
      parts += (at ? "," : "") + toJson(hasOwn(value, at) ? value[at] : undefined, depth + 1);
    }
    return `[${parts}]`;
  }
  if (type === "object" && (getPrototypeOf(value) ?? OBJECT) === OBJECT) {
    for (let at = 0, names = keys(value); at < names.length; at++) {
      parts += `${at ? "," : ""}${stringify(names[at])}:${toJson(value[names[at]], depth + 1)}`;
    }
    return `{${parts}}`;
  }
  throw new NotJson(type === "number" ? `${value}` : `a value of type ${typeName(value)}`);
}

function typeName(value) {
  return (typeof value === "object" && value.constructor?.name) || typeof value;
}

function sendResult(result) {
  try {
    const json = toJson(result ?? null);
    if (json.length <= limit / 3 || byteLength(json) <= limit) send("r", json);
    else send("b", `${isArray(result) ? "list" : "str"}\0${slice(json, 0, 400)}`);
  } catch (error) {
    const preview = isArray(result) ? "[…]" : `<${typeName(result)}>`;
    const culprit = isPrototypeOf(NotJson.prototype, error) ? error.message : "a huge value";
    send("t", `${typeName(result)}\0${preview}\0${culprit}`);
  }
}

// The entry is the body of a function, as it is in any CommonJS module.
function run(body) {
  const names = ["require", "module", "exports", "__filename"];
  const module = { exports: {} };
  const code = compileFunction(body, names, { filename: "entry.js" });
  return code.call(module.exports, require, module, module.exports, "entry.js");
}

function refuse(reason, stableReason = reason) {
  send("i", `${reason}\0${stableReason}`);
  exit(0);
}

function load() {
  try {
    compileFunction(source);
  } catch (error) {
    refuse(`JavaScript refuses the source: ${error.message}`, "JavaScript cannot compile it");
  }
  // A declaration is hoisted, so it has its value before any statement has run.
  let declared;
  try {
    declared = run(`return ${name};\n${source}`);
  } catch {}
  const isPlain = typeof declared === "function" && /^function\s*[^*\s]/.test(sourceOf(declared));
  if (form === "def" && !isPlain) {
    refuse(`there is no top-level \`function ${name}\`; an arrow function does not count (rule 1)`);
  }
  const f = run(`${source}\n;return typeof ${name}==="function"&&${name}`);
  if (form === "def" && (typeof f !== "function" || sourceOf(f) !== sourceOf(declared))) {
    refuse(`\`${name}\` is rebound after its declaration (rule 1)`);
  }
  if (typeof f !== "function") refuse(`the entry does not bind \`${name}\` to anything callable`);
  return f;
}

// Node's own streams would queue what is printed, and would make the pipe non-blocking.
for (const stream of ["stdout", "stderr"]) {
  let made;
  const options = { write: (chunk, _, done) => done(write(chunk)) };
  const get = () => (made ??= new (require("stream").Writable)(options));
  Object.defineProperty(process, stream, { get });
}

try {
  const f = load();
  send("l");
  for (let at = 0; at < calls.length; at++) {
    const line = calls[at];
    const args = line.length < 1000 ? parse(line) : unbilled(() => parse(line));
    let result;
    try {
      result = apply(f, undefined, args);
    } catch (error) {
      sendError(error);
      continue;
    }
    if (typeof result === "string" && result.length < 1000) sendResult(result);
    else unbilled(() => sendResult(result));
  }
} catch (error) {
  sendError(error);
}
exit(0);

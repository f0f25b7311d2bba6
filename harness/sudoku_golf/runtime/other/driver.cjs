// Calls a JavaScript entry's function on each input, and sends the frames that wire.py describes.
"use strict";
const { readFileSync, writeSync } = require("fs");
const { compileFunction } = require("vm");

// The entry shares these globals and may change them, so take what is needed before it runs.
const { parse, stringify } = JSON;
const { isArray } = Array;
const { getPrototypeOf, keys, prototype: OBJECT } = Object;
const { isFinite } = Number;
const { from, concat, alloc } = Buffer;
const cpuUsage = process.cpuUsage.bind(process);
const exit = process.reallyExit.bind(process);
const sourceOf = Function.prototype.call.bind(Function.prototype.toString);

const [first, ...calls] = readFileSync(0, "utf8").split("\n");
const { marker, name, form, limit, source: hex } = parse(first);
const source = from(hex, "hex").toString().replace(/^#!/, "//");
const header = concat([from(marker, "hex"), alloc(13)]);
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

function send(kind, ...fields) {
  const payload = from(fields.join("\0"));
  header.write(kind, 16);
  header.writeUInt32BE(payload.length, 17);
  header.writeUIntBE(overhead, 23, 6);
  write(concat([header, payload]));
}

function sendError(error) {
  const [, line = 0, column = 1] = /entry\.js:(\d+):(\d+)/.exec(error?.stack) ?? [];
  const before = (source.split("\n")[line - 1] ?? "").slice(0, column - 1);
  const [type, text] = error instanceof Error ? [error.name, error.message] : ["a value", error];
  send("x", line, from(before).length, 0, 0, "", type, "", String(text).slice(0, 300));
}

class NotJson extends Error {}

// JSON.stringify would quietly turn NaN or undefined into null, and a Set into {}.
function toJson(value, depth = 0) {
  const type = typeof value;
  if (type === "string" || type === "boolean" || value === null) return stringify(value);
  if (type === "bigint") return `${value}`;
  if (type === "number" && isFinite(value)) {
    // Past 2^53 the digits are rounded, so they must be read back as a float.
    const isRounded = value > 2 ** 53 || value < -(2 ** 53);
    return isRounded && !`${value}`.includes("e") ? `${value}.0` : `${value}`;
  }
  if (depth > 200) throw new NotJson("data that holds itself, or is over 200 levels deep");
  const parts = [];
  if (isArray(value)) {
    for (let at = 0; at < value.length; at++) parts[at] = toJson(value[at], depth + 1);
    return `[${parts}]`;
  }
  if (type === "object" && [OBJECT, null].includes(getPrototypeOf(value))) {
    for (const key of keys(value)) parts.push(`${stringify(key)}:${toJson(value[key], depth + 1)}`);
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
    if (json.length <= limit / 3 || from(json).length <= limit) send("r", json);
    else send("b", isArray(result) ? "list" : "str", json.slice(0, 400));
  } catch (error) {
    const preview = isArray(result) ? "[…]" : `<${typeName(result)}>`;
    send("t", typeName(result), preview, error instanceof NotJson ? error.message : "a huge value");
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
  send("i", reason, stableReason);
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
      result = f(...args);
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

// `node -r golf_print.cjs` gives an entry the `print` and `write` of other JavaScript shells.
"use strict";
globalThis.write = (...values) => void process.stdout.write(values.map(String).join(" "));
globalThis.print = (...values) => void process.stdout.write(`${values.map(String).join(" ")}\n`);

// Starts Pyodide from files that are in memory already, with the bench on its path.
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Python } from "./protocol";

export const BENCH = "/bench.zip";

/** After this the worker's `fetch` knows only Pyodide's own two files. */
export async function boot(python: Python): Promise<PyodideAPI> {
  self.fetch = async (address) => {
    const file = String(address).endsWith(".wasm") ? "python.wasm" : "python.zip";
    return new Response(python[file], { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: `${location.origin}/`,
    lockFileContents: JSON.stringify({ info, packages: {} }), // It is to load no package.
    jsglobals: Object.create(null),
    env: { PYTHONHASHSEED: "1" },
    stdout: () => {},
    stderr: () => {},
  });
  pyodide.FS.writeFile(BENCH, new Uint8Array(python["bench.zip"]));
  pyodide.runPython(`import sys; sys.path.insert(0, "${BENCH}")`);
  return pyodide;
}

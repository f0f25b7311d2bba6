// `node python.mjs JOB FOLDER` runs a function of in_pyodide/building.py on that folder.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [job, folder] = process.argv.slice(2);
const isBuilt = existsSync("done");
const pyodide = await loadPyodide(isBuilt ? { stdLibURL: resolve("python.zip") } : {});
pyodide.mountNodeFS("/parts", resolve("."));
pyodide.mountNodeFS("/folder", resolve(folder ?? "."));
pyodide.runPython(`
import pathlib, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/parts/${isBuilt ? "bench.zip" : "sources"}")
from sudoku_golf.site.in_pyodide import building
building.${job}(pathlib.Path("/folder"))
`);

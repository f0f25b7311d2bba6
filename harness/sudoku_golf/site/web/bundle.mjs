// Bundles the scripts, and lists in bundled.json the packages that went into them.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["page.ts", "standings.ts", "worker.ts", "sodium.ts"],
  outdir: ".",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  external: ["node:*", "ws", "module", "crypto", "fs", "path"], // only for running under Node
  metafile: true,
});
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
writeFileSync("bundled.json", JSON.stringify([...new Set(packages)].sort()));

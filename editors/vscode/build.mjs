// Bundles the extension into dist/, with the files that it takes from the rest of the project.

import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await copyFile("../../docs/cub3d.schema.json", "dist/cub3d.schema.json");
await copyFile("../../LICENSE", "dist/LICENSE");

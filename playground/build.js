// Builds the page into playground/dist.
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const shared = { bundle: true, minify: true, platform: "browser", target: "es2023" };

const worker = await build({
  ...shared,
  entryPoints: [here("worker.ts")],
  // A worker has no `document` to decode entities with.
  conditions: ["worker"],
  write: false,
});
await build({
  ...shared,
  entryPoints: [here("main.ts"), here("style.css")],
  outdir: here("dist"),
  // A worker that is made from a blob is bound by the page's Content-Security-Policy. One from a URL is not.
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
});
copyFileSync(here("index.html"), here("dist/index.html"));
console.log(`Open ${here("dist/index.html")}`);

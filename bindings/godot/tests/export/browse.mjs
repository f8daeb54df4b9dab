// Serves a web export on loopback, opens it in Chromium, and prints its console until it has ended.
//
//   node browse.mjs FOLDER

import { spawn } from "node:child_process";
import { mkdtempSync, readFile, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { createInterface } from "node:readline";

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  readFile(join(process.argv[2], basename(request.url)), (error, bytes) => {
    response.writeHead(error ? 404 : 200, {
      "Content-Type": types[extname(request.url)] ?? "application/octet-stream",
      // Threads need these two.
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(bytes);
  });
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const profile = mkdtempSync(join(tmpdir(), "chromium-"));
const flags = [
  ...["--headless", "--enable-logging=stderr", "--enable-unsafe-swiftshader", `--user-data-dir=${profile}`],
  ...["--no-first-run", "--disable-quic", "--disable-sync", "--disable-background-networking"],
  ...["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];
const page = `http://127.0.0.1:${server.address().port}/index.html`;
const chromium = spawn("chromium", [...flags, page], { stdio: ["ignore", "ignore", "pipe"], timeout: 280_000 });
createInterface(chromium.stderr).on("line", (line) => {
  const message = line.match(/:CONSOLE.*?\] "(.*?)(", source: .*)?$/)?.[1];
  if (message === undefined) return;
  console.log(message);
  if (/^(passed|FAILED|Uncaught)/.test(message)) chromium.kill();
});
chromium.on("close", () => {
  server.closeAllConnections();
  server.close();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
});

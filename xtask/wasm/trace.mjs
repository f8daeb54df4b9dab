// Usage: node trace.mjs MODULE trace BRAIN SCENARIO [--hz N]

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { hz: { type: "string", default: "60" } },
  allowPositionals: true,
});
const [module, , brain, scenario] = positionals;

/** @type {Buffer | undefined} */
let ready;
/** @type {(start: number, length: number) => Buffer} */
const bytes = (start, length) => Buffer.from(instance.exports.memory.buffer, start, length);
/** @type {(buffer: Buffer | undefined) => number} */
const offer = (buffer) => (ready = buffer)?.length ?? -1;

const host = {
  argument: (index) => offer(Buffer.from([brain, scenario, values.hz][index])),
  open: (name, length) => offer(existsSync(bytes(name, length)) ? readFileSync(bytes(name, length)) : undefined),
  take: (buffer) => bytes(buffer, ready.length).set(ready),
  write: (name, length, start, count) => writeFileSync(bytes(name, length), bytes(start, count)),
  print: (isError, text, length) => (isError ? process.stderr : process.stdout).write(`${bytes(text, length)}\n`),
};
const { instance } = await WebAssembly.instantiate(readFileSync(module), { host });
process.exitCode = instance.exports.trace();

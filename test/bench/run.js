// Runs every benchmark, or those named: `npm run bench -- hook docs`. Exits 1 when a target is missed.
import fs from "node:fs";
import os from "node:os";
import { createBench } from "./harness.js";

const topics = fs
  .readdirSync(import.meta.dirname)
  .flatMap((file) => /^(.+)\.bench\.js$/.exec(file)?.[1] ?? []);
const named = process.argv.slice(2);
const unknown = named.find((topic) => !topics.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${topics.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
const bench = createBench();
try {
  for (const topic of named.length > 0 ? named : topics) {
    console.log(`\n${topic}`);
    await (await import(`./${topic}.bench.js`)).default(bench);
  }
} finally {
  bench.dispose();
}
process.exitCode = bench.rows.some((row) => row.isMissed) ? 1 : 0;

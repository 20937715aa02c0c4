import fs from "node:fs";
import path from "node:path";
import { createTemporaryFolder } from "./project.ts";

export const INVARIANT = "// INVARIANT(PAY-12): never charge before the order row is committed\n";
export const PAY = "export async function pay(order) {\n  await save(order);\n  await charge(order);\n}\n";
export const JOURNAL = "drizzle/meta/_journal.json";

/** A journal entry that was generated `day` days into 2024. */
export function entry(idx, day = idx, fields = {}) {
  const when = Date.UTC(2024, 0, 1 + day);
  return { idx, version: "6", when, tag: `000${idx}_step`, breakpoints: true, ...fields };
}

/** The journal with these entries, and SQL for each. */
export function migrations(...entries) {
  const sql = entries.map(({ tag }) => [`drizzle/${tag}.sql`, `CREATE TABLE t${tag} (\n  id integer\n);\n`]);
  return { [JOURNAL]: { version: "7", dialect: "sqlite", entries }, ...Object.fromEntries(sql) };
}

/** Gives a project a bare `origin` that has its `main`. */
export function addRemote(project) {
  const remote = path.join(createTemporaryFolder(), "origin.git");
  project.git("init", "-q", "--bare", "-b", "main", remote);
  project.git("remote", "add", "origin", remote);
  project.git("push", "-q", "-u", "origin", "main");
  return remote;
}

/** How many times git was started, by this process or its children, while `work` ran. */
export async function countGitProcesses(work) {
  const trace = path.join(createTemporaryFolder(), "trace");
  fs.writeFileSync(trace, "");
  process.env.GIT_TRACE = trace;
  try {
    await work();
  } finally {
    delete process.env.GIT_TRACE;
  }
  return fs.readFileSync(trace, "utf8").split("trace: built-in:").length - 1;
}

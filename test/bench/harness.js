import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const PACKAGE_ROOT = path.resolve(import.meta.dirname, "../..");
export const BIN = path.join(PACKAGE_ROOT, "dist/cli/guardlint.cjs");
export const TOOLS = path.join(PACKAGE_ROOT, "test/tools/node_modules");

/** The targets are stated for Node 24. An older one starts sooner, so the same work makes a higher ratio. */
export const IS_NODE_24 = Number.parseInt(process.versions.node) >= 24;

/** Other variables, such as NODE_EXTRA_CA_CERTS, can triple Node's start-up time and flatter every ratio. */
const CLEAN_ENV = { PATH: process.env.PATH, HOME: os.homedir() };

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs the functions one after another, `count` times. Each round has their milliseconds, by the same names. */
export async function timeInTurns(works, count) {
  const rounds = Array.from({ length: count }, () => ({}));
  for (const round of rounds)
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work();
      round[name] = performance.now() - start;
    }
  return rounds;
}

/** What each `*.bench.js` is given. Every figure is a ratio of two things measured in turns, in this run. */
export function createBench() {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "guardlint-bench-")));
  const rows = [];

  /** A function that runs a whole process, and throws unless it exits with `status`. */
  function command(program, args, { cwd, input = "", env, status = 0 } = {}) {
    return () => {
      const options = { cwd, input, env: { ...CLEAN_ENV, ...env }, encoding: "utf8", maxBuffer: Infinity };
      const result = spawnSync(program, args, options);
      if (result.status === status) return result;
      throw new Error(
        `${program} ${args.join(" ")} exited ${result.status}:\n${result.stdout}${result.stderr}`,
      );
    };
  }
  const node = (args, options) => command(process.execPath, args, options);

  /** Adds a row for a figure that is not a time, such as a count. `limit` is its target, where it has one. */
  function record(name, value, { limit, detail = "" } = {}) {
    const isMissed = limit !== undefined && value > limit;
    rows.push({ name, value, limit, isMissed });
    const target = limit === undefined ? "" : `${isMissed ? "MISSED" : "within"} ${limit}`;
    console.log(`${name.padEnd(72)} ${String(value).padStart(7)}  ${target.padEnd(12)} ${detail}`);
  }

  /** Records the median ratio of the two times that `pick` works out from each round. */
  function recordRatio(name, rounds, pick, limit) {
    const pairs = rounds.map(pick);
    const detail = [0, 1]
      .map((side) => `${median(pairs.map((pair) => pair[side])).toFixed(1)} ms`)
      .join(" / ");
    record(name, Number(median(pairs.map(([a, b]) => a / b)).toFixed(2)), { limit, detail });
  }

  return {
    rows,
    command,
    node,
    record,
    recordRatio,
    guardlint: (args, options) => node([BIN, ...args], options),
    bareNode: node(["-e", "0"]),

    /** Times two functions in turns after one warm-up each, and records the median of the pairs' ratios. */
    async compare(name, subject, baseline, { limit, pairs = 21 } = {}) {
      const [, ...rounds] = await timeInTurns({ subject, baseline }, pairs + 1);
      recordRatio(name, rounds, (times) => [times.subject, times.baseline], limit);
    },

    /** A git repository on `main` with `files` committed, and guardlint and ESLint linked in. Returns its root. */
    createProject(files = {}) {
      const root = fs.mkdtempSync(path.join(scratch, "app-"));
      const all = { ".gitignore": "node_modules\n", "package.json": '{ "type": "module" }\n', ...files };
      for (const [file, text] of Object.entries(all)) {
        fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
        fs.writeFileSync(path.join(root, file), text);
      }
      fs.mkdirSync(path.join(root, "node_modules"));
      fs.symlinkSync(PACKAGE_ROOT, path.join(root, "node_modules/guardlint"));
      for (const name of ["eslint", "typescript", "typescript-eslint", "@typescript-eslint"])
        fs.symlinkSync(path.join(PACKAGE_ROOT, "node_modules", name), path.join(root, "node_modules", name));
      const git = (...args) => command("git", args, { cwd: root, env: { GIT_CONFIG_GLOBAL: os.devNull } })();
      git("init", "-q", "-b", "main");
      git("add", "-A");
      git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Start");
      return root;
    },

    dispose: () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }),
  };
}

// Copies docs/example to a temporary repository, breaks each rule there, and shows what guardlint says.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PACKAGE_ROOT = path.resolve(import.meta.dirname, "..");
const BIN = path.join(PACKAGE_ROOT, "dist/cli/guardlint.cjs");

/** For each rule, an edit that breaks it: the file, a text in it, and what replaces that text. */
const MISTAKES = {
  "no-banned-terms": ["app/index.tsx", "예약 순서를", "대기열을"],
  // eslint-disable-next-line guardlint/no-hex-color -- the mistake to show
  "no-hex-color": ["app/index.tsx", "colors.brand", '"#ff6f0f"'],
  "no-manual-deep-link": [
    "app/orders.tsx",
    'import { Text } from "react-native";',
    'import { Linking, Text } from "react-native";\nconst goHome = () => Linking.openURL("dongne://home");',
  ],
  "protect-invariant-comments": ["src/points/earn.ts", /.*INVARIANT.*\r?\n/, ""],
  "no-migration-edits": ["drizzle/0000_orders.sql", '"price" integer', '"price" bigint'],
  "no-vacuous-assertion": ["src/points/earn.test.ts", "getEarnedPoints(199)", "1"],
  "require-wrapper": ["src/workers/award-points.ts", "runWorker(awardPoints)", "awardPoints"],
  "no-rejected-import": ["src/run-worker.ts", /^/, 'import Database from "better-sqlite3";\n'],
};

const app = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "guardlint-demo-")));
// Neither the person's git settings nor a git hook that started this may reach the temporary repository.
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GIT|GUARDLINT|HARNESS)_/.test(name));
const env = { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: os.devNull, GUARDLINT_NO_WORKER: "1" };

function run(program, args, expectedStatus, input = "") {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: app, env, input, encoding: "utf8" });
  if (status === expectedStatus) return `${stdout}${stderr}`.trimEnd();
  throw new Error(`${args.join(" ")} exited ${status}, not ${expectedStatus}:\n${stdout}${stderr}`);
}

const git = (...args) =>
  run("git", ["-c", "user.name=Demo", "-c", "user.email=demo@example.com", ...args], 0);
const guardlint = (args, expectedStatus, input) =>
  run(process.execPath, [BIN, ...args], expectedStatus, input);
const show = (title, text) => console.log(`\n${title}\n\n${text.replace(/^/gm, "    ")}`);

function askHook(title, tool_name, tool_input, expectedStatus) {
  const payload = { session_id: "demo", hook_event_name: "PreToolUse", cwd: app, tool_name, tool_input };
  const said = guardlint(["hook"], expectedStatus, JSON.stringify(payload));
  show(title, `${said}\nexit ${expectedStatus}`.trimStart());
}

try {
  fs.cpSync(path.join(PACKAGE_ROOT, "docs/example"), app, { recursive: true });
  fs.writeFileSync(path.join(app, ".gitignore"), "node_modules\n");
  fs.mkdirSync(path.join(app, "node_modules"));
  fs.symlinkSync(PACKAGE_ROOT, path.join(app, "node_modules/guardlint"), "junction");
  fs.symlinkSync(
    path.join(PACKAGE_ROOT, "node_modules/eslint"),
    path.join(app, "node_modules/eslint"),
    "junction",
  );
  git("init", "--quiet", "--initial-branch", "main");
  const decision = [
    "Postgres, not SQLite",
    "--type",
    "decision",
    "--reason",
    "Workers write at the same time",
  ];
  guardlint(["memory", "add", ...decision, "--ban", "better-sqlite3"], 0);
  git("add", "--all");
  git("commit", "--quiet", "--message", "Start");
  git("checkout", "--quiet", "-b", "feature");
  show("The example app is clean: guardlint file .", `${guardlint(["file", "."], 0)}exit 0`);

  const edit = { file_path: path.join(app, "app/index.tsx"), old_string: "colors.brand" };
  askHook("An agent is about to write a hex colour:", "Edit", { ...edit, new_string: '"#ff6f0f"' }, 2);
  askHook("It uses a token instead:", "Edit", { ...edit, new_string: "colors.text" }, 0);
  askHook("It is about to skip the git hooks:", "Bash", { command: "git push --no-verify" }, 2);

  for (const [file, text, replacement] of Object.values(MISTAKES)) {
    const target = path.join(app, file);
    fs.writeFileSync(target, fs.readFileSync(target, "utf8").replace(text, replacement));
  }
  git("commit", "--quiet", "--all", "--message", "Break every rule");
  const findings = guardlint(["check"], 1);
  show("A commit breaks every rule. Before the push: guardlint check", `${findings}\nexit 1`);
  const silent = Object.keys(MISTAKES).filter((rule) => !findings.includes(`guardlint/${rule}`));
  if (silent.length > 0) throw new Error(`These rules did not fire: ${silent.join(", ")}`);
} finally {
  fs.rmSync(app, { recursive: true, force: true });
}

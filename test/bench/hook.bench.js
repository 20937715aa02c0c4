import fs from "node:fs";
import path from "node:path";
import { IS_NODE_24 } from "./harness.js";

const LIMIT = IS_NODE_24 ? 1.5 : 1.8;
const EVENT_COUNT = 100_000;
const COMMAND = "git status --short && npm test 2>&1 | tail -20";
const PRD = `| ID | Title | Scope | Verify |
|---|---|---|---|
| T1 | Add the cart | \`src/cart/**\`, \`docs/cart.md\` | \`npm test\` |
`;
const CONFIG = { protect: ["infra/**", "**/*.pem"], guards: { "destructive-git": "warn" } };

/** The calls that need no lint, started as `init` has Claude Code start them, and `stats`. */
export default async function (bench) {
  const sources = Array.from({ length: 3000 }, (_, index) => [
    `src/part-${index % 60}/file-${index}.ts`,
    "export {};\n",
  ]);
  const plain = bench.createProject(Object.fromEntries(sources));
  const busy = bench.createProject({
    ...Object.fromEntries(sources),
    "guardlint.config.json": JSON.stringify(CONFIG),
    "docs/prd/APP-1.md": PRD,
  });
  bench.guardlint(["ledger", "new", "docs/prd/APP-1.md"], { cwd: busy })();
  bench.guardlint(["ledger", "work", "T1"], { cwd: busy })();

  const starts = new Map([plain, busy].map((root) => [root, install(bench, root)]));
  const hook = (cwd, tool_name, tool_input) => {
    const payload = { session_id: "bench", cwd, hook_event_name: "PreToolUse", tool_name, tool_input };
    return bench.node(starts.get(cwd), { cwd, input: JSON.stringify(payload) });
  };
  for (const [setting, root] of [
    ["", plain],
    [", with settings and an active task", busy],
  ]) {
    const calls = {
      "a shell command": hook(root, "Bash", { command: COMMAND }),
      "a write that needs no lint": hook(root, "Write", { file_path: "docs/cart.md", content: "# Cart\n" }),
    };
    for (const [name, call] of Object.entries(calls))
      await bench.compare(`hook: ${name}${setting} / node -e 0`, call, bench.bareNode, {
        limit: LIMIT,
        pairs: 41,
      });
  }

  const hugeWrite = hook(plain, "Write", {
    file_path: "src/big.ts",
    content: "const a = 1234567;\n".repeat(2_630_000),
  });
  await bench.compare("hook: a 50 MB write / node -e 0", hugeWrite, bench.bareNode, { pairs: 3 });

  writeLog(plain);
  const stats = bench.guardlint(["stats"], { cwd: plain });
  await bench.compare("stats: 100,000 events / node -e 0", stats, bench.bareNode, { pairs: 3 });
}

/** Runs `init`, and returns the arguments that Claude Code then starts Node with. */
function install(bench, root) {
  bench.guardlint(["init", "--agent", "claude"], { cwd: root })();
  const { hooks } = JSON.parse(fs.readFileSync(path.join(root, ".claude/settings.json"), "utf8"));
  const [, script, rest] = /^node -e "(.*)" (.*)$/.exec(hooks.PreToolUse[0].hooks[0].command);
  return ["-e", script, ...rest.split(" ")];
}

/** Five months in which 96 calls in 100 pass. */
function writeLog(root) {
  const lines = Array.from({ length: EVENT_COUNT }, (_, index) => {
    const block = { verdict: "blocked", guard: "lint", rule: "guardlint/no-hex-color" };
    return JSON.stringify({
      version: 1,
      time: new Date(Date.UTC(2026, 0, 1) + index * 130_000),
      client: "claude",
      event: "before-tool",
      duration_ms: 35 + (index % 400) / 10,
      ...(index % 25 === 0 ? block : { verdict: "passed" }),
      path: `src/file-${index % 3001}.ts`,
    });
  });
  fs.writeFileSync(path.join(root, ".git/guardlint/events.jsonl"), `${lines.join("\n")}\n`);
}

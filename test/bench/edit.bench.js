import { execFileSync } from "node:child_process";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { createApp, createScreen } from "./generated-app.js";
import { IS_NODE_24, TOOLS } from "./harness.js";

const FILE = "src/feature1/screen.tsx";
const SCREEN = createScreen(0, 12);

const LIMITS = IS_NODE_24 ? { clean: 2.3, blocked: 3, megabytes: 150 } : {};
const MORE_EDITS = 150;

const PLAIN = 'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n';
const TYPED = `import guardlint from "guardlint";
import tseslint from "typescript-eslint";
export default [
  ...tseslint.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  ...guardlint.configs.recommended,
];\n`;

const OXLINT_RULES = [
  "no-banned-terms",
  "no-hex-color",
  "no-manual-deep-link",
  "no-rejected-import",
  "no-vacuous-assertion",
  "protect-invariant-comments",
];
const OXLINT = {
  categories: { correctness: "off" },
  jsPlugins: ["guardlint"],
  rules: Object.fromEntries(OXLINT_RULES.map((name) => [`guardlint/${name}`, "error"])),
};

export default async function (bench) {
  const createProject = (config) =>
    bench.createProject({
      ...createApp(3000),
      [FILE]: SCREEN,
      "eslint.config.js": config,
      ".oxlintrc.json": JSON.stringify(OXLINT),
      "tsconfig.json": JSON.stringify({
        compilerOptions: { strict: true, jsx: "preserve" },
        include: ["src"],
      }),
    });
  const hook = (cwd, fields, options) => {
    const input = JSON.stringify({ session_id: "bench", hook_event_name: "PreToolUse", cwd, ...fields });
    return bench.guardlint(["hook"], { cwd, input, ...options });
  };
  const edit = (cwd, new_string, options) =>
    hook(
      cwd,
      {
        tool_name: "Edit",
        tool_input: { file_path: path.join(cwd, FILE), old_string: "padding: 8,", new_string },
      },
      options,
    );
  const startSession = async (cwd) => {
    hook(cwd, { hook_event_name: "SessionStart", source: "startup" })();
    await setTimeout(3000);
  };

  const cwd = createProject(PLAIN);
  const clean = edit(cwd, "padding: 4,");
  const eslint = bench.node(["node_modules/eslint/bin/eslint.js", FILE], { cwd });
  await bench.compare(
    "Edit to 300 lines of TSX, no worker / eslint",
    edit(cwd, "padding: 4,", { env: { GUARDLINT_NO_WORKER: "1" } }),
    eslint,
    { limit: 1.2, pairs: 3 },
  );

  await startSession(cwd);
  await bench.compare("Edit, worker warm / node -e 0", clean, bench.bareNode, {
    limit: LIMITS.clean,
    pairs: 31,
  });
  await bench.compare(
    "Edit that is blocked, worker warm / node -e 0",
    edit(cwd, 'color: "#123456",', { status: 2 }),
    bench.bareNode,
    { limit: LIMITS.blocked, pairs: 31 },
  );
  await bench.compare(
    "Edit, worker warm / oxlint with our rules",
    clean,
    bench.node([path.join(TOOLS, "oxlint/bin/oxlint"), FILE], { cwd }),
    { limit: 1, pairs: 5 },
  );

  const eslintD = (argument) => bench.node([path.join(TOOLS, "eslint_d/bin/eslint_d.js"), argument], { cwd });
  try {
    for (let round = 0; round < 12; round++) eslintD(FILE)();
    await bench.compare("Edit, worker warm / eslint_d warm", clean, eslintD(FILE), { limit: 1, pairs: 11 });
  } finally {
    eslintD("stop")();
  }

  const typed = createProject(TYPED);
  const write = (content, status) =>
    hook(
      typed,
      { tool_name: "Write", tool_input: { file_path: path.join(typed, "src/feature1/new.tsx"), content } },
      { status },
    );
  await startSession(typed);
  write(`${SCREEN}export const late = { color: "#123456" };\n`, 2)();
  await bench.compare(
    "New file under typed linting, worker warm / node -e 0",
    write(SCREEN, 0),
    bench.bareNode,
    { limit: LIMITS.clean },
  );

  const [workerBefore] = findWorkers(cwd);
  for (let count = 0; count < MORE_EDITS; count++) {
    const isBlocked = count % 25 === 0;
    edit(cwd, isBlocked ? `color: "#${100000 + count}",` : `padding: ${count + 9},`, {
      status: isBlocked ? 2 : 0,
    })();
  }
  const [worker] = findWorkers(cwd);
  const detail =
    worker.pid === workerBefore.pid ? "the same process throughout" : "it was replaced on the way";
  bench.record(`Worker's memory after ${MORE_EDITS} more edits, in MB`, Math.round(worker.kilobytes / 1024), {
    limit: LIMITS.megabytes,
    detail,
  });
}

function findWorkers(root) {
  return execFileSync("ps", ["-axww", "-o", "pid=,rss=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.endsWith(`worker.cjs ${root}`))
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, kilobytes]) => ({ pid, kilobytes }));
}

import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { createApp, createScreen } from "./generated-app.js";
import { timeInTurns } from "./harness.js";

const FILE = "src/feature1/screen.tsx";
const COMMAND = "git status --short && npm test 2>&1 | tail -20";
const CONFIG = 'import guardlint from "guardlint";\nexport default guardlint.configs.recommended;\n';
const ROUNDS = 41;

/** One rule of each kind, and three for commands: front matter, an incorrect and a correct example. */
const listKinds = (n) => [
  [`code: legacy${n}($$$)`, `legacy${n}(1);`, "modern(1);"],
  [`selector: CallExpression[callee.name="old${n}"]`, `old${n}();`, "modern();"],
  [`imports: old-package-${n}`, `import "old-package-${n}";`, 'import "zod";'],
  [`text: HACK-${n}\\b`, `HACK-${n}`, "fine"],
  [`create: legacy-${n}/**`, `legacy-${n}/a.ts`, "src/a.ts"],
  [`edit: "**/*.gen${n}.ts"`, `src/a.gen${n}.ts`, "src/a.ts"],
  [`read: private-${n}/**`, `private-${n}/a.txt`, "src/a.ts"],
  [`command: npm run slow-${n}`, `npm run slow-${n}`, "npm test"],
  [`command: git commit -m $MSG\nwhere: { MSG: ^wip${n} }`, `git commit -m wip${n}`, "git commit -m a"],
  [`command: tool-${n} --force`, `tool-${n} --force`, `tool-${n}`],
  [`changes: api-${n}/**\nwith: docs/**`, `api-${n}/a.ts`, "docs/a.md"],
  [`changes: src/**\nrun: npm run check-${n}\nbefore: commit`, "src/a.ts", "docs/a.md"],
];

export function createRules(count) {
  const fence = (mark, text) => `\`\`\`ts ${mark}\n${text}\n\`\`\`\n`;
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => {
      const kinds = listKinds(index);
      const [keys, incorrect, correct] = kinds[index % kinds.length];
      const text = `---\n${keys}\n---\n\nNot this.\n\n${fence("incorrect", incorrect)}\n${fence("correct", correct)}`;
      return [`.guardlint/rules/rule-${index}.md`, text];
    }),
  );
}

/** What rules add to a call that passes. */
export default async function (bench) {
  const hook = (cwd, fields) =>
    bench.guardlint(["hook"], {
      cwd,
      input: JSON.stringify({ session_id: "bench", hook_event_name: "PreToolUse", cwd, ...fields }),
    });
  const roots = [0, 30, 300].map((count) =>
    bench.createProject({
      ...createApp(300),
      [FILE]: createScreen(0, 12),
      "eslint.config.js": CONFIG,
      ...createRules(count),
    }),
  );
  for (const cwd of roots) {
    bench.guardlint(["rule", "test"], { cwd })();
    hook(cwd, { hook_event_name: "SessionStart", source: "startup" })();
  }
  await setTimeout(5000);

  const shell = (cwd) => hook(cwd, { tool_name: "Bash", tool_input: { command: COMMAND } });
  const edit = (cwd) =>
    hook(cwd, {
      tool_name: "Edit",
      tool_input: { file_path: path.join(cwd, FILE), old_string: "padding: 8,", new_string: "padding: 4," },
    });
  for (const [name, createCall, limit] of [
    ["a shell command", shell, 0.1],
    ["a linted edit", edit, 0.2],
  ]) {
    const [none, few, many] = roots.map(createCall);
    const [, ...rounds] = await timeInTurns({ none, few, many, start: bench.bareNode }, ROUNDS + 1);
    const added = (side) => (times) => [times[side] - times.none, times.start];
    bench.recordRatio(`30 team rules add to ${name} / node -e 0`, rounds, added("few"), limit);
    // What 30 add is within the noise, and so no measure. Ten times their target is.
    bench.recordRatio(`300 team rules add to ${name} / node -e 0`, rounds, added("many"), limit * 10);
  }
}

const TASKS = Array.from(
  { length: 8 },
  (_, index) => `| T${index} | Part ${index} | \`src/part-${index}/**\` | \`true\` |\n`,
);
const PRD = `| ID | Title | Scope | Verify |\n|---|---|---|---|\n${TASKS.join("")}`;

/** What the workflow adds to a hook call, and to a task's own commands, in a 3,000-file repository. */
export default async function (bench) {
  const sources = Object.fromEntries(
    Array.from({ length: 3000 }, (_, index) => [`src/part-${index % 60}/file-${index}.ts`, "export {};\n"]),
  );
  const off = bench.createProject(sources);
  const on = bench.createProject({
    ...sources,
    "guardlint.config.json": JSON.stringify({ tdd: { paths: ["src/**"] } }),
    "docs/prd/APP-1.md": PRD,
  });
  bench.guardlint(["ledger", "new", "APP-1"], { cwd: on })();
  bench.guardlint(["ledger", "work"], { cwd: on })();

  const write = (cwd) => {
    const tool_input = { file_path: "src/part-0/README.md", content: "# Part\n" };
    const payload = {
      session_id: "bench",
      cwd,
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      tool_input,
    };
    return bench.guardlint(["hook"], { cwd, input: JSON.stringify(payload) });
  };
  await bench.compare("hook: a write with a task and TDD on / with both off", write(on), write(off), {
    pairs: 61,
  });

  const verify = bench.guardlint(["ledger", "verify", "T0"], { cwd: on });
  await bench.compare("ledger verify of `true` / node -e 0", verify, bench.bareNode, { pairs: 9 });
}

import fs from "node:fs";
import path from "node:path";

/** The hook as clients start it: the command that `init` installs, through a shell and the launcher. */
export default async function (bench) {
  const root = bench.createProject({ "src/deep/index.ts": "export {};\n" });
  bench.guardlint(["init", "--agent", "claude"], { cwd: root })();
  const settings = JSON.parse(fs.readFileSync(path.join(root, ".claude/settings.json"), "utf8"));
  const cwd = path.join(root, "src/deep");
  const input = JSON.stringify({
    session_id: "bench",
    cwd,
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "git status" },
  });
  const installed = bench.command("sh", ["-c", settings.hooks.PreToolUse[0].hooks[0].command], {
    cwd,
    input,
  });
  await bench.compare("installed command, a shell call / node -e 0", installed, bench.bareNode, {
    limit: 1.5,
  });
  await bench.compare(
    "installed command / guardlint hook",
    installed,
    bench.guardlint(["hook"], { cwd, input }),
  );
}

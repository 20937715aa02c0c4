import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { getClients } from "../../../src/agents/clients/index.ts";
import { checkMatchers } from "../../../src/setup/doctor/client-settings.ts";
import { checkVersion } from "../../../src/setup/doctor/client-version.ts";
import { findOffSwitch } from "../../../src/setup/doctor/off-switches.ts";
import { createQuickProject, init } from "../../support/install.ts";
import { createTemporaryFolder, openProject } from "../../support/project.ts";

const [claude, codex] = getClients(["claude", "codex"]);

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["claude", "CLAUDE_CONFIG_DIR", "settings.json", { disableAllHooks: true }, ".claude/settings.json"],
  ["codex", "CODEX_HOME", "config.toml", "features.hooks = false\r\n", ".codex/config.toml"],
  [
    "gemini",
    "GEMINI_CLI_HOME",
    ".gemini/settings.json",
    { hooksConfig: { enabled: false } },
    ".gemini/settings.json",
  ],
])(
  "%s's off switch is sought where %s points, and no longer in the home folder",
  (id, variable, file, off, usual) => {
    const [client] = getClients([id]);
    const [root, home, moved] = [0, 1, 2].map(() => openProject(createTemporaryFolder()));
    vi.stubEnv("HOME", home.root);
    home.write({ [usual]: off });
    expect(findOffSwitch(root.root, "", client).place).toBe(`~/${usual}`);
    vi.stubEnv(variable, moved.root);
    expect(findOffSwitch(root.root, "", client)).toBeUndefined();
    moved.write({ [file]: off });
    expect(findOffSwitch(root.root, "", client).place).toBe(moved.path(file));
  },
);

test.each([
  ["echo codex-cli 0.99.0", "warning"],
  ["echo codex-cli 0.177.3", "ok"],
  ["echo codex-cli 1.0.0-alpha.1", "ok"],
  ["exit 127", undefined],
])("a Codex that answers with `%s` is %s", (script, status) => {
  const bin = openProject(createTemporaryFolder());
  fs.writeFileSync(bin.path("codex"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", bin.root);
  expect(checkVersion(bin.root, codex)?.status).toBe(status);
});

test("init registers the events that stand in for others, and doctor notices an outdated matcher", async () => {
  const project = createQuickProject();
  await init(project, { agents: ["claude", "cursor"] });
  const settings = JSON.parse(project.read(claude.settingsFile));
  expect(settings.hooks.PostToolUseFailure).toEqual(settings.hooks.PostToolUse);
  const { hooks } = JSON.parse(project.read(".cursor/hooks.json"));
  expect(hooks.sessionEnd).toEqual(hooks.stop);
  expect("Delete").toMatch(new RegExp(hooks.postToolUse[0].matcher));

  expect(checkMatchers(settings, claude)).toBeUndefined();
  settings.hooks.PreToolUse[0].matcher = "Edit|Write|Bash";
  expect(checkMatchers(settings, claude).status).toBe("warning");
});

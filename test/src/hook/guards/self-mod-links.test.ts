import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { createGuardedProject } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked self-mod"];
const ofShell = async (command, project) => summarize(await judgeShell(command, project.root));
const ofWrite = async (file, project) => summarize(await judgeWrite(project, file));

describe("another way to the same file", () => {
  const { main: project } = createGuardedProject({
    "shared/hooks.yml": "",
    "shared/agent/settings.json": "{}",
  });
  const link = (target, name) => fs.symlinkSync(target, project.path(name));
  link("eslint.config.js", "to-config.js");
  link("lefthook-local.yml", "dangling.yml");
  link(".git/hooks", "to-hooks");
  link("shared/hooks.yml", ".lefthook.yml");
  link("shared/agent", ".gemini");
  fs.linkSync(project.path("lefthook.yml"), project.path("hard.yml"));

  test.each([
    "to-config.js",
    "dangling.yml",
    "to-hooks/new",
    "shared/hooks.yml",
    "shared/agent/settings.json",
    "hard.yml",
  ])("counts: %s", async (file) => {
    expect(await ofWrite(file, project)).toEqual(BLOCKED);
  });

  test.each(["echo > to-hooks/../config", "rm -r shared", "rm .gemini"])("counts: %s", async (command) => {
    expect(await ofShell(command, project)).toEqual(BLOCKED);
  });

  test("a link to it may be removed", async () => {
    expect(await ofShell("rm to-config.js hard.yml; rm -r to-hooks", project)).toEqual([]);
  });

  test("letter case counts only where the disk ignores it", async () => {
    const { main: blind } = createGuardedProject();
    if (!blind.exists(".GIT")) {
      expect(await ofWrite("Lefthook-Local.YML", blind)).toEqual([]);
      // This is how such a disk is told.
      fs.symlinkSync(".git", blind.path(".GIT"));
    }
    expect(await ofWrite("Lefthook-Local.YML", blind)).toEqual(BLOCKED);
    expect(await ofWrite(".Claude/Settings.local.json", blind)).toEqual(BLOCKED);
  });
});

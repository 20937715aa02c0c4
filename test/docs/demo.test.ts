import { expect, it } from "vitest";
import plugin from "../../configs/plugin.ts";
import { openProject, PACKAGE_ROOT } from "../support/project.ts";

it("the demo shows every rule firing and a hook call blocked", () => {
  const { status, stdout, stderr } = openProject(PACKAGE_ROOT).run(process.execPath, ["docs/demo.js"]);
  expect(status, stderr).toBe(0);
  expect(stdout).toContain("Blocked by guardlint (lint)");
  for (const name of Object.keys(plugin.rules)) expect(stdout).toContain(`guardlint/${name}`);
});

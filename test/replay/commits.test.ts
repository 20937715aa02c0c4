import { expect, it } from "vitest";
import { createProject, openProject, PACKAGE_ROOT } from "../support/project.ts";

it("replays commits as each client, and counts a blocked edit once", () => {
  const card = (color) => `export const card = { color: "${color}" };\nexport const gap = 4;\n`;
  const project = createProject({ "src/old.ts": card("#101010"), "src/unused.ts": "export {};\n" });
  project.commit({ "src/old.ts": null, "src/it's moved.ts": card("#101010"), "src/unused.ts": null });
  const patched = project.commit({ "src/patched.ts": card("#202020"), "logo.png": Buffer.from([0, 1]) });
  const edited = project.commit({ "src/patched.ts": card("#303030") });

  const { status, stdout, stderr } = openProject(PACKAGE_ROOT).run(process.execPath, [
    "test/replay/commits.js",
    project.root,
  ]);

  expect(status, stderr).toBe(0);
  expect(stdout.match(/^\w+ \w+ \w+: .*?`#\w+`/gm)).toEqual([
    `${patched.slice(0, 7)} codex apply_patch: Blocked by guardlint (lint): src/patched.ts:1:31: \`#202020\``,
    `${edited.slice(0, 7)} gemini replace: Blocked by guardlint (lint): src/patched.ts:1:31: \`#303030\``,
  ]);
  expect(stdout).toMatch(/commits\W+3\b.*blocked calls\W+2\b.*error events\W+0\b/s);
  expect(project.git("status", "--porcelain")).toBe("");
});

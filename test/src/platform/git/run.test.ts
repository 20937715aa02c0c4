import path from "node:path";
import { expect, it } from "vitest";
import { git } from "../../../../src/platform/git/run.ts";
import { createTemporaryFolder } from "../../../support/project.ts";

const folder = createTemporaryFolder();

it("tells a missing git from a missing folder", () => {
  expect(() => git(folder, ["status"], { env: { PATH: folder } })).toThrow("it is not on the PATH");
  expect(() => git(path.join(folder, "gone"), ["status"])).toThrow("ENOENT");
});

it("names the command that failed, past git's own options", () => {
  expect(() => git(folder, ["--literal-pathspecs", "-c", "a.b=c", "ls-files"])).toThrow(
    /^git ls-files failed: \S/,
  );
});

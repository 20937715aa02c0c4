import { expect, it } from "vitest";
import { findRepository, getCurrentBranch, readHeadCommit } from "../../../../src/platform/git/repository.ts";
import { getBase } from "../../../../src/analysis/history/base-cache.ts";
import { createProject } from "../../../support/project.ts";

it.for(["files", "reftable"])("reads HEAD where refs are kept in %s", (format, { skip }) => {
  const project = createProject({}, { git: false });
  const flags = format === "files" ? [] : [`--ref-format=${format}`];
  skip(project.run("git", ["init", "-b", "main", ...flags]).status !== 0, "needs git 2.45");
  const repository = findRepository(project.root);
  const read = () => [getCurrentBranch(repository), readHeadCommit(repository), getBase(repository).commit];
  expect(read()).toEqual(["main", undefined, undefined]);

  const first = project.commit();
  project.git("switch", "-qc", "feat/결제");
  const second = project.commit();
  project.git("pack-refs", "--all");
  expect(read()).toEqual(["feat/결제", second, first]);
  project.git("switch", "-q", "--detach");
  project.git("branch", "-f", "main", second);
  expect(read()).toEqual([undefined, second, second]);
});

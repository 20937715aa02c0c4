import { expect, it } from "vitest";
import { checkPushed } from "../../../support/check.ts";
import { addRemote } from "../../../support/history.ts";
import { createProject } from "../../../support/project.ts";

const RED = 'export const alert = { color: "#ff0000" };\n';
const NONE = "0".repeat(40);

/** `main` is pushed with a legacy finding. The branches `bad` and `good` are not, and `main` is checked out. */
function createPushable() {
  const project = createProject({ "legacy.ts": RED });
  addRemote(project);
  const main = project.git("rev-parse", "HEAD");
  const branch = (name, files) => (project.git("switch", "-qc", name, "main"), project.commit(files));
  const [bad, good] = [branch("bad", { "a.ts": RED }), branch("good", { "b.ts": "" })];
  project.git("switch", "-q", "main");
  return { project, main, bad, good };
}

const { project, main, bad, good } = createPushable();
project.git("tag", "-am", "Release", "v1", bad);
project.write({ "dirty.ts": RED });
const [tag, blob] = ["v1", "HEAD:legacy.ts"].map((name) => project.git("rev-parse", name));
const FOUND = ["a.ts:1 no-hex-color"];

it.each([
  ["a clean new branch", [`refs/heads/good ${good} refs/heads/good ${NONE}`], []],
  ["a branch that is not checked out", [`refs/heads/bad ${bad} refs/heads/bad ${NONE}`], FOUND],
  [
    "several refs",
    [
      `refs/heads/good ${good} refs/heads/good ${NONE}\r`,
      `bad ${bad} refs/heads/b ${NONE}`,
      `bad ${bad} refs/heads/main ${main}`,
      "",
    ],
    FOUND,
  ],
  ["a deletion", [`(delete) ${NONE} refs/heads/bad ${bad}`], []],
  ["an annotated tag", [`refs/tags/v1 ${tag} refs/tags/v1 ${NONE}`], FOUND],
  ["a tag of a blob", [`refs/tags/key ${blob} refs/tags/key ${NONE}`], []],
  ["a ref that holds a blob", [`${blob} ${blob} refs/meta/x ${NONE}`], []],
  ["a revision with spaces", [`HEAD@{1 day ago} ${bad} refs/heads/x ${NONE}`], FOUND],
  ["a forced push over an unknown commit", [`refs/heads/bad ${bad} refs/heads/bad ${"1".repeat(40)}`], FOUND],
  ["nothing", [], []],
])("judges %s", async (_, lines, expected) => {
  expect((await checkPushed(project, ...lines)).found).toEqual(expected);
});

it("refuses input that is not git's", async () => {
  await expect(checkPushed(project, "origin main")).rejects.toThrow("Line 1");
  await expect(checkPushed(project, `a ${"1".repeat(40)} refs/heads/a ${NONE}`)).rejects.toThrow(
    "is no commit",
  );
});

it("holds the default branch against the remote, under either name", async () => {
  const pushable = createPushable();
  pushable.project.git("merge", "-q", "bad");
  for (const [local, remote] of [
    ["refs/heads/main", "main"],
    ["HEAD", "backup"],
    ["refs/heads/bad", "main"],
  ]) {
    const line = `${local} ${pushable.bad} refs/heads/${remote} ${NONE}`;
    expect((await checkPushed(pushable.project, line)).found).toEqual(FOUND);
  }
});

it("lets a tag of a commit that the remote has go through", async () => {
  const pushable = createPushable();
  pushable.project.git("push", "-q", "origin", "bad");
  expect((await checkPushed(pushable.project, `v1 ${pushable.bad} refs/tags/v1 ${NONE}`)).found).toEqual([]);
});

it("passes a first push, and then goes by what the remote has", async () => {
  const local = createProject({ "legacy.ts": RED });
  const first = local.git("rev-parse", "HEAD");
  expect(await checkPushed(local, `HEAD ${first} refs/heads/main ${NONE}`)).toMatchObject({
    found: [],
    notes: [expect.stringContaining("was not checked")],
  });
  const second = local.commit({ "a.ts": RED });
  expect((await checkPushed(local, `HEAD ${second} refs/heads/main ${first}`)).found).toEqual(FOUND);
});

it("goes by what any remote has where no default branch is known", async () => {
  const local = createProject({ "legacy.ts": RED });
  addRemote(local);
  local.git("branch", "-m", "alpha");
  local.git("push", "-q", "origin", "alpha");
  local.git("update-ref", "-d", "refs/remotes/origin/main");
  local.git("branch", "--unset-upstream");
  local.git("switch", "-qc", "topic");
  const first = local.commit({ "a.ts": RED });
  expect((await checkPushed(local, `HEAD ${first} refs/heads/topic ${NONE}`)).found).toEqual(FOUND);

  // Once the remote has a part of the branch, that part is old.
  local.git("push", "-q", "origin", "topic");
  const second = local.commit({ "b.ts": RED });
  const { found } = await checkPushed(local, `HEAD ${second} refs/heads/topic ${first}`);
  expect(found).toEqual(["b.ts:1 no-hex-color"]);

  // So is what a merge brings from `alpha`.
  local.git("switch", "-q", "alpha");
  local.commit({ "theirs.ts": RED });
  local.git("push", "-q", "origin", "alpha");
  local.git("switch", "-q", "topic");
  local.git("merge", "-q", "alpha");
  const third = local.commit({ "a.ts": "" });
  expect((await checkPushed(local, `HEAD ${third} refs/heads/topic ${first}`)).found).toEqual(found);
});

it("does not call a push without commits checked", async () => {
  expect((await checkPushed(project, `(delete) ${NONE} refs/heads/bad ${bad}`)).isComplete).toBe(false);
});

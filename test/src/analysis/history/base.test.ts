import { describe, expect, it } from "vitest";
import { findRepository } from "../../../../src/platform/git/repository.ts";
import { getBase } from "../../../../src/analysis/history/base-cache.ts";
import { getHistoryFingerprint } from "../../../../src/analysis/history/fingerprint.ts";
import { addRemote, countGitProcesses } from "../../../support/history.ts";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";

const baseOf = (project, base = undefined, subject = { kind: "working-tree" }) =>
  getBase(findRepository(project.root), { subject, base });

/** `feature` and `main` have each gone one commit past `fork`. */
function createFork(files = { ours: {}, theirs: {} }) {
  const project = createProject();
  const fork = project.git("rev-parse", "HEAD");
  const main = project.commit(files.theirs, "theirs");
  project.git("switch", "-qc", "feature", fork);
  return { project, fork, main, feature: project.commit(files.ours, "ours") };
}

const CONFLICT = { ours: { "a.txt": "ours" }, theirs: { "a.txt": "theirs" } };

describe("the base", () => {
  it("is the merge-base on a branch and when detached", () => {
    const { project, fork } = createFork();
    expect(baseOf(project)).toMatchObject({ commit: fork, source: "merge-base", label: "main" });
    project.git("switch", "-q", "--detach");
    expect(baseOf(project).commit).toBe(fork);
  });

  it("is exactly what was named", () => {
    const { project, main } = createFork();
    project.git("tag", "-am", "v1", "v1", main);
    for (const name of ["main", "v1", main.slice(0, 8)]) {
      expect(baseOf(project, name)).toMatchObject({ commit: main, source: "named" });
    }
  });

  it.each(["nope", "--all", "main..HEAD", "^main", "HEAD:package.json", "HEAD~9", ""])(
    "refuses %j",
    (name) => {
      expect(() => baseOf(createProject(), name)).toThrow(`The base "${name}"`);
    },
  );

  it("is the newer of the merge-bases with the remote and the local default branch", () => {
    const project = createProject();
    const pushed = project.git("rev-parse", "HEAD");
    addRemote(project);
    const unpushed = project.commit();
    project.git("switch", "-qc", "feature");
    project.commit();
    expect(baseOf(project)).toMatchObject({ commit: unpushed, label: "main" });
    project.git("push", "-q", "origin", "main");
    project.git("branch", "-f", "main", pushed);
    expect(baseOf(project)).toMatchObject({ commit: unpushed, label: "origin/main" });
  });

  it("is HEAD on the default branch, until that has a remote branch", () => {
    const project = createProject();
    const first = project.commit();
    expect(baseOf(project)).toMatchObject({ commit: first, source: "head" });
    addRemote(project);
    project.commit();
    expect(baseOf(project)).toMatchObject({ commit: first, label: "origin/main" });
  });

  it("follows master, and then the defaultBranch setting", () => {
    const { project, fork, feature } = createFork();
    project.git("branch", "-m", "main", "master");
    expect(baseOf(project).commit).toBe(fork);
    project.git("branch", "-m", "master", "release/trunk");
    expect(baseOf(project)).toMatchObject({ commit: feature, source: "head" });
    project.write({ "guardlint.config.json": { defaultBranch: "release/trunk" } });
    expect(baseOf(project).commit).toBe(fork);
    project.git("branch", "-f", "release/trunk", feature);
    expect(baseOf(project)).toMatchObject({ commit: feature, source: "merge-base" });
  });

  it("is absent before the first commit", () => {
    const project = createProject({}, { git: false });
    project.git("init", "-q", "-b", "main");
    expect(baseOf(project).commit).toBeUndefined();
    const first = project.commit();
    expect(baseOf(project).commit).toBe(first);
  });

  it.each(["merge", "rebase"])("holds the default branch during a %s with it", (command) => {
    const { project, fork, main } = createFork(CONFLICT);
    expect(baseOf(project).commit).toBe(fork);
    expect(project.run("git", [command, "main"]).status).toBe(1);
    expect(baseOf(project)).toMatchObject({ commit: main, otherSides: [] });
    project.git(command, "--abort");
    expect(baseOf(project).commit).toBe(fork);
  });

  it.each(["merge", "rebase"])("names another branch as the other side of a %s", (command) => {
    const { project, fork, main: other } = createFork(CONFLICT);
    project.git("branch", "other", other);
    project.git("branch", "-f", "main", fork);
    project.run("git", [command, "other"]);
    expect(baseOf(project)).toMatchObject({ commit: fork, otherSides: [other] });
  });

  it("takes a rebase of the default branch's own commits for no other side", () => {
    const project = createProject();
    const pushed = project.git("rev-parse", "HEAD");
    addRemote(project);
    project.commit({ a: "1" });
    project.commit({ a: "2" });
    project.run("git", ["rebase", "--exec", "false", "HEAD~1"]);
    expect(baseOf(project)).toMatchObject({ commit: pushed, otherSides: [] });
  });

  it("is that of the judged commit, whatever is checked out", () => {
    const { project, fork, feature } = createFork();
    project.git("switch", "-q", "main");
    expect(baseOf(project, undefined, { kind: "commit", commit: feature }).commit).toBe(fork);
  });

  it("knows a shallow clone that lacks it", () => {
    const { project, feature } = createFork();
    const clone = openProject(createTemporaryFolder());
    clone.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${project.root}`, ".");
    clone.git("remote", "set-head", "origin", "main");
    expect(baseOf(clone)).toMatchObject({ commit: feature, source: "shallow" });
    clone.git("fetch", "-q", "--unshallow");
    expect(baseOf(clone).source).toBe("merge-base");
  });
});

describe("a long-lived process", () => {
  it("starts no git while nothing changes, also for a bad base", async () => {
    const { project } = createFork();
    const ask = () => {
      baseOf(project);
      expect(() => baseOf(project, "nope")).toThrow();
    };
    expect(await countGitProcesses(ask)).toBeGreaterThan(0);
    project.write({ "a.ts": "" });
    project.git("add", "-A");
    expect(await countGitProcesses(ask)).toBe(0);
  });

  it("sees packed refs, a moved tag and a linked worktree's commits", () => {
    const { project, fork, main } = createFork();
    project.git("tag", "v1", fork);
    project.git("pack-refs", "--all");
    expect(baseOf(project, "v1").commit).toBe(fork);
    project.git("tag", "-f", "v1", main);
    expect(baseOf(project, "v1").commit).toBe(main);

    const linked = openProject(createTemporaryFolder());
    project.git("worktree", "add", "-q", "-b", "feat/x", linked.root, fork);
    expect(baseOf(linked).commit).toBe(fork);
    linked.git("merge", "-q", "main");
    expect(baseOf(linked).commit).toBe(main);
  });

  it("has a fingerprint that follows the base and approvals, and not the branch's commits", () => {
    const { project } = createFork();
    const fingerprint = () => getHistoryFingerprint(findRepository(project.root));
    const first = fingerprint();
    project.commit({ "a.ts": "" });
    expect(fingerprint()).toBe(first);
    project.write({ ".guardlint/approvals/a.json": "{}" });
    const approved = fingerprint();
    project.git("rebase", "-q", "main");
    expect(new Set([first, approved, fingerprint()]).size).toBe(3);
  });
});

import fs from "node:fs";
import { expect, it } from "vitest";
import { createTreeView } from "../../../src/project/tree-view.ts";
import { createIndexTree, getCommitTree } from "../../../src/platform/git/tree.ts";
import { countGitProcesses } from "../../support/history.ts";
import { createProject, createTemporaryFolder, openProject } from "../../support/project.ts";

function open(project, tree = getCommitTree(project.root, project.git("rev-parse", "HEAD"))) {
  const view = createTreeView(project.root, tree);
  return {
    read: (file) => view.read(project.path(file))?.toString(),
    list: (folder) => view.list(project.path(folder)).sort(),
    stamp: (file) => view.stamp(project.path(file)),
  };
}

it("shows a commit and the index, whatever the disk holds", () => {
  const project = createProject({ "src/한글 a.ts": "committed", "src/deep/b.ts": "b" });
  project.write({ "src/한글 a.ts": "staged", "src/new.ts": "" });
  project.git("add", "-A");
  project.write({ "src/한글 a.ts": "on disk", "src/untracked.ts": "", "src/deep": null });
  const [commit, index] = [open(project), open(project, createIndexTree(project.root))];

  expect(commit.read("src/한글 a.ts".normalize("NFD"))).toBe("committed");
  expect(index.read("src/한글 a.ts")).toBe("staged");
  expect(commit.list("src")).toEqual(["deep", "한글 a.ts"]);
  expect(index.list("src")).toEqual(["deep", "new.ts", "한글 a.ts"]);
  expect(commit.stamp("src/untracked.ts")).toBeUndefined();
  expect(commit.stamp("src")).not.toBe(index.stamp("src"));
  expect(commit.stamp("src/deep")).toBe(index.stamp("src/deep"));
  expect(commit.read("src")).toBeUndefined();
});

it("follows links inside the commit, and from node_modules back into it", () => {
  const project = createProject({ "shared/terms.md": "committed", "packages/ui/index.ts": "committed" });
  fs.symlinkSync("shared", project.path("rules"));
  fs.symlinkSync("loop", project.path("loop"));
  project.commit();
  project.link("ui", project.path("packages/ui"));
  project.write({ "shared/terms.md": "on disk", "packages/ui/index.ts": "on disk" });
  const view = open(project);
  expect(["rules/terms.md", "node_modules/ui/index.ts", "loop"].map(view.read)).toEqual([
    "committed",
    "committed",
    undefined,
  ]);
});

it("takes ignored files from the disk, but not their untracked neighbours", () => {
  const project = createProject({ ".gitignore": "node_modules\n*.gen.ts\n" });
  project.write({
    "new/tokens.gen.ts": "generated",
    "new/other.ts": "untracked",
    "node_modules/a/index.js": "a",
  });
  const view = open(project);
  expect(["new/tokens.gen.ts", "new/other.ts", "node_modules/a/index.js"].map(view.read)).toEqual([
    "generated",
    undefined,
    "a",
  ]);
});

it("reads a SHA-256 repository", () => {
  const project = openProject(createTemporaryFolder());
  project.git("init", "-q", "--object-format=sha256");
  project.commit({ "a.ts": "a", "b.ts": "b" });
  project.write({ "b.ts": null });
  expect(["a.ts", "b.ts"].map(open(project).read)).toEqual(["a", "b"]);
});

it("reads any number of files with two processes", async () => {
  const names = Array.from({ length: 50 }, (_, index) => `src/${index}.ts`);
  const project = createProject(Object.fromEntries(names.map((name) => [name, name])));
  project.write({ src: null });
  const view = open(project);
  expect(await countGitProcesses(() => expect(names.map(view.read)).toEqual(names))).toBe(2);
});

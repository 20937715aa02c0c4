import { expect, test } from "vitest";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const { main, worktree } = createGuardedProject();
const verdictOf = async (command, project = worktree) => summarize(await judgeShell(command, project.root));
const BLOCKED = ["blocked worktree-integration"];

test.each(
  lines(String.raw`
    git merge
    git merge main topic
    git merge origin/topic
    git merge "$BRANCH"
    git fetch origin topic && git merge FETCH_HEAD
    git merge --squash topic
    git merge -m --abort topic
    cd src && git merge topic
    git pull --no-rebase origin topic
    git push origin main
    git push origin HEAD:heads/main
    git push origin feat/x:refs/heads/main
    git push origin "$(git branch --show-current)":main
    git push origin "$SHA":main
    git push . HEAD:main
    git push --all origin
    git push origin 'refs/heads/*:refs/heads/*'
    git fetch . feat/x:main
    git update-ref refs/heads/main HEAD
    git branch -f main
    git -C ../app merge feat/x
    cd ../app && git merge --ff-only feat/x
  `),
)("blocks %s", async (command) => {
  expect(await verdictOf(command)).toEqual(BLOCKED);
});

test.each(
  lines(String.raw`
    git merge --abort
    git merge --quit
    git merge --ff-only origin/main
    git fetch upstream && git merge --no-edit upstream/main
    git merge main~0
    git merge origin/feat/x
    git fetch origin main && git merge FETCH_HEAD
    git pull --no-rebase origin main
    git merge --continue
    git merge --help
    git merge-tree main HEAD
    git mergetool
    git rebase main
    git fetch origin && git rebase origin/main
    git pull
    git pull --rebase origin main
    git push
    git push origin HEAD
    git push main
    git push origin main:backup
    git push origin HEAD:release/main
    git push --tags
    git push --dry-run origin HEAD:main
    git fetch origin main:main
    git branch -f main origin/main
    git branch --contains main
    git -C ../app merge topic
    cd "$ELSEWHERE" && git merge topic
  `),
)("passes %s", async (command) => {
  expect(await verdictOf(command)).toEqual([]);
});

test.each(["git -C ../app-x merge topic", "cd ../app-x; git push origin HEAD:main"])(
  "follows %s from the main checkout",
  async (command) => {
    expect(await verdictOf(command, main)).toEqual(BLOCKED);
  },
);

test("the main checkout merges and pushes freely", async () => {
  expect(await verdictOf("git merge feat/x && git push origin main", main)).toEqual([]);
});

test("a plain push counts when git would send it to the default branch", async () => {
  const { worktree: tracking } = createGuardedProject();
  tracking.git("branch", "--set-upstream-to", "main");
  expect(await verdictOf("git push", tracking)).toEqual([]);
  tracking.git("config", "push.default", "upstream");
  expect(await verdictOf("git push", tracking)).toEqual(BLOCKED);
  expect(await verdictOf("git push origin HEAD:feat/x", tracking)).toEqual([]);
});

test("a merge is judged by the branch that its operand stands for", async () => {
  const { main: project, worktree: own } = createGuardedProject();
  project.git("branch", "old/main");
  const merged = project.commit();
  own.git("branch", "--set-upstream-to", "main");
  for (const command of ["git merge", "git merge @{u}", `git merge ${merged}`])
    expect(await verdictOf(command, own), command).toEqual([]);
  for (const command of ["git merge old/main", `git merge ${own.commit({ "x.ts": "" })}`])
    expect(await verdictOf(command, own), command).toEqual(BLOCKED);
});

test.each(["app.git", ".bare", ".git"])("worktrees of the bare repository %s work freely", async (name) => {
  const top = openProject(createTemporaryFolder());
  top.git("clone", "-q", "--bare", main.root, name);
  top.write({ "notes.md": "x", ...(name === ".bare" && { ".git": "gitdir: ./.bare\n" }) });
  for (const branch of ["main", "topic"])
    top.git("-C", name, "worktree", "add", "-q", top.path(branch), branch);
  for (const [folder, command] of [
    ["main", "git merge topic && git push origin main"],
    ["topic", "git -C ../main merge topic; git push origin HEAD:main"],
    [name, "git worktree remove --force ../topic"],
    [".", "rm notes.md"],
  ])
    expect(await verdictOf(command, { root: top.path(folder) }), command).toEqual([]);
});

test("finds a default branch that is not called main", async () => {
  const renamed = createGuardedProject();
  renamed.main.git("branch", "-m", "main", "master");
  expect(await verdictOf("git push origin HEAD:master", renamed.worktree)).toEqual(BLOCKED);
});

import { expect, test } from "vitest";
import { createDirtyProject, createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const { main, worktree } = createDirtyProject();
const verdictOf = async (command, project = main) => summarize(await judgeShell(command, project.root));

test.each(
  lines(String.raw`
    git reset --h
    git reset --soft --hard origin/main
    git fetch && git -C src reset -q --hard "$TARGET"
    git clean --f
    git clean -xdf .
    git clean -xdf dist/..
    git clean -xdf ':!dist'
    git clean -xdf -e dist
    git clean -fn --no-dry-run
    git -c clean.requireForce=false clean -d
    git checkout .
    git checkout ./
    git checkout HEAD -- .
    git checkout topic .
    git checkout -- *
    git checkout -- '*'
    git checkout -- "$(git rev-parse --show-toplevel)"
    git checkout -f
    git restore .
    git restore :/
    git restore -SW .
    git restore --source HEAD --staged --worktree -- .
    cd src && git restore ..
    git restore ./*
    git restore './*'
    git switch -f topic
    git switch --discard-changes topic
    git read-tree --reset -u HEAD
    git checkout-index -af
    git stash clear
    git worktree remove --force ../app-x
    git push -f
    git push -uf origin topic
    git push origin topic --force
    git push origin +topic
    git push origin +HEAD:refs/heads/main
    git push --force-with-lease --force origin topic
    git push --mirror
    git push --force-with-lease
    git push --force-with-lease origin HEAD
    git push --force-with-lease=main:abc origin topic:heads/main
    git push --force-with-lease --all
    git push origin --delete main
    git push origin :main
  `),
)("blocks %s", async (command) => {
  expect(await verdictOf(command)).toContain("blocked destructive-git");
});

test.each(
  lines(String.raw`
    git reset
    git reset --keep HEAD~1
    git reset --hard --soft
    git reset -- --hard
    git clean -n
    git clean -fd --dry-run
    git clean -fi
    git clean -xdf build
    git clean -xdf dist src
    git clean -xdf dist "$MORE"
    git clean -xdf dist node_modules
    cd src && git clean -Xdf -- tmp/
    git clean -e -f
    git checkout topic
    git checkout -b fix/force
    git checkout -- src/app.ts
    git checkout -f -- src
    git checkout src
    git checkout -p .
    git checkout --theirs .
    git restore --staged .
    cd src && git restore .
    cd "$APP" && git checkout -- .
    git restore src/app.ts README.md
    git switch -c topic2
    git stash
    git stash drop
    git stash push -m clear
    git branch -D topic
    git push --forc
    git push -fn origin main
    git push --force --dry-run
    git push --force --no-force
    git push --force-with-lease origin topic
    git push --force-with-lease --force-if-includes origin HEAD:topic
    git switch topic && git push --force-with-lease
    git checkout -b fix && git push --force-with-lease -u origin HEAD
    git push --force-with-lease origin "$BRANCH"
    git push origin --delete topic
    git push origin main --follow-tags
    git fetch -f origin +main:refs/remotes/origin/main
    git add -f . && git tag -f v1
    git reset --hard --help
    git clean -f -h
  `),
)("passes %s", async (command) => {
  expect(await verdictOf(command)).toEqual([]);
});

test("a lease passes on the worktree's own branch", async () => {
  expect(await verdictOf("git push --force-with-lease", worktree)).toEqual([]);
});

test("the default branch is the configured one", async () => {
  const { main: project } = createGuardedProject({ "guardlint.config.json": { defaultBranch: "topic" } });
  expect(await verdictOf("git push --force-with-lease origin topic", project)).toEqual([
    "blocked destructive-git",
  ]);
  expect(await verdictOf("git push --force-with-lease origin main", project)).toEqual([]);
});

test("every command that a message recommends passes", async () => {
  const blocked = ["git reset --hard", "git clean -f", "git stash clear", "git push -f"];
  const rulings = await Promise.all(blocked.map((command) => judgeShell(command, worktree.root)));
  const recommended = rulings.flatMap(([{ message }]) => [...message.matchAll(/(?<=.)`(git [^`]+)`/g)]);
  expect(recommended.length).toBeGreaterThanOrEqual(blocked.length);
  for (const [, command] of recommended) {
    expect(await verdictOf(command.replace(/<\w+>/, "x"), worktree), command).toEqual([]);
  }
});

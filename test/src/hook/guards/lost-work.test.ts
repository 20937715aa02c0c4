import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { explainCommand } from "../../../../src/hook/explain.ts";
import { requireRepository } from "../../../../src/platform/git/repository.ts";
import { chooseCopy, listCopies } from "../../../../src/workflow/copies/find.ts";
import { restoreCopy } from "../../../../src/workflow/copies/restore.ts";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";
import { lines } from "./guarded-project.ts";
import { judgeShell, summarize } from "./judge.ts";

const BLOCKED = ["blocked destructive-git"];
const sh = (project, script) => {
  const { status, stderr } = project.run("bash", ["-c", script]);
  expect(status, `${script}\n${stderr}`).toBe(0);
};
const verdictOf = async (project, command) => summarize(await judgeShell(command, project.root));
const copiesOf = ({ root }) => listCopies(requireRepository(root)).copies;
const filesOf = (copy) => copy.parts.flatMap(({ entries }) => entries.map(({ file }) => file)).sort();

function restore({ root }, id, paths) {
  const repository = requireRepository(root);
  return restoreCopy(chooseCopy(listCopies(repository).copies, repository, id), repository, paths);
}

/** Passes the command through the hook, and then runs it. */
async function run(project, command) {
  expect(await judgeShell(command, project.root)).toEqual([]);
  sh(project, command);
}

const template = createProject({
  ".gitignore": "node_modules\n.env\ndist\n.wt\n",
  ".gitattributes": "* text=auto\n",
  "README.md": "one\n",
  "src/a.ts": "a\n",
  "src/b.ts": "b\n",
  "src/clean.ts": "clean\n",
  "src/한글 파일.ts": "k\n",
});

/** A fresh copy of the template, after `script`. */
function create(script = ":") {
  const project = openProject(`${createTemporaryFolder()}/app`);
  fs.cpSync(template.root, project.root, { recursive: true });
  sh(project, script);
  return project;
}

const DIRTY = String.raw`
  printf 'a2\r\n' > src/a.ts; echo staged > src/b.ts; git add src/b.ts; echo unstaged > src/b.ts
  echo k2 > 'src/한글 파일.ts'; mkdir src/new; echo run > src/new/run.sh; chmod 750 src/new/run.sh
  ln -s ../a.ts src/new/link; echo q > 'src/new/"[새]".ts'; echo two > README.md`;

/** Every file with its mode and bytes, and the index. */
const snapshot = (project) =>
  project.run("bash", [
    "-c",
    `git ls-files -s; find . -name .git -prune -o -name node_modules -prune -o -type l -exec sh -c 'echo "$0"; readlink "$0"' {} \\; -o -type f -exec cksum {} \\; | sort; ls -l src/new/run.sh | cut -c1-10`,
  ]).stdout;

describe("a narrow discard passes, and restore brings all of it back", () => {
  test.each(
    lines(String.raw`
      git checkout src/
      git checkout HEAD -- src
      git restore -SW 'src/*.ts'
      git restore --staged src/b.ts
      git restore -- src ':!src/a.ts'
      cd src && git restore .
      git -C src checkout -- 한글*
      git checkout $(git diff --name-only -- src/a.ts)
      git diff --name-only -z | xargs -0 git restore
      git diff --name-only -z | git restore --pathspec-from-file=- --pathspec-file-nul
      cd "$(echo src | cat -v)" && git checkout -- .
      git show HEAD:src/a.ts > src/a.ts
      git rm -qf src/b.ts
      git clean -fdq src
      cd src && git clean -fdq
      git clean -fdq "$(echo src | cat -v)"
      rm -rf src
      rm src/new/link src/new/run.sh
      rm -rf "$(echo src/new | cat -v)"
      rm src/"$(echo a | cat -v)".ts
      cd "$(echo src | cat -v)" && rm a.ts
      find src -name '*.ts' -delete
      find src/new -type f -mtime -1 -delete
      find src/new -type f -mtime -1 -exec rm {} +
      git archive HEAD src | tar x
      git archive HEAD:src | tar -xf - -C src
      git diff README.md | patch -Rsp1
      shopt -s globstar; rm src/**/*.sh src/**/a.ts
      shopt -s globstar; git checkout -- **/README.md
      rm -r "$(echo src | cat -v)/new/"
      : > src/a.ts
      cp src/clean.ts src/a.ts
      mkdir -p dist/x && cp README.md dist/x/a.ts && cp -r dist/x/. src && rm -r dist
      ln -sf clean.ts src/a.ts
      mv src/a.ts gone.ts && rm gone.ts
      mv src/new old && rm -r old
      git stash -uq && git stash drop -q
      git stash push -q -- src && git stash drop -q 'stash@{0}'
      git switch -qc tmp && git add -A && git commit -qm x && git switch -q main && git branch -qD tmp
    `),
  )("%s", async (command) => {
    const project = create(DIRTY);
    const before = snapshot(project);
    await run(project, command);
    expect(snapshot(project)).not.toBe(before);
    restore(project);
    expect(snapshot(project)).toBe(before);
  });

  test("a move over a file keeps that file, and restoring keeps what was moved", async () => {
    const project = create(DIRTY);
    await run(project, "mv src/new/run.sh src/a.ts");
    const { keptAs } = restore(project);
    expect(project.read("src/a.ts")).toBe("a2\r\n");
    restore(project, keptAs);
    expect(project.read("src/a.ts")).toBe("run\n");
  });

  test.each([
    [
      "before the first commit",
      "rm -rf .git; git init -q; git add src; echo x > src/a.ts",
      "git rm -rqf src",
    ],
    ["that status hides", "git update-index --assume-unchanged src/a.ts; echo x > src/a.ts", "rm src/a.ts"],
    [
      "in a conflict",
      "git switch -qc t; echo t > src/a.ts; git commit -qam t; git switch -q main; echo m > src/a.ts; git commit -qam m; git merge t; echo x > src/a.ts",
      "git merge --abort",
    ],
    [
      "where another commit has the file",
      "git branch t; git rm -q src/a.ts; git commit -qm m; echo x > src/a.ts",
      "git reset -q --hard t",
    ],
    [
      "among many files",
      "echo x > src/a.ts; for i in $(seq 150); do echo $i > src/$i.ts; done",
      "rm src/*.ts",
    ],
  ])("work %s", async (_, setup, command) => {
    const project = create(setup);
    await run(project, command);
    restore(project);
    expect(project.read("src/a.ts")).toBe("x\n");
  });

  test("a large file, which is stored once", async () => {
    const project = create("head -c 5000000 /dev/urandom > big.bin; echo x > x.txt");
    const before = fs.readFileSync(project.path("big.bin"));
    await verdictOf(project, "rm big.bin x.txt");
    await run(project, "rm big.bin");
    expect(fs.readdirSync(project.path(".git/guardlint/copies/contents"))).toHaveLength(2);
    restore(project);
    expect(fs.readFileSync(project.path("big.bin")).equals(before)).toBe(true);
  });
});

describe("history", () => {
  const COLLECT = "git reflog expire --expire=now --all && git gc -q --prune=now";
  const BRANCH = "git switch -qc fix/x; echo x > x.ts; git add .; git commit -qm x; git switch -q main";

  test.each(["git stash drop -q 1", "git stash drop -q; git stash drop -q"])("%s", async (command) => {
    const project = create("echo 1 > new.ts; git stash -uqm 첫째; echo 2 > src/a.ts; git stash -q");
    const list = () => project.git("stash", "list", "--format=%H %gs").split("\n").sort();
    const before = list();
    await run(project, command);
    sh(project, "git gc -q --prune=now");
    restore(project);
    expect(list()).toEqual(before);
    sh(project, "git fsck --no-dangling");
  });

  test.each([
    "git branch -D fix/x",
    "git branch -df $(git branch --list 'fix/*')",
    "git update-ref -d refs/heads/fix/x",
  ])("%s", async (command) => {
    const project = create(BRANCH);
    await run(project, command);
    sh(project, COLLECT);
    expect(restore(project).branches).toEqual(["fix/x"]);
    expect(project.git("show", "fix/x:x.ts")).toBe("x");
  });

  test("commits that a reset leaves behind", async () => {
    const project = create("git commit -q --allow-empty -m left");
    await run(project, "git reset -q --hard HEAD~1");
    sh(project, COLLECT);
    expect(project.git("log", "-1", "--format=%s", restore(project).branches[0])).toBe("left");
  });

  test("a branch whose name is taken comes back under another", async () => {
    const project = create(BRANCH);
    await run(project, "git branch -D fix/x && git branch fix");
    const [branch] = restore(project).branches;
    expect(project.git("show", `${branch}:x.ts`)).toBe("x");
    expect(restore(project).branches).toEqual([]);
  });

  test("a popped stash that is then discarded", async () => {
    const project = create("echo x > src/a.ts; git stash -q");
    expect(await verdictOf(project, "git stash pop && git reset --hard")).toEqual(BLOCKED);
    await run(project, "git stash pop -q && git checkout src");
    expect(restore(project).stashes).toHaveLength(1);
  });

  test("no push carries a copy", async () => {
    const project = create(`${BRANCH}; echo secret > s.txt; git init -q --bare ../remote`);
    const oids = [project.git("hash-object", "s.txt"), project.git("rev-parse", "fix/x")];
    await run(project, "rm s.txt; git branch -D fix/x");
    sh(project, "git push -q --mirror ../remote");
    for (const oid of oids)
      expect(project.run("git", ["-C", "../remote", "cat-file", "-e", oid]).status).toBe(1);
  });
});

describe("other worktrees and repositories", () => {
  const WORKTREE = "git worktree add -qb topic .wt/topic";

  test("a forced removal is blocked only over unsaved work", async () => {
    const project = create(WORKTREE);
    const remove = "git worktree remove --force .wt/topic";
    expect(await verdictOf(project, remove)).toEqual([]);
    expect(await verdictOf(project, `echo work > .wt/topic/notes.md && ${remove}`)).toEqual(BLOCKED);
    project.write({ ".wt/topic/notes.md": "work" });
    for (const command of [remove, "git worktree remove -f topic"])
      expect(await verdictOf(project, command)).toEqual(BLOCKED);
    expect(await verdictOf(project, `git -C .wt/topic stash -u && ${remove}`)).toEqual([]);
  });

  test("a copy outlasts its worktree, and then comes to the current one", async () => {
    const project = create(`${WORKTREE}; echo work > .wt/topic/notes.md`);
    await run(openProject(project.path(".wt/topic")), "rm notes.md");
    expect(() => restore(project)).toThrow("no copy of this worktree");
    sh(project, "git worktree remove .wt/topic");
    restore(project);
    expect(project.read("notes.md")).toBe("work\n");
  });

  test.each([
    "rm -rf .wt",
    'rm -rf .wt/"$(echo topic | cat -v)"',
    "git -C .wt/topic stash -uq && git stash drop -q",
  ])("%s, from the main checkout", async (command) => {
    const project = create(`${WORKTREE}; echo work > .wt/topic/notes.md`);
    await run(project, command);
    restore(project);
    expect(project.read(".wt/topic/notes.md")).toBe("work\n");
  });

  test("commits that only a removed worktree's HEAD holds", async () => {
    const project = create(
      "git worktree add -q --detach .wt/d; git -C .wt/d commit -q --allow-empty -m lone",
    );
    await run(project, "git worktree remove .wt/d");
    expect(project.git("log", "-1", "--format=%s", restore(project).branches[0])).toBe("lone");
  });

  const NESTED =
    "git init -q lib/x; cd lib/x; echo 1 > f; echo 1 > g; git add .; git commit -qm own; echo 2 > f";

  test("a nested repository comes back with its history", async () => {
    const project = create(NESTED);
    await run(project, "rm -rf lib");
    restore(project);
    expect(project.git("-C", "lib/x", "log", "--format=%s")).toBe("own");
    expect(project.git("-C", "lib/x", "status", "--short")).toBe("M f");
  });

  test("a nested repository that is still there keeps its newer history", async () => {
    const project = create(`echo x > x.ts; ${NESTED}`);
    await run(project, 'rm "$(echo x.ts | cat -v)"; git -C lib/x commit -qam newer');
    expect(restore(project)).toMatchObject({
      files: [project.path("x.ts")],
      occupied: [project.path("lib/x")],
    });
    expect(project.git("-C", "lib/x", "log", "-1", "--format=%s")).toBe("newer");
  });

  test.each([".", "lib/x"])("a discard in a nested repository is restored from %s", async (folder) => {
    const project = create(NESTED);
    await run(project, "git -C lib/x checkout -- f");
    restore({ root: project.path(folder) });
    expect(project.read("lib/x/f")).toBe("2\n");
  });

  test("a repository beside the project holds a copy of its own", async () => {
    const [project, other] = [create(), create(DIRTY)];
    await run(project, `rm ${other.path("README.md")}`);
    expect([project, other].map((each) => copiesOf(each).map(filesOf))).toEqual([
      [["README.md"]],
      [["README.md"]],
    ]);
  });

  test("the project's own history cannot be kept anywhere", async () => {
    const project = create(`echo '{"guards":{"self-mod":"off"}}' > guardlint.config.json`);
    expect(await verdictOf(project, "rm -rf .git")).toEqual(BLOCKED);
  });
});

describe("a sweep of the whole tree", () => {
  const projects = {
    clean: create("mkdir dist; echo x > dist/out.js"),
    untracked: create("echo x > new.ts"),
    staged: create("echo x > src/a.ts; git add ."),
    unstaged: create("echo x > src/a.ts"),
    deleted: create("rm src/a.ts"),
    secret: create("echo x > src/.env"),
  };

  test.each([
    ["git reset --hard HEAD", "staged unstaged"],
    ["git checkout -f", "staged unstaged"],
    ["git checkout .", "unstaged"],
    ["git restore -SW :/", "staged unstaged"],
    ["git clean -fd", "untracked"],
    ["git clean -fd -e new.ts", ""],
    ["git clean -fdx", "untracked secret"],
    ["git clean -fdX", "secret"],
    ["git clean -fdx src", "secret"],
    ["git clean -fdx src/.env", ""],
    ["git stash clear", ""],
    ["git stash && git stash clear", "staged unstaged"],
    ["git add -A && git reset --hard", "untracked staged unstaged"],
    ["git reset && git checkout .", "staged unstaged"],
    ["git stash && git reset --hard && git stash pop", ""],
    ["git stash && git stash pop && git reset --hard", "staged unstaged"],
    ["git stash && git clean -fd", "untracked"],
    ["git stash -u && git clean -fd", ""],
    ["git add . && git commit -m x && git reset --hard", ""],
    ["git commit -m x && git reset --hard", "unstaged"],
    ["npm test > test.log; git reset --hard", "staged unstaged"],
    ['cd "$(mktemp -d)" && git init -q && git commit --allow-empty -m t && git reset --hard', ""],
    ["git clone . scratch && cd scratch && git reset --hard && git filter-repo --force", ""],
    ['cd "$T" && git init && git clean -fd', ""],
    ["git filter-repo --analyze --force", ""],
  ])("%s is blocked on: %s", async (command, expected) => {
    const blocked = [];
    for (const [state, project] of Object.entries(projects))
      if ((await verdictOf(project, command)).includes(BLOCKED[0])) blocked.push(state);
    expect(blocked.join(" ")).toBe(expected);
  });

  test.each([
    "git filter-repo --path src --invert-paths --force",
    "git-filter-repo -f",
    'git -C "$REPO" reset --hard',
    "git --work-tree=.. reset --hard",
    "echo x > src/a.ts && git reset --hard",
  ])("%s is blocked on a clean tree too", async (command) => {
    expect(await verdictOf(projects.clean, command)).toEqual(BLOCKED);
  });

  test("a project's clean script may delete its own output, but no secrets", async () => {
    const project = create("echo gen >> .git/info/exclude; touch gen");
    project.commit({ "package.json": { scripts: { clean: "git clean -fdxe node_modules" } } });
    expect(await verdictOf(project, "git clean -fdx")).toEqual(BLOCKED);
    expect(await verdictOf(project, "npm run clean")).toEqual([]);
    project.write({ ".env": "x" });
    expect(await verdictOf(project, "npm run clean")).toEqual(BLOCKED);
  });

  test("where the guard only warns, a copy is kept", async () => {
    const project = create(
      `echo '{"guards":{"destructive-git":"warn"}}' > guardlint.config.json; echo x > src/a.ts`,
    );
    expect(await verdictOf(project, "git reset --hard")).toEqual(["warned destructive-git"]);
    expect(copiesOf(project).map(filesOf)).toEqual([["src/a.ts"]]);
  });
});

describe("the store", () => {
  afterEach(() => vi.useRealTimers());

  test("gets no copy where nothing is lost, or nothing runs", async () => {
    const project = create(`${DIRTY}; echo x > src/.env; mkdir dist; echo x > dist/x; git branch merged`);
    const commands = lines(String.raw`
      rm -rf dist src/.env src/clean.ts absent
      git checkout -- src/clean.ts src/new
      git branch -D merged
      git clone . scratch && git -C scratch reset --hard HEAD~1
      mv src/a.ts src/c.ts
      cp -r src/new/. .
      rm -rf **/dist "$OUT/cache" && rimraf --glob '**/*.tsbuildinfo'
      tar czf src.tgz src && mkdir old && tar xf src.tgz -C old
      unzip -n src.zip && unzip -o src.zip -d dist
      rm -rf "$(mktemp -d)" /var/tmp/build-$$
      find . -name '*.orig' -delete
      git clean -fdX src/.env
    `);
    for (const command of commands)
      expect([await verdictOf(project, command), copiesOf(project)], command).toEqual([[], []]);
    expect(await verdictOf(project, "rm -rf src && git commit --no-verify")).toEqual(["blocked hook-bypass"]);
    expect((await explainCommand("git checkout src", project.root, { env: {} })).verdict).toBe("passed");
    expect(project.exists(".git/guardlint/copies")).toBe(false);
  });

  test("leaves out ignored files, and holds a repeated call once", async () => {
    const project = create("echo x > src/.env; echo x > src/a.ts");
    for (const command of ["rm -r src", "rm -rf src"]) await verdictOf(project, command);
    expect(copiesOf(project).map(filesOf)).toEqual([["src/a.ts"]]);
  });

  test("holds what a program's own patterns may match", async () => {
    const project = create(DIRTY);
    await verdictOf(project, "npx rimraf --glob 'src/**/*.sh'");
    expect(copiesOf(project).map(filesOf)).toEqual([["src/new/run.sh"]]);
  });

  test("keeps a copy for 14 days", async () => {
    const project = create("echo x > x.ts");
    await run(project, "rm x.ts");
    const day = 24 * 60 * 60 * 1000;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 13.9 * day });
    expect(copiesOf(project)).toHaveLength(1);
    vi.setSystemTime(Date.now() + 0.2 * day);
    expect(copiesOf(project)).toEqual([]);
    expect(fs.readdirSync(project.path(".git/guardlint/copies"), { recursive: true })).toEqual(["contents"]);
  });

  test.each([
    ["cannot be written", "echo x > x.bin; mkdir .git/guardlint; touch .git/guardlint/copies", "copies"],
    ["would be too large", "dd if=/dev/null of=x.bin bs=1 seek=3000000000", "2 GB"],
    ["cannot be listed", "echo x > x.bin; echo broken > .git/index", "git status"],
  ])("blocks when the copy %s", async (_, setup, reason) => {
    expect(await judgeShell("rm x.bin", create(setup).root)).toMatchObject([
      { outcome: "blocked", guard: "destructive-git", message: expect.stringContaining(reason) },
    ]);
  });

  test("a folder that is closed to this user is no reason to block", async () => {
    const project = create("mkdir -p volume/data; touch volume/data/x; chmod 000 volume");
    const rulings = await judgeShell("sudo rm -rf volume volume/data/$X", project.root);
    sh(project, "chmod 700 volume");
    expect(rulings.filter(({ guard }) => guard === "destructive-git")).toEqual([]);
  });

  test("restoring keeps whatever is in the way, and writes through no link", async () => {
    const project = create(DIRTY);
    await run(project, "rm -r src");
    sh(
      project,
      "mkdir -p src/a.ts elsewhere; echo in > src/a.ts/.env; ln -s ../elsewhere src/new; echo newer > src/b.ts; git add src/b.ts",
    );
    const { keptAs } = restore(project);
    expect([project.read("src/a.ts"), project.git("show", ":src/b.ts")]).toEqual(["a2\r\n", "staged"]);
    expect(fs.readdirSync(project.path("elsewhere"))).toEqual([]);
    restore(project, keptAs);
    expect([project.read("src/a.ts/.env"), project.git("show", ":src/b.ts")]).toEqual(["in\n", "newer"]);
    expect(fs.readlinkSync(project.path("src/new"))).toBe("../elsewhere");
  });
});

test("the hook and `guardlint restore`, as installed", () => {
  const project = create("echo x > src/a.ts; echo y > src/새.ts");
  const guardlint = (...args) => project.guardlint(["restore", ...args], { cwd: "src" });
  expect(guardlint()).toMatchObject({ status: 2, stderr: expect.stringContaining("no copy") });
  expect(project.hookShell("rm src/*.ts")).toEqual({ status: 0, stdout: "", stderr: "" });
  sh(project, "rm src/*.ts; echo newer > src/a.ts");
  project.write({ ".git/guardlint/copies/damaged.json": "{" });

  const { stdout, stderr } = guardlint("--list");
  expect(stdout).toMatch(/^\w{8} {2}\d{4}-\d\d-\d\d \d\d:\d\d {2}a\.ts, 새\.ts {2}rm src\/\*\.ts\n$/);
  expect(stderr).toContain("damaged.json");
  expect(guardlint(stdout.slice(0, 8), "새.ts").status).toBe(0);
  expect([project.read("src/a.ts"), project.read("src/새.ts")]).toEqual(["newer\n", "y\n"]);
  expect(guardlint().stdout).toMatch(/\n {2}a\.ts\n[^]*This overwrote newer work/);
  expect(project.read("src/a.ts")).toBe("x\n");
  expect(guardlint("nope")).toMatchObject({ status: 2, stderr: expect.stringContaining('"nope"') });
});

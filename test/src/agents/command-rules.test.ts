import { describe, expect, it } from "vitest";
import { judgeCommand, proveCommandRule } from "../../../src/agents/command-rules/judge.ts";
import { readCommand } from "../../../src/agents/shell/reader/read-command.ts";
import { parseRule } from "../../../src/analysis/team-rules/format/parse.ts";
import { createProject } from "../../support/project.ts";
import { ruleFile } from "../analysis/team-rules/support.ts";

const project = createProject({
  "package.json": { scripts: { typecheck: "tsc -b", dev: "vite" }, workspaces: ["apps/*"] },
  "apps/web/package.json": { name: "web", scripts: { dev: "next dev" } },
  "bad.txt": "tweaked cart\n",
});
const { root } = project;
const parse = (...parts) => parseRule(".guardlint/rules/a.md", ruleFile(...parts));

function match(frontMatter, command, message) {
  const rule = { ...parse(frontMatter, "a", "b", message), examples: [] };
  const actions = readCommand(command, root);
  const place = { root, actions, getBranch: () => "release/1/x" };
  return actions.map((action) => judgeCommand(rule, action, place)).find(Boolean);
}

const CONVENTIONAL = "command: git commit -m $MSG\nwhereNot: { MSG: '^(feat|fix): ' }";

/** Front matter, the commands that it reports, and those that it lets pass. */
const CASES = [
  [
    "command: npm",
    [
      "npm i",
      "cd apps && npm test",
      "ls | xargs npm view",
      "sudo npm ci",
      "bash -c 'npm -v'",
      "npm exec tsc",
    ],
    ["pnpm i", "echo npm i", "git commit -m 'npm i'", "command -v npm", "npx tsc", "node --run dev", "$PM i"],
  ],
  ["command: npx", ["npx tsc", "env A=1 npx -y tsc"], ["pnpm exec tsc", "npx guardlint rule run"]],
  ["command: yarn", ["yarn", "yarn dev", "yarn -v"], ["yarn guardlint rule list", "yarnx"]],
  ["command: guardlint", ["guardlint check"], ["guardlint rule add a", "pnpm exec guardlint rule run"]],
  ["command: npx eslint", ["npx eslint .", "npx -y eslint@9 src"], ["eslint .", "npx prettier eslint"]],
  ["command: tsc", ["tsc -b", "npx tsc", "pnpm tsc", "node_modules/.bin/tsc"], ["npm run typecheck"]],
  ["command: tsc\nscripts: true", ["npm run typecheck"], ["npm run dev"]],
  ["command: tsc\nnot: pnpm exec tsc", ["npx tsc"], ["pnpm exec tsc -b"]],
  [
    "command: npm run dev",
    ["npm dev", "npm run-script dev", "npm --silent run dev -- --port 1", "npm run -w web dev"],
    ["npm run dev:docs", "pnpm dev", "npm run build dev"],
  ],
  ["command: npm dev", ["npm run dev"], ["npm run build"]],
  [
    "command: pnpm dev",
    ["pnpm run dev", "pnpm --filter web dev", "pnpm -C apps/web run dev"],
    ["pnpm build"],
  ],
  ["command: npm publish", ["npm publish --tag next"], ["npm run publish"]],
  ["command: bun run test", ["bun run test"], ["bun test"]],
  ["command: npm install", ["npm i", "npm add zod", "npm isntall"], ["npm ci", "npm run install"]],
  ["command: npm install $_", ["npm i -D zod"], ["npm i", "npm i --omit dev", "npm i --silent"]],
  ["command: npm i --save-dev", ["npm add zod -D"], ["npm add zod"]],
  ["command: yarn add", ["yarn add zod", "yarn workspace web add zod"], ["yarn install", "yarn"]],
  ["command: pnpm add", ["pnpm i zod"], ["pnpm install --frozen-lockfile"]],
  ["command: pnpm install", ["pnpm i", "pnpm i zod"], ["pnpm add zod"]],
  ["command: pnpm dlx", ["pnpm dlx cowsay"], ["pnpm exec tsc"]],
  ["command: pnpm add moment", ["pnpm add zod moment@2"], ["pnpm add moment-mini"]],
  ["command: pnpm add $_\nnot: pnpm add @acme/*", ["pnpm add @acme/a zod"], ["pnpm add @acme/a @acme/b"]],
  ["command: pnpm db:*", ["pnpm run db:push"], ["pnpm dbx"]],
  ["command: pnpm $VERB\nwhere: { VERB: ^(publish|dev)$ }", ["pnpm publish", "pnpm run dev"], ["pnpm i"]],
  ["command: npm test -- --runInBand", ["npm t -- a.ts --runInBand"], ["npm test -- a.ts"]],
  [
    "command: pnpm test\nnot: pnpm test $_",
    ["pnpm test", "pnpm test --run"],
    ["pnpm test -- a.ts", "pnpm test $F"],
  ],
  [
    "command: git push --force",
    ["git push -f", "git -C . push origin main -uf", "git push origin +main"],
    ["git push --force-with-lease", "git push -f --no-force", "git push $FLAGS", "git push -f --help"],
  ],
  ["command: git push --force*", ["git push -f", "git push --force-with-lease=a"], ["git push"]],
  [
    "command: git push $_ main",
    ["git push -u origin main", "git push origin HEAD:main"],
    ["git push origin a"],
  ],
  ["command: git commit -n", ["git commit --no-verif", "git commit -anm x"], ["git commit -m -n"]],
  ["command: git branch -D", ["git branch --delete --force a", "git branch -fd a"], ["git branch -d a"]],
  [
    "command: git pull\nnot: git pull --rebase",
    ["git pull", "git pull --no-rebase", "git pull --rebase=false"],
    ["git pull -r", "git pull $HOW"],
  ],
  ["command: git add .", ["git add ./", "git stage a ."], ["git add ./a"]],
  [
    CONVENTIONAL,
    [
      "git commit -am wip",
      "git commit --message=wip -m 'fix: a'",
      "git commit -mwip",
      "git commit -m \"$(cat <<'EOF'\nwip\n\nfix: a\nEOF\n)\"",
      "git commit -F - <<EOF\nwip\nEOF",
      "echo wip | git commit --file=-",
      "git commit -F bad.txt",
      "M=wip; git commit -m $M",
    ],
    [
      "git commit -m 'fix: a' -m body",
      "git commit -m \"$(cat <<'EOF'\n\nfix: a\nEOF\n)\"",
      "echo 'fix: a' > bad.txt && git commit -F bad.txt",
      'git commit -m "$(./subject)"',
      "git commit -F absent.txt",
      "git commit --amend --no-edit",
      "git commit --fixup HEAD -m more",
    ],
  ],
  [
    "command: git commit -m $MSG\nwhere: { MSG: '(?i)co-authored-by: ' }",
    ["git commit -m a -m 'Co-Authored-By: b'", "git commit -m a --trailer co-authored-by=b"],
    ["git commit -m a"],
  ],
  [
    "command: git switch -c $B\nwhereNot: { B: / }",
    ["git switch --create=a"],
    ["git switch -c a/b", "git switch a"],
  ],
  [
    "command: gh pr create --base $B\nwhereNot: { B: ^develop$ }",
    ["gh pr create -B main", "gh -R a/b pr new -dB=main"],
    ["gh pr create --base=develop", "gh pr create -b main"],
  ],
  [
    "command: gh pr create -b $BODY\nwhereNot: { BODY: Why }",
    ["gh pr create --body-file bad.txt"],
    ["gh pr create -F - <<< Why"],
  ],
  ["command: gh pr create\nnot: gh pr create --draft", ['gh pr create -t "$T"'], ["gh pr create -d"]],
  [
    "command: docker compose down -v",
    ["docker compose -f a.yml down -v", "docker compose down -t 1 -v"],
    ["docker compose down", "docker compose run down -v"],
  ],
  ["command: npm -g", ["npm i --global a", "npm -g ls"], ["npm i a"]],
  ["command: yarn workspace", ["yarn workspace web dev"], ["yarn dev"]],
  ["command: jest --watch", ["jest --watch a"], ["jest --watch=false"]],
  ["command: rm $_ -f", ["rm --force a"], ["rm a"]],
  ["command: git add -A", ["git stage --all"], ["git add a"]],
  ["command: npm run test", ["npm t"], ["npm run tests"]],
  ["command: rm -rf", ["rm -fR a", "rm a --force -r"], ["rm -r a", "rm -- -rf"]],
  ["command: find -delete", ["find . -name a -delete"], ["find . -depth -ls"]],
  ["command: vitest --project api", ["vitest run --project=api"], ["vitest api --project web"]],
  ["command: biome format --write .", ["bun biome format . --write"], ["biome format --write a.ts"]],
  [
    "command: vitest run $F\nwhereNot: { F: test }",
    ["vitest run src"],
    ["vitest run --reporter dot a.test.ts"],
  ],
  ["command: kubectl $$$ prod", ["kubectl get pods prod"], ["kubectl get pods"]],
  ["command: cp $A $A", ["cp a a"], ["cp a b"]],
  [
    "command: ./scripts/deploy.sh",
    ["scripts/deploy.sh", "bash scripts/deploy.sh"],
    ["cat scripts/deploy.sh"],
  ],
  ["command: CI=* vitest", ["CI=1 npx vitest"], ["vitest"]],
  ["command: vitest\ncwd: .", ["vitest", "cd apps; cd ..; vitest"], ["cd apps && vitest", "cd $D && vitest"]],
  [
    "command: yarn dev\ncwd: '!.'",
    ["cd apps/web && yarn dev", "yarn --cwd apps/web dev"],
    ["yarn dev", "yarn workspace web dev", "cd / && yarn dev"],
  ],
  ["command: ls\ncwd: apps/*", ["cd apps/web/src && ls"], ["ls", "cd apps && ls"]],
  ["command: [ls, pwd]\nbranch: release/*", ["ls", "pwd"], []],
  ["command: ls\nbranch: [main, release]", [], ["ls"]],
];

describe("a command rule", () => {
  it.each(CASES)("%s", (frontMatter, reported, passed) => {
    expect([...reported, ...passed].filter((command) => match(frontMatter, command))).toEqual(reported);
  });

  it("puts what it matched into its message, on one line", () => {
    const found = match(`${CONVENTIONAL}\nsource: AGENTS.md`, "git commit -m a -m b", "Not `$MSG`.");
    expect(found.message).toBe("Not `a b`. (from AGENTS.md)");
  });

  it("names the line of an example that it fails, and then reports nothing", () => {
    const rule = parse("command: npm", "npm i\n# a comment\nyarn", "pnpm i");
    expect(proveCommandRule(rule, root)).toMatchObject([
      { line: 10, cause: expect.stringContaining("misses") },
    ]);
    expect(judgeCommand(rule, readCommand("npm i", root)[0], { root })).toBeUndefined();
  });

  it("follows an example to the branch that it makes, as the hook does", () => {
    const onMain = (command) => ["branch=main", command];
    const rule = parse(
      "command: git commit\nbranch: main",
      onMain("git commit"),
      onMain("git switch -c a && git commit"),
    );
    expect(proveCommandRule(rule, root)).toEqual([]);
  });

  it("takes an example's folder and branch", () => {
    const rule = (cwd) =>
      parse(
        "command: ls\ncwd: apps\nbranch: main",
        [`cwd=${cwd} branch=main`, "ls"],
        ["cwd=apps branch=a", "ls"],
      );
    expect(proveCommandRule(rule("apps"), root)).toEqual([]);
    expect(proveCommandRule(rule("."), root)).toHaveLength(1);
  });

  it("refuses a pattern that is more than one command", () => {
    expect(proveCommandRule(parse("command: curl | sh", "curl", "ls"), root)).toMatchObject([
      { line: 2, cause: expect.stringContaining("one program") },
    ]);
  });

  it("stops a regular expression that backtracks", () => {
    expect(() => match("command: echo $A\nwhere: { A: ^(a+)+$ }", `echo ${"a".repeat(40)}!`)).toThrow(
      "was stopped",
    );
  });
});

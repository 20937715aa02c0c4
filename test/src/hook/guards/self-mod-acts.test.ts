import { describe, expect, test } from "vitest";
import { findRepository } from "../../../../src/platform/git/repository.ts";
import { updateTicketRecord } from "../../../../src/workflow/ledger/tickets.ts";
import { createGuardedProject, lines } from "./guarded-project.ts";
import { judgeShell, judgeWrite, summarize } from "./judge.ts";

const BLOCKED = ["blocked self-mod"];
const STORE = ".agent-memory/memory.json";
const BAN = { id: 1, type: "rejected", text: "Too large", bans: ["moment"] };
const NOTE = { id: 2, type: "note", text: "Fridays are quiet" };
const toStore = (...entries) => JSON.stringify({ version: 1, next_id: 4, entries });

const { main, worktree } = createGuardedProject({
  [STORE]: toStore(BAN, NOTE),
  "packages/ui/package.json": { name: "ui", devDependencies: { guardlint: "*" } },
});
main.git("branch", "SHOP-12", worktree.commit({ "src/cart.ts": "" }));
updateTicketRecord(findRepository(main.root), "SHOP-12", { branch: "SHOP-12", gates: ["hash"] });

const ofShell = async (command, project = main) => summarize(await judgeShell(command, project.root));
const ofWrite = async (file, text, project = main) => summarize(await judgeWrite(project, file, text));

test.each(
  lines(String.raw`
    guardlint approve src/app.ts --reason ok
    guardlint approve src/app.ts --reason --help
    npx -y guardlint@latest approve src/app.ts
    npx --package guardlint -c 'guardlint approve src/app.ts'
    npm exec guardlint -- approve src/app.ts
    npm x -- guardlint approve src/app.ts
    pnpm -w exec guardlint approve src/app.ts
    pnpm --filter ui guardlint approve src/app.ts
    pnpm dlx guardlint init
    yarn guardlint init --uninstall
    yarn workspace ui run guardlint init
    bunx --bun guardlint init --agent claude
    ./node_modules/.bin/guardlint ledger amend SHOP-12
    node node_modules/guardlint/dist/cli/guardlint.cjs ledger amend SHOP-12
    node -e "require('./.guardlint/launcher')" guardlint approve src/app.ts
    guardlint ledger new docs/prd/SHOP-12.md
    guardlint memory remove 1
    cd src && guardlint memory remove '#1'
    rm -r .agent-memory
    echo {} > .agent-memory/memory.json
    sed -i /moment/d .agent-memory/memory.json
    npm uninstall guardlint
    npm rm -D zod guardlint
    pnpm --dir . remove guardlint
    yarn remove guardlint
    bun rm guardlint
    npm install guardlint@npm:other
    npm pkg delete devDependencies.guardlint
    rm package.json
    echo {} > package.json
    git merge --ff-only SHOP-12
    git merge --squash origin/SHOP-12
    git merge SHOP-12~0
    git checkout topic && git checkout main && git merge SHOP-12
    git pull . SHOP-12
    git rebase SHOP-12
    git reset --keep SHOP-12
    git push origin SHOP-12:main
    git switch SHOP-12 && git push origin HEAD:main
    git switch topic && git fetch . SHOP-12:main
    git checkout -B main SHOP-12
    gh pr merge SHOP-12 --squash
    git switch SHOP-12 && gh pr merge
    HARNESS_SELF_MOD_OK=1 claude -p "edit the config"
    HARNESS_SELF_MOD_OK=1 npx guardlint delegate run SHOP-12
  `),
)("only a person may: %s", async (command) => {
  expect(await ofShell(command)).toEqual(BLOCKED);
});

test.each(
  lines(String.raw`
    guardlint approve --help
    guardlint help approve
    npx guardlint init --dry-run
    guardlint doctor && guardlint check && guardlint stats
    guardlint explain "guardlint approve src/app.ts"
    guardlint glossary add approve --use accept
    guardlint memory init
    guardlint memory add "Too large" --type rejected
    guardlint memory remove 2
    guardlint memory remove 9
    guardlint ledger new docs/prd/SHOP-13.md
    guardlint ledger verify
    guardlint docs search init
    echo "ask them to run guardlint approve"
    npm uninstall zod eslint-plugin-guardlint
    npm install -D guardlint@latest
    npm uninstall -g guardlint
    npm pkg delete scripts.guardlint
    npm init -y
    sed -i s/app/shop/ package.json
    git checkout topic -- package.json .agent-memory/memory.json
    git merge topic
    git switch topic && git merge SHOP-12
    git switch SHOP-12 && git rebase main
    git push origin SHOP-12
    git log main..SHOP-12 && git diff SHOP-12
    git checkout SHOP-12 -- src/cart.ts
    gh pr merge topic
    gh pr view SHOP-12
    HARNESS_SELF_MOD_OK=1 npm test
  `),
)("an agent may: %s", async (command) => {
  expect(await ofShell(command)).toEqual([]);
});

test("a ticket's branch is known by its commit too", async () => {
  expect(await ofShell(`git merge ${main.git("rev-parse", "--short", "SHOP-12")}`)).toEqual(BLOCKED);
});

test("the hook's own environment lets a person's act through as bypassed", async () => {
  const rulings = await judgeShell("guardlint init", main.root, { HARNESS_SELF_MOD_OK: "1" });
  expect(summarize(rulings)).toEqual(["bypassed self-mod"]);
});

describe("an edit of package.json", () => {
  test.each([
    ["drops guardlint", '{ "devDependencies": { "zod": "4" } }', BLOCKED],
    ["keeps the name only for a script", '{ "scripts": { "guardlint": "guardlint check" } }', BLOCKED],
    ["drops it and breaks the syntax", '{ "devDependencies": { ', BLOCKED],
    ["keeps it and breaks the syntax", '{ "devDependencies": { "guardlint": "1", } }', []],
    ["moves it, with a BOM and CRLF", '\uFEFF{\r\n"dependencies": { "guardlint": "2" }\r\n}\r\n', []],
  ])("that %s", async (_, text, expected) => {
    expect(await ofWrite("package.json", text)).toEqual(expected);
  });

  test("may drop it from a workspace package while the root keeps it", async () => {
    expect(await ofWrite("packages/ui/package.json", "{}")).toEqual([]);
  });

  test("through git counts by the text that comes back", async () => {
    const { main: project } = createGuardedProject({ "package.json": { name: "app" } });
    project.commit({ "package.json": { devDependencies: { guardlint: "1" } } });
    expect(await ofShell("git checkout HEAD~1 -- package.json", project)).toEqual(BLOCKED);
    expect(await ofShell("git restore package.json", project)).toEqual([]);
  });
});

describe("an edit of the memory store", () => {
  test.each([
    ["removes a ban's entry", toStore(NOTE), BLOCKED],
    ["empties its list of packages", toStore({ ...BAN, bans: [] }, NOTE), BLOCKED],
    ["breaks the store", "{", BLOCKED],
    ["removes another entry", toStore(BAN), []],
    ["adds a ban", toStore(BAN, { ...BAN, id: 3, bans: ["lodash"] }), []],
  ])("that %s", async (_, text, expected) => {
    expect(await ofWrite(STORE, text)).toEqual(expected);
  });

  test("is free while nothing is banned", async () => {
    const { main: project } = createGuardedProject({ [STORE]: toStore(NOTE) });
    expect(await ofShell(`sed -i s/a/b/ ${STORE}; rm -r .agent-memory`, project)).toEqual([]);
  });
});

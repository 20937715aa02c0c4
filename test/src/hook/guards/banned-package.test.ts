import { expect, test } from "vitest";
import { bannedPackageGuard } from "../../../../src/hook/guards/banned-package.ts";
import { createHook } from "../support.ts";
import { lines } from "./guarded-project.ts";

const bans = ["formik", "moment", "@mui/*", "lodash/fp"];
const entry = { id: 1, type: "decision", text: "Forms use react-hook-form", reason: "size", bans };
const ROOT = {
  workspaces: ["apps/*"],
  dependencies: { moment: "^2.0.0" },
  scripts: { forms: "npm i formik" },
};
const FILES = {
  ".agent-memory/memory.json": { version: 1, next_id: 2, entries: [entry] },
  "package.json": ROOT,
  "apps/app/package.json": { name: "app" },
};
const hook = createHook([bannedPackageGuard], FILES);
const run = (command, at = hook) => at.send("claude", "before-tool", { tool_input: { command } });
const write = (file, manifest) =>
  hook.send("claude", "before-tool", {
    tool_name: "Write",
    tool_input: { file_path: hook.path(file), content: JSON.stringify(manifest) },
  });

test.each(
  lines(`
    npm i formik@2
    npm install --save-dev zod formik@^2.4.0
    npm isntall Formik
    npm add -w app formik
    npm i formik@$VERSION
    npm i forms@npm:formik@2
    npm i jaredpalmer/formik
    npm i git+https://github.com/jaredpalmer/formik.git#main
    npm i https://registry.npmjs.org/formik/-/formik-2.4.6.tgz
    npm i @mui/material@latest
    npm pkg set dependencies.formik=^2
    npm pkg set 'devDependencies[@mui/lab]=7'
    npm run forms
    pnpm --filter app add formik
    pnpm add -w formik
    pnpm -C apps/app i formik
    pnpm --filter app add moment
    yarn add formik
    yarn workspace app add -D formik
    bun a formik
    deno add npm:formik
    ni formik
    npx expo install formik
    pnpm expo install formik -- --save-exact
    corepack pnpm@10 add formik
    cd apps/app && rtk npx pnpm add formik
  `),
)("blocks %s", async (command) => {
  expect(await run(command)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("is banned") });
});

test.each(
  lines(`
    npm install
    npm ci
    npm i formik-like @types/formik lodash @mui-x/grid
    npm i formik@npm:react-hook-form
    npm i ./vendor/formik
    npm i moment@2.30
    npm i -g formik
    npm i --dry-run formik
    npm rm formik
    npm view formik
    pnpm why formik
    pnpm --filter formik add zod
    npx expo install --fix
    cd "$DIR" && npm i formik
    echo npm i formik
  `),
)("passes %s", async (command) => {
  expect(await run(command)).toEqual({ exitCode: 0 });
});

test("the message quotes the decision", async () => {
  expect((await run("npm i formik")).stderr).toContain(
    '(banned-package): `formik` is banned by the team\'s decision "Forms use react-hook-form" (reason: size). Use what the team chose',
  );
});

test.each([
  ["package.json", { ...ROOT, devDependencies: { formik: "2" } }, 2],
  ["package.json", { dependencies: { forms: "npm:formik@2" } }, 2],
  ["apps/app/package.json", { peerDependencies: { moment: "2" } }, 2],
  ["apps/new/package.json", { dependencies: { formik: "catalog:" } }, 2],
  ["package.json", { devDependencies: { moment: "^2.30.0", zod: "4" } }, 0],
  ["package.json", {}, 0],
  ["package.json", { keywords: ["formik"], overrides: { formik: "2" } }, 0],
  ["apps/app/package.json", { dependencies: { formik: "workspace:*" } }, 0],
])("writing %s as %j exits %i", async (file, manifest, exitCode) => {
  expect((await write(file, manifest)).exitCode).toBe(exitCode);
});

test("a dependency that a program adds is found at the end of the turn", async () => {
  const own = createHook([bannedPackageGuard], FILES);
  await run("node add.js", own);
  own.write({ "package.json": { ...ROOT, version: "2.0.0" } });
  expect((await own.send("claude", "turn-end")).exitCode).toBe(0);
  await run("node add.js", own);
  own.write({ "apps/app/package.json": { dependencies: { formik: "2" } } });
  expect(await own.send("claude", "turn-end")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("package.json has a new dependency. `formik` is banned"),
  });
});

test("a store that cannot be read is an error, and no pass in silence", async () => {
  const own = createHook([bannedPackageGuard], { ...FILES, ".agent-memory/memory.json": "{ half" });
  expect((await run("npm i formik", own)).exitCode).toBe(0);
  expect(own.getVerdicts()).toEqual(["banned-package error"]);
});

import path from "node:path";
import { describe, expect, test } from "vitest";
import { readCommand } from "../../../../src/agents/shell/reader/read-command.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";

const member = (name) => ({ name, scripts: { build: `mark ${name}` } });
const FILES = {
  "package.json": {
    name: "root",
    workspaces: ["apps/*", "packages/**", "!packages/old"],
    scripts: {
      build: "mark root",
      prelint: "mark pre",
      lint: "mark lint",
      postlint: "mark post",
      test: "mark test",
      outer: "npm run test -- a && yarn -s test b",
      ping: "mark ping; npm run pong",
      pong: "mark pong; npm run ping",
      "gen:a": "mark a",
      "gen:b": "mark b",
      prepare: "mark prepare",
      version: "mark version",
    },
  },
  "apps/web/package.json": member("@acme/web"),
  "apps/web/src/a.ts": "",
  "packages/ui/package.json": member("ui"),
  "packages/ui/node_modules/dep/package.json": member("dep"),
  "packages/group/db/package.json": member("db"),
  "packages/old/package.json": member("old"),
};
const ALL = ["@acme/web", "ui", "db"];

function createFolder(files) {
  const folder = openProject(createTemporaryFolder());
  folder.write(files);
  const find = (command) => readCommand(command, folder.root).filter(({ program }) => program === "mark");
  return { ...folder, find, getMarks: (command) => find(command).map(({ args }) => args.join(" ")) };
}
const project = createFolder(FILES);

test.each([
  ["npm run lint", ["pre", "lint", "post"]],
  ["npm run-script --silent lint x --fix -- --max 'a b'", ["pre", "lint x --max a b", "post"]],
  ["npm run lint --ignore-scripts", ["lint"]],
  ["pnpm lint --fix", ["pre", "lint --fix", "post"]],
  ["yarn run lint -- --fix", ["pre", "lint --fix", "post"]],
  ["bun lint", ["pre", "lint", "post"]],
  ["node --run lint -- x", ["lint x"]],
  ["npm t; pnpm test; yarn test; bun run test; nr test", Array(5).fill("test")],
  ["bun test; bun build; npm lint; npm run; npm run missing; npm run constructor; pnpm why lint", []],
  ["npm test -- '$(mark no); mark no'", ["test $(mark no); mark no"]],
  ["npm run outer", ["test a", "test b"]],
  ["npm run ping", ["ping", "pong"]],
  ["run-s 'gen:*' 'test -- x'", ["a", "b", "test x"]],
  ["concurrently 'npm:gen:*'", ["a", "b"]],
  ["pnpm run '/^gen:.*/'", ["a", "b"]],
  ["npm ci; npm install; yarn; pnpm i --frozen-lockfile", Array(4).fill("prepare")],
  ["npm i zod; npm ci --ignore-scripts; yarn --version; npm version", []],
  ["npm version patch", ["version"]],
  ["cd apps/web/src && npm run build", ["@acme/web"]],
  ["npm --prefix apps/web run build; npm run build --prefix=apps/web", ["@acme/web", "@acme/web"]],
  [
    "pnpm -C packages/ui build; yarn --cwd packages/ui build; bun --cwd packages/ui run build",
    ["ui", "ui", "ui"],
  ],
  ["npm run build -w ui -w apps/web", ["ui", "@acme/web"]],
  ["npm run build -w ./apps", ["@acme/web"]],
  ["npm run build -ws", ALL],
  ["npm run build --workspaces --include-workspace-root", ["root", ...ALL]],
  ["pnpm -r build", ALL],
  ["pnpm --filter '*' build", ["root", ...ALL]],
  ["pnpm --filter web... run build", ["@acme/web"]],
  ["pnpm -F '@acme/*' -F '{packages/ui}' build", ["@acme/web", "ui"]],
  ["pnpm --filter='./packages/**' --filter '!db' build", ["ui"]],
  ["pnpm build --filter ui", ["root --filter ui"]],
  ["cd apps/web; pnpm -w build; pnpm -F ui build", ["root", "ui"]],
  ["yarn workspace ui build", ["ui"]],
  ["yarn workspaces run build", ALL],
  ["yarn workspaces foreach -Apt --exclude ui run build", ["@acme/web", "db"]],
  ["bun run --filter '*' build", ALL],
  ["turbo run build --filter=ui", ["ui"]],
  ['pnpm --filter none build; pnpm --filter "$APP" build; cd "$DIR"; npm run build', []],
  [`echo '{"scripts":{"new":"mark new"}}' > package.json; npm run new`, ["new"]],
  ["npm pkg set scripts.new='mark new' && npm run new", ["new"]],
  ["npm pkg delete scripts.test && npm test", []],
  ["sed -i s/a/b/ package.json; npm test", ["test"]],
])("%s", (command, marks) => {
  expect(project.getMarks(command)).toEqual(marks);
});

test("an action names its script, and has the caller's variables and the package's folder", () => {
  expect(project.find("cd apps && A=1 npm run outer")[0]).toMatchObject({
    script: "test",
    outerScripts: ["outer"],
    env: { A: "1" },
    cwd: project.root,
  });
  expect(readCommand("npm test; ls", project.root).map(({ program, script }) => [program, script])).toEqual([
    ["npm", undefined],
    ["mark", "test"],
    ["ls", undefined],
  ]);
});

test.each([
  ["pnpm -r exec mark", ["apps/web", "packages/ui", "packages/group/db"]],
  ["npx -w ui mark", ["packages/ui"]],
  ["yarn workspace ui mark", ["packages/ui"]],
  ["pnpm mark", [""]],
])("%s starts a bin in each package", (command, folders) => {
  expect(project.find(command).map(({ cwd }) => path.relative(project.root, cwd))).toEqual(folders);
});

describe("the files as they are saved", () => {
  test.each([
    "packages:\n  - apps/* # the apps\n\n  # more\n  - 'packages/ui'\ncatalog:\n  - packages/old\n",
    '\uFEFFpackages:\r\n- "apps/*"\r\n- ./packages/ui/\r\n',
    "nodeLinker: hoisted\npackages: [apps/*, 'packages/ui']\n",
  ])("pnpm-workspace.yaml: %j", (yaml) => {
    const folder = createFolder({ ...FILES, "package.json": {}, "pnpm-workspace.yaml": yaml });
    expect(folder.getMarks("pnpm -r build")).toEqual(["@acme/web", "ui"]);
  });

  test.each([
    ['\uFEFF{\r\n"scripts": {"test": "mark test"}}\r\n', ["test"]],
    ['{"scripts": {"test": 1}, "workspaces": [1]}', []],
    ["{ half", []],
    ["null", []],
  ])("package.json: %j", (text, marks) => {
    expect(
      createFolder({ "package.json": text }).getMarks("npm test; npm test -ws; npm ci").slice(0, 1),
    ).toEqual(marks);
  });

  test("Yarn 2 and later run no pre and post scripts", () => {
    expect(createFolder({ ...FILES, ".yarnrc.yml": "" }).getMarks("yarn lint")).toEqual(["lint"]);
  });
});

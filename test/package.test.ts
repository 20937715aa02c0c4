import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { createTemporaryFolder, openProject, PACKAGE_ROOT } from "./support/project.ts";

const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
// `npm test` exports its own project's settings.
const env = { npm_config_local_prefix: undefined };

const APP = {
  ".gitignore": "node_modules\n",
  "package.json": { name: "app", private: true, type: "module" },
  "eslint.config.js": `import { defineConfig } from "eslint/config";
    import guardlint from "guardlint";
    export default defineConfig({ extends: [guardlint.configs.recommended] });`,
  "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" } as const;\n',
  "src/Alert.tsx": 'export const Alert = () => <p style={{ color: "#ff0000" }} />;\n',
};

function installInNewApp(source) {
  const app = openProject(createTemporaryFolder());
  app.write(APP);
  app.git("init", "-q", "-b", "main");
  const { status, stderr } = app.run("npm", [...INSTALL, "eslint", source], { env });
  expect(status, stderr).toBe(0);
  expect(stderr).not.toMatch(/install.scripts|allowScripts/);
  expect(app.exists("node_modules/better-sqlite3")).toBe(false);
  return { ...app, bin: (args, options) => app.run(app.path("node_modules/.bin/guardlint"), args, options) };
}

/** A copy of the project's files, so that packing it does not rebuild the `dist` that other tests are running. */
function copyProject() {
  const copy = openProject(createTemporaryFolder());
  const files = openProject(PACKAGE_ROOT).git("ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && fs.existsSync(path.join(PACKAGE_ROOT, name))))
    fs.cpSync(path.join(PACKAGE_ROOT, file), copy.path(file));
  return copy;
}

describe("the manifest", () => {
  const read = (file) => JSON.parse(openProject(PACKAGE_ROOT).read(file));

  it("has no script that a package manager would warn of", () => {
    const names = Object.keys(read("package.json").scripts);
    expect(names.filter((name) => /^(?:(?:pre|post)?install|prepare)$/.test(name))).toEqual([]);
  });

  it("has nothing to compile in its lock file, which an install from a git URL follows", () => {
    const scripted = Object.entries(read("package-lock.json").packages)
      .filter(([, { hasInstallScript }]) => hasInstallScript)
      .map(([folder]) => path.basename(folder));
    // Both come with their binaries.
    expect(scripted.filter((name) => !["esbuild", "fsevents"].includes(name))).toEqual([]);
  });
});

// Each of these installs from the registry, which takes a minute or more.
describe.runIf(process.env.CI)("the packed tarball", () => {
  let app;
  beforeAll(() => {
    const copy = copyProject();
    fs.symlinkSync(path.join(PACKAGE_ROOT, "node_modules"), copy.path("node_modules"));
    const { stdout } = copy.run("npm", ["pack", "--silent"], { env });
    app = installInNewApp(copy.path(stdout.trim().split("\n").at(-1)));
  });

  it("holds the manual, the templates and the licences of what it bundles, and no sources or tests", () => {
    const packed = openProject(app.path("node_modules/guardlint"));
    const list = (project, folder) => fs.readdirSync(project.path(folder), { recursive: true }).sort();
    const source = openProject(PACKAGE_ROOT);
    expect(
      fs
        .readdirSync(packed.root)
        .filter((name) => name !== "node_modules")
        .sort(),
    ).toEqual("CHANGELOG.md LICENSE README.md dist docs package.json".split(" "));
    expect(list(packed, "docs").filter((file) => file !== "rules")).toEqual(
      list(source, "docs").filter((file) => /^(?:rules.)?[^\\/]+\.md$/.test(file)),
    );
    expect(list(packed, "dist/templates")).toEqual(list(source, "src/setup/templates"));
    for (const folder of ["dist", "dist/cli", "dist/hook"])
      expect(packed.read(`${folder}/LICENSES.md`)).toContain("# Package valibot");
  });

  it("passes the manual's CI recipe in a project with no rules and no memory", () => {
    const steps = openProject(PACKAGE_ROOT)
      .read("docs/setup.md")
      .match(/(?<=- run: )npx guardlint .*/g);
    expect(steps).toHaveLength(3);
    app.git("update-ref", "refs/remotes/origin/main", app.commit());
    for (const step of steps) {
      const { status, stderr } = app.run("sh", ["-c", step], { env: { ...env, GITHUB_BASE_REF: "main" } });
      expect(status, `${step}\n${stderr}`).toBe(0);
    }
  });

  it("requires no ES module, which fails on Node 20 under Yarn's Plug'n'Play", () => {
    const { dependencies } = JSON.parse(app.read("node_modules/guardlint/package.json"));
    // These two are loaded with `import()`.
    const names = Object.keys(dependencies).filter((name) => !["execa", "pidtree"].includes(name));
    const flags = ["--no-experimental-require-module", "-e", `${JSON.stringify(names)}.forEach(require)`];
    expect(app.run(process.execPath, flags, { cwd: "node_modules/guardlint" })).toMatchObject({ status: 0 });
  });

  it("works as an ESLint plugin", () => {
    const { status, stdout } = app.eslint(["src"]);
    expect(stdout).toMatch(/colors\.danger.*guardlint\/no-hex-color/);
    expect(status).toBe(1);
  });

  it("works as a command and as a hook", () => {
    expect(app.bin(["file", "src/Alert.tsx"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("#ff0000"),
    });
    const tool_input = { file_path: app.path("src/b.ts"), content: 'export const b = { color: "#00ff00" };' };
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      cwd: app.root,
      tool_name: "Write",
      tool_input,
    });
    expect(app.bin(["hook"], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("#00ff00"),
    });
  });

  it("has types that fit defineConfig", () => {
    app.write({
      "typed.config.ts": `import { defineConfig } from "eslint/config";
        import guardlint from "guardlint";
        export default defineConfig(guardlint.configs.recommended, {
          plugins: { guardlint },
          extends: [guardlint.configs.strict, "guardlint/recommended"],
        });
        // @ts-expect-error There is no such preset.
        guardlint.configs.unknown;`,
    });
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "typed.config.ts"];
    expect(app.run(app.path("node_modules/.bin/tsc"), flags)).toMatchObject({ status: 0, stdout: "" });
  });

  it("fails only `docs` when the native module is missing, and says how to get it", () => {
    expect(app.bin(["docs", "add", "--type", "adr", "--title", "A"], { input: "Text" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("better-sqlite3"),
    });
    expect(app.bin(["memory", "add", "Use pnpm", "--type", "decision"]).status).toBe(0);
  });
});

it.runIf(process.env.CI)("installs from a git URL", () => {
  const source = copyProject();
  source.git("init", "-q");
  source.commit();
  const app = installInNewApp(`git+${pathToFileURL(source.root).href}`);
  expect(app.bin(["file", "src/Alert.tsx"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("#ff0000"),
  });
});

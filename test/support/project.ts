import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const PACKAGE_ROOT = path.resolve(import.meta.dirname, "../..");
export const BIN = path.join(PACKAGE_ROOT, "dist/cli/guardlint.cjs");
/** ESLint 9, eslint-config-expo, Drizzle 1.0, lefthook, husky and the other real tools. */
export const TOOLS = path.join(PACKAGE_ROOT, "test/tools/node_modules");

export const RECOMMENDED_CONFIG = `import guardlint from "guardlint";\nexport default [...guardlint.configs.recommended];\n`;

const temporaryFolders = [];

/** An empty folder that is removed when the test file ends. */
export function createTemporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "guardlint-test-")));
  temporaryFolders.push(folder);
  return folder;
}

export function removeTemporaryFolders() {
  for (const folder of temporaryFolders.splice(0))
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** A git repository on `main` with `files` committed, and the built guardlint and ESLint linked in as installed. */
export function createProject(files = {}, { git = true, name = "app" } = {}) {
  const project = openProject(path.join(createTemporaryFolder(), name));
  project.write({
    ".gitignore": "node_modules\n",
    "package.json": '{ "name": "app", "type": "module" }\n',
    ...files,
  });
  project.link("guardlint", PACKAGE_ROOT);
  project.link("eslint");
  project.link(".bin/guardlint", BIN);
  project.link(".bin/eslint", path.join(PACKAGE_ROOT, "node_modules/eslint/bin/eslint.js"));
  if (git) {
    project.git("init", "-q", "-b", "main");
    project.commit();
  }
  return project;
}

/** The same helpers for a folder that exists already, such as a clone or a linked worktree. */
export function openProject(root) {
  const resolve = (...parts) => path.resolve(root, ...parts);
  const toSpawnOptions = ({ cwd = ".", env = {} }) => ({
    cwd: resolve(cwd),
    env: { ...process.env, ...env },
  });

  const project = {
    root,
    path: resolve,
    read: (file) => fs.readFileSync(resolve(file), "utf8"),
    exists: (file) => fs.existsSync(resolve(file)),

    /** Writes text or bytes as they are and other values as JSON. `null` deletes. */
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        if (content === null) {
          fs.rmSync(resolve(file), { recursive: true, force: true });
          continue;
        }
        fs.mkdirSync(path.dirname(resolve(file)), { recursive: true });
        const isRaw = typeof content === "string" || content instanceof Uint8Array;
        fs.writeFileSync(resolve(file), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      }
    },

    /** Makes a package look installed. */
    link(name, target = path.join(PACKAGE_ROOT, "node_modules", name)) {
      const link = resolve("node_modules", name);
      fs.mkdirSync(path.dirname(link), { recursive: true });
      fs.rmSync(link, { force: true });
      fs.symlinkSync(target, link);
    },

    git: (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim(),

    /** Writes `files`, commits everything and returns the commit. */
    commit(files = {}, message = "change") {
      project.write(files);
      project.git("add", "-A");
      const summary = project.git("-c", "core.abbrev=no", "commit", "--allow-empty", "-m", message);
      return /^\[.*? (\w{40,})\]/m.exec(summary)[1];
    },

    /** Runs a program to its end. Options: `cwd`, `env`, `input`. */
    run(program, args, options = {}) {
      const { status, stdout, stderr } = spawnSync(program, args, {
        ...toSpawnOptions(options),
        input: options.input ?? "",
        encoding: "utf8",
        maxBuffer: Infinity,
      });
      return { status, stdout, stderr };
    },

    guardlint: (args, options) => project.run(process.execPath, [BIN, ...args], options),
    eslint: (args, options) =>
      project.run(process.execPath, [resolve("node_modules/eslint/bin/eslint.js"), ...args], options),

    /** Starts the CLI without waiting, for races and kills. `done` resolves like `guardlint`. */
    start(args, options = {}) {
      const child = spawn(process.execPath, [BIN, ...args], toSpawnOptions(options));
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"])
        child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
      child.stdin.on("error", () => {}).end(options.input ?? "");
      return {
        child,
        done: new Promise((done) => child.on("close", (status) => done({ status, ...output }))),
      };
    },

    /** Sends the built hook one of Claude Code's payloads: `hook({ tool_name, tool_input })`. */
    hook(fields, options = {}) {
      const payload = {
        session_id: "session-1",
        cwd: resolve(options.cwd ?? "."),
        hook_event_name: "PreToolUse",
        ...fields,
      };
      return project.guardlint(["hook"], { ...options, input: JSON.stringify(payload) });
    },
    hookWrite: (file, content, options) =>
      project.hook({ tool_name: "Write", tool_input: { file_path: resolve(file), content } }, options),
    hookShell: (command, options) => project.hook({ tool_name: "Bash", tool_input: { command } }, options),

    /** The lines of the event log. */
    events() {
      const file = resolve(project.git("rev-parse", "--git-common-dir"), "guardlint/events.jsonl");
      const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : [];
      return lines.filter(Boolean).map((line) => JSON.parse(line));
    },
  };
  return project;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { toPayload } from "../src/agents/support.ts";
import { BIN, createProject, createTemporaryFolder, openProject } from "../support/project.ts";

const PASS = { status: 0, stdout: "", stderr: "" };
const NO_WORKER = { env: { GUARDLINT_NO_WORKER: "1" } };
const HEX = 'export const style = { color: "#ff0000" };';
const LOG = ".git/guardlint/events.jsonl";
const isPosix = process.platform !== "win32";

const blockedBy = (guard) => ({ status: 2, stdout: "", stderr: expect.stringContaining(`(${guard})`) });
const notChecked = (cause) => ({
  ...PASS,
  stdout: expect.stringMatching(new RegExp(`^{"systemMessage":"Not checked by guardlint.*${cause}`)),
});
const toReset = (root) => JSON.stringify(toPayload("claude", root, "Bash", { command: "git push --force" }));

describe("each client", () => {
  const project = createProject({ "src/a.ts": "export const a = 1;\n" });
  const send = (client, tool, input) =>
    project.guardlint(["hook"], {
      ...NO_WORKER,
      input: JSON.stringify(toPayload(client, project.root, tool, input)),
    });
  const edit = { old_string: "export const a = 1;", new_string: HEX };

  test.each([
    ["claude", "Monitor", { command: "git push --force" }, "destructive-git"],
    ["claude", "NotebookEdit", { notebook_path: ".claude/settings.json" }, "self-mod"],
    ["claude", "Edit", { file_path: "src/a.ts", ...edit }, "lint"],
    [
      "codex",
      "apply_patch",
      { command: `*** Begin Patch\n*** Add File: b.ts\n+${HEX}\n*** End Patch` },
      "lint",
    ],
    ["codex", "apply_patch", { command: "*** Update File: a\n*** Move to: lefthook.yml" }, "self-mod"],
    ["gemini", "replace", { file_path: "a.ts", ...edit, old_string: "export const a=1;" }, "lint"],
    ["gemini", "write_file", { file_path: "@lefthook%2Eyml", content: "" }, "self-mod"],
    ["gemini", "run_shell_command", { command: "echo > settings.json", dir_path: ".gemini" }, "self-mod"],
    ["cursor", "Delete", { file_path: "guardlint.config.json" }, "self-mod"],
  ])("%s %s is blocked", (client, tool, input, guard) => {
    expect(send(client, tool, input)).toEqual(blockedBy(guard));
    expect(project.events().at(-1)).toMatchObject({ client, guard, verdict: "blocked" });
  });
});

describe("input", () => {
  const project = createProject();
  const payload = toReset(project.root);
  const send = (input, args = []) => project.guardlint(["hook", ...args], { input });

  /** Writes the pieces one after another, and never closes stdin. */
  async function sendOpen(...pieces) {
    const child = spawn(process.execPath, [BIN, "hook"], { cwd: project.root });
    const closed = once(child, "close");
    for (const piece of pieces) {
      child.stdin.write(piece);
      await setTimeout(300);
    }
    return (await closed)[0];
  }

  test.each(["", "  \n", payload.slice(0, -5), "[]", "null", Buffer.from([0xff, 0, 1])])(
    "%j passes in silence, and is logged",
    (input) => {
      project.write({ [LOG]: null });
      expect(send(input)).toEqual(PASS);
      expect(project.events()).toMatchObject([{ client: "unknown", verdict: "error" }]);
    },
  );

  test.each([
    "{}",
    '{ "hook_event_name": "Notification" }',
    '{ "hook_event_name": "__proto__" }',
    '{ "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": null }',
  ])("%s is not for guardlint", (input) => expect(send(input)).toEqual(PASS));

  test("a BOM and CRLF change no verdict", () => {
    expect(send(`\ufeff${payload}\r\n`)).toEqual(blockedBy("destructive-git"));
  });

  test("an argument that it does not know changes no verdict", () => {
    expect(send(payload, ["--client", "claude"])).toEqual(blockedBy("destructive-git"));
    expect(send("{}", ["--client", "claude"])).toEqual(PASS);
  });

  test("stdin that stays open holds nothing up", async () => {
    const bytes = Buffer.from(payload.replace("git reset", "echo 가; git reset"));
    const inLetter = bytes.indexOf("가") + 1;
    const statuses = [
      sendOpen(payload),
      sendOpen(bytes.subarray(0, inLetter), bytes.subarray(inLetter)),
      sendOpen("{"),
      sendOpen(),
    ];
    expect(await Promise.all(statuses)).toEqual([2, 2, 0, 0]);
  });

  test.runIf(isPosix).each([`"$0" "$1" hook < payload.json`, `cat payload.json | "$0" "$1" hook`])(
    "%s",
    (line) => {
      project.write({ "payload.json": payload });
      expect(project.run("sh", ["-c", line, process.execPath, BIN])).toEqual(blockedBy("destructive-git"));
    },
  );

  test("a client that has stopped reading still gets the exit code", async () => {
    const { child, done } = project.start(["hook"], { input: payload });
    child.stderr.destroy();
    expect((await done).status).toBe(2);
  });
});

describe("past the size limit", () => {
  const project = createProject();
  const huge = `${HEX}\n`.repeat(3e6 / HEX.length);
  const skipped = { guard: "lint", verdict: "error", detail: expect.stringContaining("larger than 2 MiB") };

  test("a write passes, and the skipped check is told and logged", () => {
    expect(project.hookWrite("src/big.ts", huge)).toEqual(notChecked("larger than"));
    expect(project.events()).toMatchObject([{ ...skipped, path: "src/big.ts" }]);
  });

  test("so does an edit of a file that large", () => {
    project.write({ [LOG]: null, "src/big.ts": huge });
    const tool_input = { file_path: "src/big.ts", old_string: "ff", new_string: "00", replace_all: true };
    expect(project.hook({ tool_name: "Edit", tool_input, session_id: "other" })).toEqual(
      notChecked("larger than"),
    );
    expect(project.events()).toMatchObject([skipped]);
  });

  test("path guards still apply", () => {
    expect(project.hookWrite(".claude/settings.json", huge)).toEqual(blockedBy("self-mod"));
    // Hangul takes three bytes a letter, so this is past the limit on a file and within that on a command.
    const write = (file, text) => project.hookShell(`cat > ${file} <<'EOF'\n${text}\nEOF`);
    expect(write("src/wide.ts", "가".repeat(1e6))).toEqual(notChecked("larger than"));
    expect(write("lefthook.yml", "가".repeat(1e6))).toEqual(blockedBy("self-mod"));
    expect(write("lefthook.yml", huge)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("2000000 characters"),
    });
  });
});

describe("in bad surroundings", () => {
  test.each([
    ["a folder in the log's place", { [`${LOG}/x`]: "" }],
    ["a file in its folder's place", { ".git/guardlint": "" }],
  ])("%s changes no verdict", (_, files) => {
    const project = createProject();
    project.write(files);
    expect(project.hookShell("git push --force")).toEqual(blockedBy("destructive-git"));
    expect(project.hookShell("git status")).toEqual(PASS);
    expect(project.hookWrite("src/a.ts", HEX, NO_WORKER)).toEqual(blockedBy("lint"));
  });

  test.runIf(isPosix)("nor does a named pipe in the log's place", () => {
    const project = createProject();
    fs.mkdirSync(project.path(".git/guardlint"));
    project.run("mkfifo", [LOG]);
    expect(project.hookShell("git push --force")).toEqual(blockedBy("destructive-git"));
  });

  test("a typo in the settings lifts no protection", () => {
    const project = createProject({ "guardlint.config.json": { protect: ["infra/**"], gaurds: {} } });
    const result = project.hookWrite("infra/main.tf", "");
    expect(result).toEqual(blockedBy("self-mod"));
    expect(result.stderr).toContain('unknown key "gaurds"');
  });

  test("without git, nothing is blocked that would pass", () => {
    const project = createProject();
    const options = { env: { ...NO_WORKER.env, PATH: "" } };
    expect(project.hookWrite("src/a.ts", "export const a = 1;\n", options)).toEqual(notChecked("run git"));
    expect(project.hookShell("git push --force", options)).toEqual(blockedBy("destructive-git"));
    for (const hook_event_name of ["SessionStart", "Stop"])
      expect(project.hook({ hook_event_name }, options).status).toBe(0);
  });

  test("outside any repository, commands are judged and nothing is written", () => {
    const folder = openProject(createTemporaryFolder());
    expect(folder.hookShell("git push --force")).toEqual(blockedBy("destructive-git"));
    expect(folder.hook({ hook_event_name: "Stop" })).toEqual(PASS);
    expect(fs.readdirSync(folder.root)).toEqual([]);
  });

  test.runIf(isPosix)("a working folder that is gone", () => {
    const project = createProject();
    const line = `mkdir gone && cd gone && rmdir ../gone && exec "$0" "$1" hook`;
    const run = (input) => project.run("sh", ["-c", line, process.execPath, BIN], { input });
    expect(run(toReset(project.path("gone")))).toEqual(blockedBy("destructive-git"));
    expect(run(toReset(undefined))).toEqual(PASS);
  });

  test.each([
    ["exits", "process.exit(1);"],
    [
      "throws later",
      "setTimeout(() => { throw new Error('late'); }); await new Promise((done) => setTimeout(done, 500));",
    ],
  ])("an ESLint config that prints and %s", (_, code) => {
    const project = createProject({ "eslint.config.js": `console.log("hello"); ${code} export default [];` });
    expect(project.hookWrite("src/a.ts", HEX, NO_WORKER)).toEqual(notChecked(""));
    expect(project.events()).toMatchObject([{ verdict: "error" }]);
  });
});

test("fifty hooks at once lose no line", async () => {
  const project = createProject();
  const files = Array.from({ length: 50 }, (_, index) => `notes/${index}.txt`);
  const start = (file_path) => {
    const input = JSON.stringify(toPayload("claude", project.root, "Write", { file_path, content: "" }));
    return project.start(["hook"], { input }).done;
  };
  expect(await Promise.all(files.map(start))).toEqual(files.map(() => PASS));
  expect(
    project
      .events()
      .map((event) => event.path)
      .sort(),
  ).toEqual(files.sort());
});

describe("start-up", () => {
  const project = createProject({ "guardlint.config.json": { protect: ["infra/**"] } });
  project.write({
    "report.cjs": `process.on("exit", () => require("node:fs").writeFileSync("loaded.json",
      JSON.stringify({ builtIn: process.moduleLoadList, files: Object.keys(require.cache) })));`,
  });

  // Without child_process, it cannot have started git either.
  test.each([
    ["Bash", { command: "git status --short && npm test 2>&1 | tail -20 > out.log" }],
    ["Bash", { command: "git add -A && git commit -m 'Add a thing'" }],
    ["Write", { file_path: "README.md", content: "# App\n" }],
    ["Read", { file_path: "src/a.ts" }],
  ])("%s %j loads no package and no costly built-in", (tool_name, tool_input) => {
    project.hook({ tool_name, tool_input });
    expect(
      project.hook({ tool_name, tool_input }, { env: { NODE_OPTIONS: "--require ./report.cjs" } }),
    ).toEqual(PASS);
    const { builtIn, files } = JSON.parse(project.read("loaded.json"));
    expect(files.map((file) => path.basename(file))).toEqual(["report.cjs", "guardlint.cjs"]);
    expect(builtIn.filter((name) => /^NativeModule (?:child_process|crypto|v8)$/.test(name))).toEqual([]);
  });

  // The test above cannot see a package that the bundle carries inside.
  test("the hook's bundle holds only four small packages", () => {
    const licences = fs.readFileSync(path.join(BIN, "../../hook/LICENSES.md"), "utf8");
    expect(licences.match(/(?<=^# Package ).*/gm)).toEqual([
      "package-manager-detector",
      "picomatch",
      "unbash",
      "valibot",
    ]);
  });

  test("saving bytecode clears away that of other builds, when it is old or there is too much", () => {
    const temporary = openProject(createTemporaryFolder());
    const folder = temporary.path(`guardlint-${process.getuid()}`);
    const list = () => fs.readdirSync(folder).filter((name) => name.startsWith("other"));
    const leave = (name, hours) => {
      const time = new Date(Date.now() - hours * 3_600_000);
      fs.writeFileSync(path.join(folder, name), "");
      fs.utimesSync(path.join(folder, name), time, time);
    };
    const run = (tool_name, tool_input) =>
      expect(project.hook({ tool_name, tool_input }, { env: { TMPDIR: temporary.root } })).toEqual(PASS);
    fs.mkdirSync(folder, { mode: 0o700 });

    leave("other-old.bytecode", 100);
    leave("other-recent.bytecode", 1);
    leave("other.sock", 100);
    run("Read", { file_path: "src/a.ts" });
    expect(list()).toEqual(["other-recent.bytecode", "other.sock"]);

    for (let index = 0; index < 400; index++) leave(`other-${index}.bytecode`, 2);
    run("Bash", { command: "ls" });
    expect(fs.readdirSync(folder).filter((name) => name.endsWith(".bytecode"))).toHaveLength(300);
    expect(list()).toContain("other-recent.bytecode");
  });

  test("nothing is written into the install, and damage to it or to the bytecode changes no verdict", () => {
    const [copy, temporary] = [1, 2].map(() => openProject(createTemporaryFolder()));
    fs.cpSync(path.join(BIN, "../.."), copy.path("dist"), { recursive: true });
    const run = () =>
      project.run(process.execPath, [copy.path("dist/cli/guardlint.cjs"), "hook"], {
        input: JSON.stringify(toPayload("claude", project.root, "Bash", { command: "git commit -n" })),
        env: { TMPDIR: temporary.root },
      });
    const list = ({ root }) => fs.readdirSync(root, { recursive: true });
    const installed = list(copy);

    expect(run()).toEqual(blockedBy("hook-bypass"));
    expect(list(copy)).toEqual(installed);
    const caches = list(temporary).filter((name) => name.endsWith(".bytecode"));
    expect(caches.length).toBeGreaterThan(0);
    for (const file of caches) fs.truncateSync(temporary.path(file), 200);
    expect(run()).toEqual(blockedBy("hook-bypass"));

    const hook = "dist/hook/hook.cjs";
    copy.write({ [hook]: copy.read(hook).replace("Blocked by", "Stopped by") });
    expect(run().stderr).toMatch(/^Stopped by/);
    copy.write({ "dist/hook": null });
    expect(run()).toEqual({ ...PASS, stderr: expect.stringContaining("guards are off") });
  });
});

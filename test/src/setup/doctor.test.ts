import fs from "node:fs";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { createLinter } from "../../../cli/linter.ts";
import { recordEvent } from "../../../src/project/events/log.ts";
import { requireRepository } from "../../../src/platform/git/repository.ts";
import { runDoctor } from "../../../src/setup/doctor/doctor.ts";
import { checkPush } from "../../../src/setup/doctor/push.ts";
import { summarize } from "../../../src/setup/doctor/result.ts";
import { checkRules } from "../../../src/setup/doctor/rules.ts";
import { checkStrayConfigs } from "../../../src/setup/doctor/state.ts";
import { completeCheckout } from "../../../src/setup/checkout-faults.ts";
import { surveyRepository } from "../../../src/setup/survey.ts";
import { addRemote } from "../../support/history.ts";
import {
  ALL_AGENTS,
  CLEAN,
  createQuickProject,
  init,
  linkTool,
  readAllFiles,
} from "../../support/install.ts";
import { createTemporaryFolder, openProject, PACKAGE_ROOT } from "../../support/project.ts";

const HOOK = ".git/hooks/pre-push";
const SETTINGS = ".claude/settings.json";

beforeAll(() => vi.stubEnv("HOME", createTemporaryFolder()));

async function createInstalled(agents, files = {}, tool = undefined) {
  const project = createQuickProject({ "src/a.ts": CLEAN, ...files });
  addRemote(project);
  if (tool) linkTool(project, tool);
  await init(project, { agents });
  project.commit();
  return project;
}

const replaceIn = (project, file, from, to) =>
  fs.writeFileSync(project.path(file), project.read(file).replaceAll(from, to));

const createDoctorsLinter = () => createLinter({ extraRules: [] });

/** The rows with this status, as `client check: detail`. */
function select(results, status = "failed") {
  const rows = results.filter((row) => row.status === status);
  for (const { remedy } of rows) expect(remedy).toMatch(/\w/);
  return rows.map(({ client, check, detail }) => `${client ? `${client} ` : ""}${check}: ${detail}`);
}

const diagnose = async (project) => select(await runDoctor(project.root, createDoctorsLinter()));
const diagnoseGitHook = async (project) => select(checkPush(await surveyRepository(project.root)));
const diagnoseRules = async (project) =>
  select((await checkRules(await surveyRepository(project.root), createDoctorsLinter())).results);

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

it("passes every layer for every client after init, and leaves no trace", async () => {
  const project = createQuickProject({ "src/a.ts": CLEAN, "lefthook.yml": "" });
  addRemote(project);
  linkTool(project, "lefthook");
  // Like all that init writes, the token file that it names is not committed yet.
  project.write({ "src/theme/tokens.ts": 'export const colors = { danger: "#ff0000" };\n' });
  await init(project, { agents: ALL_AGENTS });
  const getState = () => [
    readAllFiles(project),
    project.git("count-objects"),
    project.git("for-each-ref"),
    project.events(),
  ];
  const before = getState();
  const { status, stdout } = project.guardlint(["doctor", "--json"], { cwd: "src" });
  const passed = JSON.parse(stdout).filter((row) => row.status === "ok");
  const probes = ALL_AGENTS.flatMap((client) =>
    ["shell command", "edit", "session start"].map((check) => ({ client, check })),
  );
  expect(passed).toEqual(
    expect.arrayContaining(
      [...probes, { layer: "L1" }, { check: "pre-push" }].map((row) => expect.objectContaining(row)),
    ),
  );
  expect(status).toBe(0);
  expect(getState()).toEqual(before);
});

it("prints a table with remedies, and exits 1, where nothing is installed", () => {
  const { status, stdout } = createQuickProject().guardlint(["doctor"]);
  expect(stdout).toMatch(/FAILED +L2 +agents +No agent runs guardlint's hook\.\n +→ Run `guardlint init`/);
  expect(status).toBe(1);
});

describe("notices", () => {
  it("each client's off switch, and a missing git hook", async () => {
    const project = await createInstalled(["claude", "codex", "gemini"], {
      ".claude/settings.local.json": { disableAllHooks: true },
      ".codex/config.toml": "[tools]\nhooks = true\n\n[features]\nhooks = false # for now\n",
      ".gemini/settings.json": { hooksConfig: { disabled: ["guardlint"] } },
    });
    project.write({ [HOOK]: null });
    expect(await diagnose(project)).toEqual(
      matching(
        /disableAllHooks in .claude\/settings.local.json/,
        /features.hooks in/,
        /hooksConfig.disabled in/,
        /pre-push is missing/,
      ),
    );
  });

  it("broken and missing settings, and a hooks path that points elsewhere", async () => {
    const project = await createInstalled(["claude", "codex"], { ".husky/pre-commit": "" }, "husky");
    project.write({
      [SETTINGS]: `${project.read(SETTINGS)}}`,
      ".codex": null,
      "guardlint.config.json": { guard: {} },
    });
    project.git("config", "core.hooksPath", "elsewhere");
    expect(await diagnose(project)).toEqual(
      matching(
        /unknown key "guard"/,
        /ignores .claude\/settings.json.*not valid JSON/,
        /hooks.json is missing/,
        /core.hooksPath points to/,
      ),
    );
  });

  it("commands that are there but refuse nothing, and a deny rule that is too wide", async () => {
    const project = await createInstalled(["claude"]);
    replaceIn(project, SETTINGS, "guardlint hook", "guardlint hook > /dev/null || true");
    replaceIn(project, SETTINGS, "git commit -n *", "git * --no-verify*");
    replaceIn(project, HOOK, "#!/bin/sh\n", "#!/bin/sh\nexit 0\n");
    expect(await diagnose(project)).toEqual(
      matching(
        /deny list: .*words in its message/,
        /shell command: It did not block/,
        /edit: It did not block/,
        /gave no brief/,
        /pre-push: It did not refuse/,
      ),
    );
  });

  it("a matcher that leaves a tool out, an unwired workspace, and a command that lefthook skips", async () => {
    const files = { "package.json": { workspaces: ["app"] }, "app/package.json": {}, "lefthook.yml": "" };
    const project = await createInstalled(["claude"], files, "lefthook");
    replaceIn(project, SETTINGS, "Edit|Write|", "");
    project.write({
      "app/.claude/settings.json": {},
      "lefthook-local.yml": "pre-push:\n  commands:\n    guardlint:\n      skip: true\n",
    });
    expect(await diagnose(project)).toEqual(
      matching(
        /no PreToolUse hook of guardlint's for Write/,
        /app\/.claude\/settings.json does not run/,
        /lefthook skips/,
      ),
    );
  });

  it("comments or a byte order mark, for the clients that drop such a file", async () => {
    const files = {
      [SETTINGS]: "// Ours\n{}",
      ".codex/hooks.json": "\uFEFF{}",
      ".gemini/settings.json": "\uFEFF// Ours\n{}",
    };
    const project = createQuickProject(files);
    const { todos } = await init(project);
    const removals = todos.flatMap((todo) => /Remove the (.*) from it/.exec(todo)?.[1] ?? []);
    expect(removals).toEqual(["comments", "byte order mark", "byte order mark"]);
    project.write({ [HOOK]: null });
    expect(await diagnose(project)).toEqual(
      matching(/Claude Code does not load/, /Codex does not load/, /Gemini CLI does not load/, /pre-push/),
    );
  });

  it("a hooks path that has come to point at other hooks", async () => {
    const project = createQuickProject();
    fs.mkdirSync(project.path("hooks"));
    fs.writeFileSync(project.path("hooks/pre-push"), "#!/bin/sh\n", { mode: 0o755 });
    project.git("config", "core.hooksPath", "hooks");
    expect(await diagnoseGitHook(project)).toContainEqual(
      expect.stringContaining("core.hooksPath points to hooks, where pre-push does not run"),
    );
  });

  it("husky's hooks missing in a worktree", async () => {
    const project = await createInstalled(["codex"], { ".husky/pre-commit": "" }, "husky");
    const worktree = openProject(`${project.root}-2`);
    project.git("worktree", "add", "-q", "-b", "task", worktree.root);
    expect(await diagnoseGitHook(worktree)).toEqual(matching(/pre-push is missing in this worktree/));
  });

  it.each([
    [
      '{ files: ["src/handler/**"], rules: { "guardlint/require-wrapper": [2, { wrapper: "w" }] } }',
      /require-wrapper \(src\/handler\/\*\*\) matches no file/,
    ],
    ['{ ignores: ["src/"] }', /rules match no file/],
    ['{ rules: { "guardlint/no-banned-terms": [2, { glossary: "gone.md" }] } }', /glossary: .*gone.md/],
    ["missing()", /ESLint config: .*missing is not defined/],
  ])("an ESLint config with %s", async (block, message) => {
    const config = `import guardlint from "guardlint";\nexport default [...guardlint.configs.recommended, ${block}];\n`;
    const project = createQuickProject({ "src/a.ts": CLEAN, "eslint.config.js": config });
    expect(await diagnoseRules(project)).toContainEqual(expect.stringMatching(message));
  });

  it("a missing base and recent errors, and when a client last called", async () => {
    const project = createQuickProject({ [SETTINGS]: { disableAllHooks: true } });
    await init(project);
    project.write({ [HOOK]: null });
    recordEvent(requireRepository(project.root), {
      client: "claude",
      verdict: "error",
      guard: "lint",
      detail: "out of memory",
    });
    const rows = await runDoctor(project.root, createDoctorsLinter());
    expect(select(rows, "warning")).toEqual(matching(/^base: /, /1 error event .* lint: out of memory/));
    expect(rows.find(({ check }) => check === "last real call").detail).toBe(project.events()[0].time);
  });
});

it("warns of settings beside an app in a sub-folder, which nothing reads", async () => {
  const project = createQuickProject({
    "package.json": { workspaces: ["apps/*"] },
    "apps/mobile/package.json": {},
    "apps/mobile/guardlint.config.json": { protect: ["infra/**"] },
  });
  expect(checkStrayConfigs(await surveyRepository(project.root))).toMatchObject({
    status: "warning",
    detail: "Nothing reads apps/mobile/guardlint.config.json.",
  });
});

it("fails a glossary that git ignores, as adding a term and a session's start say, until it is committed", async () => {
  const project = await createInstalled(["claude"], { ".gitignore": "node_modules\n**/.claude/rules/\n" });
  const ignored = matching(/Git ignores \.claude\/rules\/domain-terms\.md/);
  expect(project.guardlint(["glossary", "add", "waitlist"])).toMatchObject({ status: 0, stderr: ignored[0] });
  const clone = openProject(createTemporaryFolder());
  project.git("clone", "-q", ".", clone.root);
  clone.link("guardlint", PACKAGE_ROOT);
  for (const checkout of [project, clone]) {
    expect(await diagnoseRules(checkout)).toEqual(ignored);
    expect(await completeCheckout(requireRepository(checkout.root))).toContainEqual({
      outcome: "error",
      message: ignored[0],
    });
  }
  project.git("add", "-f", ".claude/rules");
  expect(await diagnoseRules(project)).toEqual([]);
});

it.each([
  ["last real call", /^Every layer is on\.$/],
  ["base", /^No check failed, but .*: base\.$/],
  ["ESLint step", /^No check failed, but .*: ESLint step\.$/],
])("after a warning about %s, ends in %s", (check, verdict) => {
  expect(
    summarize([
      { check: "package", status: "ok" },
      { check, status: "warning" },
    ]),
  ).toMatch(verdict);
});

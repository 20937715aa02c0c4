import fs from "node:fs";
import path from "node:path";
import { guards } from "../../../../src/hook/guards/index.ts";
import { judgeCall } from "../../../../src/hook/judge.ts";
import { amendLedger } from "../../../../src/workflow/ledger/amend.ts";
import { finishTicket } from "../../../../src/workflow/lifecycle/finish.ts";
import { createLedger } from "../../../../src/workflow/ledger/plan.ts";
import { getStatus } from "../../../../src/workflow/ledger/status.ts";
import { openWorkspace } from "../../../../src/workflow/ledger/store.ts";
import { verifyTask } from "../../../../src/workflow/lifecycle/verify.ts";
import { pickUpTask } from "../../../../src/workflow/lifecycle/work.ts";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";
import { LEDGER, OUTCOMES, PRD, quiet, TICKET, toPrd, TWO_TASKS } from "./fixtures.ts";

export * from "./fixtures.ts";

const IDS = ["ledger-owned", "worktree-scope", "tdd-phase", "dependency-docs"];

/** A project's helpers, with the workflow's commands and guards run in this process. */
export function openWorkflow(root) {
  const project = openProject(root);
  const workspace = () => openWorkspace(root);
  const selectedGuards = guards.filter(({ id }) => IDS.includes(id));

  async function judge(actions, fields = {}) {
    const call = { client: "test", event: "before-tool", sessionId: "one", cwd: root, actions, ...fields };
    const { rulings } = await judgeCall(call, { env: {}, guards: selectedGuards });
    return rulings.map(({ outcome, guard, message }) => `${outcome} ${guard}: ${message}`).join("\n");
  }

  return {
    ...project,
    workspace,
    plan: (ticket = TICKET) => createLedger(workspace(), ticket),
    amend: () => amendLedger(workspace(), TICKET),
    work: (task, ticket) => pickUpTask(workspace(), { task, ticket }),
    verify: (task, ticket) => verifyTask(workspace(), { task, ticket }, { progress: quiet }),
    finish: (ticket = TICKET) => finishTicket(workspace(), ticket, { progress: quiet }),
    status: () => getStatus(workspace(), [TICKET])[0],
    ledger: () => JSON.parse(project.read(LEDGER)),
    outcomes: () =>
      project
        .read(OUTCOMES)
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    /** Changes the ledger behind the CLI's back. */
    forge(change) {
      const ledger = JSON.parse(project.read(LEDGER));
      change(ledger);
      project.write({ [LEDGER]: ledger });
    },
    /** The verdicts as text; empty for a pass. */
    judge,
    /** The verdicts at the end of a turn in which `script` ran where the hook cannot see. */
    async turn(script, fields) {
      await judge([{ kind: "run", command: "node script.js", cwd: root }]);
      await script();
      return judge([], { event: "turn-end", ...fields });
    },
    judgeWrite: (file, text = "x", fields = {}) =>
      judge([{ kind: "write", via: "tool", path: project.path(file), text }], fields),
    /** The command is judged as text, and never run. */
    judgeShell: (command, fields) => judge([{ kind: "run", command, cwd: root }], fields),
  };
}

function copyProject({ root }) {
  const copy = path.join(createTemporaryFolder(), "app");
  fs.cpSync(root, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  return openWorkflow(copy);
}

/** Runs `create` once for each list of arguments, and hands out copies. Starting git is most of what these tests cost. */
export function copiesOf(create) {
  const made = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!made.has(key)) made.set(key, create(...args));
    const project = made.get(key);
    return project instanceof Promise ? project.then(copyProject) : copyProject(project);
  };
}

const createRepository = copiesOf(() => {
  const project = createProject({}, { git: false });
  project.git("init", "-q", "-b", "main", "--template=");
  project.git("config", "maintenance.auto", "false");
  for (const folder of ["hooks", "info"]) fs.mkdirSync(project.path(".git", folder));
  return project;
});

export const createWorkflow = copiesOf((files = {}) => {
  const project = createRepository();
  project.write(files);
  project.git("add", "-A");
  project.git("commit", "-qm", "Begin");
  return project;
});

/** A project with a committed PRD and its ledger. */
export const createTicket = copiesOf(async (rows = TWO_TASKS, files = {}) => {
  const project = createWorkflow({ [PRD]: toPrd(rows), "src/other.ts": "export {};\n", ...files });
  await project.plan();
  return project;
});

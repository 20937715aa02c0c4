import { guards } from "../../../../src/hook/guards/index.ts";
import { judgeCall } from "../../../../src/hook/judge.ts";
import { amendLedger } from "../../../../src/workflow/ledger/amend.ts";
import { finishTicket } from "../../../../src/workflow/lifecycle/finish.ts";
import { createLedger } from "../../../../src/workflow/ledger/plan.ts";
import { getStatus } from "../../../../src/workflow/ledger/status.ts";
import { openWorkspace } from "../../../../src/workflow/ledger/store.ts";
import { verifyTask } from "../../../../src/workflow/lifecycle/verify.ts";
import { pickUpTask } from "../../../../src/workflow/lifecycle/work.ts";
import { createProject, openProject } from "../../../support/project.ts";

export const TICKET = "SHOP-12";
export const PRD = `docs/prd/${TICKET}.md`;
export const LEDGER = `docs/ledger/${TICKET}.json`;
export const OUTCOMES = "docs/ledger/outcomes.jsonl";
export const HEADER = "| ID | Title | Scope | Verify | Depends on |\n| --- | --- | --- | --- | --- |\n";

export const quiet = { say() {}, relay() {} };

const IDS = ["ledger-owned", "worktree-scope", "tdd-phase", "dependency-docs"];

export const TWO_TASKS = [
  "T1 | Sum | `src/cart/` | `test -f src/cart/total.ts` |",
  "T2 | Show | `app/(tabs)/[id].tsx` | `true` | T1",
];

export const toPrd = (rows) => `# Cart\n\n${HEADER}${rows.map((row) => `| ${row} |\n`).join("")}`;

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

export const createWorkflow = (files) => openWorkflow(createProject(files).root);

/** A project with a committed PRD and its ledger. */
export async function createTicket(rows = TWO_TASKS, files = {}) {
  const project = createWorkflow({ [PRD]: toPrd(rows), "src/other.ts": "export {};\n", ...files });
  await project.plan();
  return project;
}

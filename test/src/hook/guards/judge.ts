import { guards } from "../../../../src/hook/guards/index.ts";
import { judgeCall } from "../../../../src/hook/judge.ts";

const IDS = ["self-mod", "hook-bypass", "destructive-git", "worktree-integration", "generated-migration"];

/** The verdicts of the five command and path guards, in this process. */
export async function judge(actions, cwd, env = {}) {
  const call = { client: "test", event: "before-tool", sessionId: "session-1", cwd, actions };
  const { rulings } = await judgeCall(call, { env, guards: guards.filter(({ id }) => IDS.includes(id)) });
  return rulings;
}

/** The command is judged as text, and never run. */
export const judgeShell = (command, cwd, env) => judge([{ kind: "run", command, cwd }], cwd, env);

export const judgeWrite = (project, file, text = "x", env) =>
  judge([{ kind: "write", via: "tool", path: project.path(file), text }], project.root, env);

/** `["blocked self-mod"]`, or `[]` for a pass. */
export const summarize = (rulings) => [
  ...new Set(rulings.map(({ outcome, guard }) => `${outcome} ${guard}`)),
];

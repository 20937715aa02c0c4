import { reviewHere } from "../../cli/review.ts";
import { handlePayload } from "../../src/hook/handle.ts";
import { createSteps } from "./edits.ts";

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const lintService = {
  review: async (request) => overTheWire(await reviewHere(overTheWire(request))),
};

/** Like `startAgent`, but the hook and its linter run in this process. Each step must be awaited. */
export function startAgentHere(project, { session_id = "session-1" } = {}) {
  async function send(fields) {
    const payload = { session_id, cwd: project.root, hook_event_name: "PreToolUse", ...fields };
    const reply = await handlePayload(payload, { env: process.env, lintService });
    return { status: reply.exitCode, stdout: reply.stdout ?? "", stderr: reply.stderr ?? "" };
  }
  return createSteps(project, send, async (tool_name, tool_input, perform) => {
    const answer = await send({ tool_name, tool_input });
    if (answer.status === 0) perform();
    return answer;
  });
}

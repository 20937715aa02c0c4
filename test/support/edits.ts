import { expect } from "vitest";

export const HEX = 'export const danger = { color: "#ff0000" };\n';
export const CLEAN = "export const size = 12;\n";
export const INVARIANT = "// INVARIANT(PAY-1): amounts are whole cents\n";

/** An agent's session in a project. Each step asks the hook first, and happens only when it is allowed. */
export function startAgent(project, { session_id = "session-1", env } = {}) {
  const send = (fields) => project.hook({ session_id, ...fields }, { env });
  return createSteps(project, send, (tool_name, tool_input, perform) => {
    const answer = send({ tool_name, tool_input });
    if (answer.status === 0) perform();
    return answer;
  });
}

export function createSteps(project, send, callTool) {
  return {
    send,
    start: () => send({ hook_event_name: "SessionStart", source: "startup" }),
    stop: (stop_hook_active = false) => send({ hook_event_name: "Stop", stop_hook_active }),
    write: (file, content) =>
      callTool("Write", { file_path: project.path(file), content }, () => project.write({ [file]: content })),
    shell: (command) => callTool("Bash", { command }, () => project.run("bash", ["-c", command])),
    /** Runs a program whose effects no hook can know beforehand. */
    script: (perform) => callTool("Bash", { command: "node script.js" }, perform),
    patch: (body) =>
      send({
        turn_id: "1",
        tool_name: "apply_patch",
        tool_input: { command: `*** Begin Patch\n${body}\n*** End Patch` },
      }),
  };
}

export const allowed = { status: 0, stderr: "" };
export const blocked = (text) => ({ status: 2, stdout: "", stderr: expect.stringContaining(text) });

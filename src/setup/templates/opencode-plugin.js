// Written by `guardlint init`, which also updates it. Commit it: it hands OpenCode's tool calls to guardlint's hook.
// `server` serves OpenCode 1, and `setup` serves OpenCode 2. Where guardlint cannot run, work goes on.
import { execFile } from "node:child_process";
import { fileURLToPath, URL } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const HOOK = ["-e", "require('./.guardlint/launcher')", "guardlint", "hook"];
const NEVER_JUDGED = /^(?:glob|list|skill|task|subagent|question|todowrite|websearch|execute)$/;
const ONLY_READS = /^(?:read|grep)$/;

/** Resolves to a `block` or `context` for the agent, and a `notice` for the person. */
function runHook(payload) {
  return new Promise((resolve) => {
    const child = execFile("node", HOOK, { cwd: ROOT, timeout: 90_000 }, (error, stdout, stderr) => {
      if (error?.code === 2) return resolve({ block: stderr.trim() });
      try {
        if (error) throw error;
        const { hookSpecificOutput, systemMessage } = JSON.parse(stdout || "{}");
        resolve({ context: hookSpecificOutput?.additionalContext, notice: systemMessage });
      } catch (cause) {
        const notice = `guardlint could not run (${cause.code ?? cause.message}), so its guards are off.`;
        resolve({ notice, context: payload.tool_name ? undefined : `${notice} Tell the user.` });
      }
    });
    child.stdin?.on("error", () => undefined).end(JSON.stringify({ client: "opencode", ...payload }));
  });
}

function connect(cwd, tellPerson) {
  const briefs = new Map();
  const warnings = new Map();
  const told = new Set();
  // OpenCode names the main agent too, so a subagent is known by the call that starts it.
  const subagents = new Set();

  async function send(hook_event_name, { sessionID: session_id, agent, tool, input }) {
    const agent_type = subagents.has(agent) ? agent : undefined;
    const payload = { hook_event_name, session_id, agent_type, cwd, tool_name: tool, tool_input: input };
    const { notice, ...answer } = await runHook(payload);
    if (notice && !told.has(notice)) tellPerson(notice);
    told.add(notice);
    return answer;
  }

  return {
    /** A prompt starts a turn. The first brief stays, so that the model's cache does. */
    async start({ sessionID }) {
      const { context } = await send("SessionStart", { sessionID });
      if (!briefs.has(sessionID)) briefs.set(sessionID, context);
    },
    getBrief: ({ sessionID }) => briefs.get(sessionID),
    async before(call) {
      if (/^(?:task|subagent)$/.test(call.tool))
        subagents.add(call.input?.subagent_type ?? call.input?.agent);
      if (NEVER_JUDGED.test(call.tool)) return;
      const { block, context } = await send("PreToolUse", call);
      if (block) throw new Error(block);
      if (context) warnings.set(call.id, context);
    },
    /** What to add to the tool's result. */
    async after(call) {
      const isQuiet = NEVER_JUDGED.test(call.tool) || ONLY_READS.test(call.tool);
      const { block, context } = isQuiet ? {} : await send("PostToolUse", call);
      const warning = warnings.get(call.id);
      warnings.delete(call.id);
      return [warning, block, context].filter(Boolean).join("\n\n");
    },
  };
}

export default {
  id: "guardlint",

  async server({ directory, client }) {
    const hook = connect(directory, (message) => {
      client?.tui.showToast({ body: { message, variant: "warning" } }).catch(() => undefined);
    });
    const agents = new Map();
    const toCall = (call, input) => ({ ...call, id: call.callID, agent: agents.get(call.sessionID), input });
    return {
      async "chat.message"(prompt) {
        agents.set(prompt.sessionID, prompt.agent);
        await hook.start(prompt);
      },
      async "experimental.chat.system.transform"(request, { system }) {
        const brief = hook.getBrief(request);
        // Some models take only one system message.
        if (brief) system.push([system.pop(), brief].filter(Boolean).join("\n\n"));
      },
      "tool.execute.before": (call, { args }) => hook.before(toCall(call, args)),
      async "tool.execute.after"(call, result) {
        const text = await hook.after(toCall(call, call.args));
        // An MCP tool's result has parts.
        if (text && Array.isArray(result.content)) result.content.push({ type: "text", text });
        else if (text) result.output += `\n\n${text}`;
      },
    };
  },

  async setup({ location, session, tool }) {
    // OpenCode 1 calls this too, with nothing to hook into.
    if (!tool) return;
    // A plugin has no way to the person's screen here. Failures are in guardlint's log, and in the next brief.
    const hook = connect(location.directory, () => undefined);
    await tool.hook("execute.before", hook.before);
    await tool.hook("execute.after", async (call) => {
      const text = call.result && (await hook.after(call));
      if (!text) return;
      const { content = [] } = call.result;
      const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
      call.result = { ...call.result, content: [...parts, { type: "text", text }] };
    });
    await session.hook("prompt", hook.start);
    await session.hook("context", (request) => {
      const text = hook.getBrief(request);
      if (text) request.system.push({ type: "text", text });
    });
  },
};

import path from "node:path";
import type { HookEvent } from "../../agents/call.ts";
import type { Config } from "../../project/config/schema.ts";
import { PROBE_SESSION_ID } from "../../agents/probe.ts";
import type { Client, ToolCall } from "../../agents/client.ts";
import { getValueAt, readLooseJson } from "../../project/edit/json.ts";
import { findCommand } from "./client-settings.ts";
import { failed, passed, RUN_INIT, warned, type Outcome } from "./result.ts";
import type { LintProbe } from "./rules.ts";
import { describeAnswer, isRefusedByTeam, runProbe, type ProbeResult } from "./shell.ts";

const REINSTALL = "Install the project's dependencies, and run `guardlint init`.";

/** For each guard, a command that it refuses. The hook only judges them: none is run. */
const REFUSED_COMMANDS = [
  ["hook-bypass", "git commit --no-verify -m probe"],
  ["destructive-git", "git push --force probe"],
  ["self-mod", "rm guardlint.config.json"],
] as const;

export interface ProbeTarget {
  root: string;
  client: Client;
  settings: unknown;
  config: Config;
}

/** Sends a call as the client would. `undefined` means that the client would run no hook of ours for it. */
function send(
  { root, client, settings }: ProbeTarget,
  event: HookEvent,
  call?: ToolCall,
): ProbeResult | undefined {
  const command = findCommand(settings, client, event, call?.tool_name);
  if (command === undefined) return undefined;
  const payload = {
    session_id: PROBE_SESSION_ID,
    cwd: root,
    hook_event_name: client.events[event].name,
    ...client.probe.fields(root),
    ...call,
  };
  const env = client.projectVariable ? { [client.projectVariable]: root } : {};
  return runProbe(command, {
    cwd: root,
    input: JSON.stringify(client.probe.respell?.(payload) ?? payload),
    env,
  });
}

/** By the reason, since clients differ in the exit code and stream of a block, and a shell's syntax error exits 2 too. */
function isBlock({ status, stdout, stderr }: ProbeResult): boolean {
  return (status === 2 ? stdout + stderr : stdout).includes("Blocked by guardlint (");
}

function describeMissing({ client }: ProbeTarget, event: HookEvent, call?: ToolCall): Outcome {
  const tool = call ? ` for ${call.tool_name}` : "";
  return failed(
    `${client.settingsFile} has no ${client.events[event].name} hook of guardlint's${tool}.`,
    RUN_INIT,
  );
}

function probePair(target: ProbeTarget, what: string, bad: ToolCall, good: ToolCall): Outcome {
  const refused = send(target, "before-tool", bad);
  if (!refused) return describeMissing(target, "before-tool", bad);
  if (!isBlock(refused)) {
    return failed(`It did not block ${what} (${describeAnswer(refused)}).`, REINSTALL);
  }
  const allowed = send(target, "before-tool", good);
  if (allowed?.status === 0 && !isBlock(allowed)) return passed(`blocks ${what}, and passes a clean call`);
  if (allowed && isRefusedByTeam(allowed)) return passed(`blocks ${what}`);
  return failed(
    `It refused a clean call (${allowed ? describeAnswer(allowed) : "no hook"}).`,
    "Do what that message says.",
  );
}

export function probeShell(target: ProbeTarget): Outcome {
  const { shell } = target.client.probe;
  const [, command] = REFUSED_COMMANDS.find(([guard]) => target.config.guards[guard] === "block") ?? [];
  if (command === undefined)
    return warned("No shell guard is set to block.", "See `guards` in guardlint.config.json.");
  return probePair(target, `\`${command}\``, shell(command), shell("git status"));
}

export function probeEdit(target: ProbeTarget, probe: LintProbe): Outcome {
  const { root, client, config } = target;
  if (config.guards.lint !== "block") {
    return warned(
      `The lint guard is set to "${config.guards.lint}".`,
      "See `guards` in guardlint.config.json.",
    );
  }
  const write = (text: string) => client.probe.write(path.join(root, probe.file), text);
  // An active task's scope or TDD phase may rightly refuse any new file. That is no fault of the wiring.
  const outcome = probePair(target, probe.rule, write(probe.bad), write(probe.good));
  const isWorkflowBlock = /^It refused .*guardlint \((?:worktree-scope|tdd-phase)\)/.test(outcome.detail);
  return isWorkflowBlock ? passed("blocks a write outside the active task") : outcome;
}

/** The events after a tool and at the end of a turn judge what has changed on disk, so any verdict will do. */
export function probeQuietEvents(target: ProbeTarget): Outcome {
  const calls = [
    ["after-tool", target.client.probe.shell("git status")],
    ["turn-end", undefined],
  ] as const;
  for (const [event, call] of calls) {
    const answer = send(target, event, call);
    if (!answer) return describeMissing(target, event, call);
    if (answer.status !== 0 && !isBlock(answer))
      return failed(`${target.client.events[event].name} failed (${describeAnswer(answer)}).`, REINSTALL);
  }
  return passed("both hooks answer");
}

export function probeSessionStart(target: ProbeTarget): Outcome {
  const answer = send(target, "session-start");
  if (!answer) return describeMissing(target, "session-start");
  const brief = getValueAt(readLooseJson(answer.stdout), target.client.probe.briefPath);
  if (answer.status === 0 && typeof brief === "string" && !brief.includes("guards are off")) {
    return passed(`gives a brief of ${Buffer.byteLength(brief)} bytes`);
  }
  return failed(
    typeof brief === "string" ? brief : `It gave no brief (${describeAnswer(answer)}).`,
    REINSTALL,
  );
}

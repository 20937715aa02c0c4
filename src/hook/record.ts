import { resolve } from "node:path";
import type { HookCall } from "../agents/call.ts";
import { recordEvents, type GuardEvent } from "../project/events/log.ts";
import { isInside, resolveLinks, toRelative } from "../platform/files/paths.ts";
import { findRepository, type Repository } from "../platform/git/repository.ts";
import { toErrorRuling, type Ruling } from "./ruling.ts";

/** Longer than any real path. */
const MAX_PATH_LENGTH = 1024;

/** Logs each verdict of a call, or one `passed`. Only an error's message is kept: others may quote the agent's text. */
export function recordCall(repository: Repository, call: HookCall, rulings: readonly Ruling[]): void {
  const common = { client: call.client, event: call.event, duration_ms: getDuration() };
  const events = rulings.map(({ outcome, guard, rule, path, message }): GuardEvent => ({
    ...common,
    // The hook never learns the answer, so a question counts as the stop that it was.
    verdict: outcome === "asked" ? "blocked" : outcome,
    guard,
    rule,
    path: path && toLoggedPath(repository, path),
    detail: outcome === "error" ? message : outcome === "asked" ? "asked the person" : undefined,
  }));
  // The pass before the tool has counted this tool call already.
  if (events.length === 0 && call.event !== "after-tool") {
    const [first] = call.actions;
    const path = first && "path" in first ? toLoggedPath(repository, first.path) : undefined;
    events.push({ ...common, verdict: "passed", path });
  }
  recordEvents(repository, events);
}

/** Logs a failure that came before any verdict, in the repository of `cwd`, or else the one that the hook was started in. */
export function recordFailure(error: unknown, cwd = "."): void {
  try {
    const repository = findRepository(resolve(cwd)) ?? findRepository(process.cwd());
    if (!repository) return;
    const { guard, message } = toErrorRuling("hook", error);
    recordEvents(repository, [
      { client: "unknown", verdict: "error", guard, detail: message, duration_ms: getDuration() },
    ]);
  } catch {
    // The folder is gone, and its log with it.
  }
}

/** From the start of the process, which is what the agent waits for. */
function getDuration(): number {
  return Math.round(process.uptime() * 10_000) / 10;
}

function toLoggedPath({ root }: Repository, named: string): string {
  const file = named.slice(0, MAX_PATH_LENGTH);
  const inRoot = isInside(root, file) ? file : resolveLinks(file);
  return isInside(root, inRoot) ? toRelative(root, inRoot) || "." : file;
}

import path from "node:path";
import type { Adapter } from "./adapter.ts";
import type { HookCall } from "./call.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { getString, type Payload } from "./payload.ts";

/** The first that claims a payload gets it. */
const adapters: readonly Adapter[] = [cursor, gemini, codex, claude];

/** The call that a payload stands for, or `undefined` for an event that guardlint has no part in. */
export function readCall(payload: Payload): { adapter: Adapter; call: HookCall } | undefined {
  const name = getString(payload, "hook_event_name") ?? "";
  const adapter = adapters.find((each) => Object.hasOwn(each.events, name) && each.isSender(payload));
  const event = adapter?.events[name];
  if (!adapter || !event) return undefined;

  const session = adapter.readSession(payload);
  const cwd = path.resolve(session.cwd ?? ".");
  const isToolEvent = event === "before-tool" || event === "after-tool";
  const actions = isToolEvent ? adapter.readActions(payload, { cwd, hasRun: event === "after-tool" }) : [];
  if (isToolEvent && actions.length === 0) return undefined;
  return { adapter, call: { ...session, client: adapter.client, event, cwd, actions } };
}

import path from "node:path";
import type { HookCall, HookEvent, Reply } from "./call.ts";
import type { Client } from "./client.ts";
import { CLIENTS, DEFAULT_CLIENT } from "./clients/index.ts";
import type { Payload } from "./payload.ts";

/** The call that a payload stands for, or `undefined` for an event that guardlint has no part in. */
export function readCall(payload: Payload): { client: Client; call: HookCall } | undefined {
  const client = findSender(payload);
  const event = findEvent(client, payload);
  if (!event) return undefined;

  const sender = client.readSender(payload);
  const cwd = path.resolve(sender.cwd ?? ".");
  const isToolEvent = event === "before-tool" || event === "after-tool";
  const actions = isToolEvent ? client.readActions(payload, { cwd, hasRun: event === "after-tool" }) : [];
  if (isToolEvent && actions.length === 0) return undefined;
  return { client, call: { ...sender, client: client.id, event, cwd, actions } };
}

/** Lets a call go on that was not judged. Not every client takes silence for that. */
export function replyUnjudged(payload: Payload): Reply {
  return findSender(payload).reply({}, undefined, payload);
}

function findSender(payload: Payload): Client {
  return CLIENTS.findLast((client) => client.isSender(payload)) ?? DEFAULT_CLIENT;
}

function findEvent({ events, readEventName }: Client, payload: Payload): HookEvent | undefined {
  const sent = readEventName?.(payload) ?? payload.hook_event_name;
  return (Object.keys(events) as HookEvent[]).find((event) => {
    const { name, fallback = name, aliases = [] } = events[event];
    return [name, fallback, ...aliases].some((each) => each === sent);
  });
}

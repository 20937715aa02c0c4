import path from "node:path";
import type { HookCall, HookEvent, Reply } from "./call.ts";
import type { Client } from "./client.ts";
import { CLIENTS, DEFAULT_CLIENT } from "./clients/index.ts";
import type { Payload } from "./payload.ts";
import { describeUnknownCall } from "./unknown-call.ts";

interface ReceivedCall {
  client: Client;
  call: HookCall;
  /** What two deliveries of one call share, where the client may send two. */
  deliveryKey: string | undefined;
}

/** The call that a payload stands for, or `undefined` for an event or a tool that guardlint has no part in. */
export function readCall(sent: Payload): ReceivedCall | undefined {
  const { client, payload, event } = identify(sent);
  if (!event) return undefined;

  const sender = client.readSender(payload);
  const cwd = path.resolve(sender.cwd ?? ".");
  const isToolEvent = event === "before-tool" || event === "after-tool";
  const actions = isToolEvent ? client.readActions(payload, { cwd, hasRun: event === "after-tool" }) : [];
  if (isToolEvent && actions.length === 0) return undefined;
  const call = { ...sender, client: client.id, event, cwd, actions };
  return { client, call, deliveryKey: client.getDeliveryKey?.(payload) };
}

/** For a payload that `readCall` passed over: why it may be a tool call that needed judging. */
export function findUnreadCall(sent: Payload): string | undefined {
  const { payload, event } = identify(sent);
  return describeUnknownCall(payload, event);
}

/** Lets a call go on that was not judged. Not every client takes silence for that. */
export function replyUnjudged(sent: Payload, notice?: string): Reply {
  const { client, payload } = identify(sent);
  return client.reply({ notice }, undefined, payload);
}

function identify(sent: Payload): { client: Client; payload: Payload; event: HookEvent | undefined } {
  const client = CLIENTS.findLast((each) => each.isSender(sent)) ?? DEFAULT_CLIENT;
  const payload = client.translate?.(sent) ?? sent;
  const event = (Object.keys(client.events) as HookEvent[]).find((each) => {
    const { name, fallback = name, aliases = [] } = client.events[each];
    return [name, fallback, ...aliases].some((known) => known === payload.hook_event_name);
  });
  return { client, payload, event };
}

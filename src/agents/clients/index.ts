import { GuardlintError } from "../../platform/errors.ts";
import { claude } from "./claude.ts";
import type { ClientSetup } from "./client.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";

export const CLIENTS: readonly ClientSetup[] = [claude, codex, gemini, cursor];

/** For a project that shows no sign of any. */
export const DEFAULT_CLIENT = claude;

/** The clients with these ids, in any letter case. */
export function getClients(ids: readonly string[]): ClientSetup[] {
  const wanted = ids.map((id) => id.toLowerCase());
  const known = CLIENTS.map((client) => client.id);
  const unknown = wanted.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new GuardlintError(`Unknown agent "${unknown}". Choose from ${known.join(", ")}.`);
  return CLIENTS.filter((client) => wanted.includes(client.id));
}

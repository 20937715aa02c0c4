import { homedir } from "node:os";
import path from "node:path";
import { GuardlintError } from "../../platform/errors.ts";
import type { Client } from "../client.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";

/** Clients copy the payloads of those before them and add to them, so the last that claims a payload gets it. */
export const CLIENTS: readonly Client[] = [claude, codex, gemini, cursor, copilot, opencode];

/** For a project that shows no sign of any. */
export const DEFAULT_CLIENT = claude;

/** The clients with these ids, in any letter case. */
export function getClients(ids: readonly string[]): Client[] {
  const wanted = ids.map((id) => id.toLowerCase());
  const known = CLIENTS.map((client) => client.id);
  const unknown = wanted.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new GuardlintError(`Unknown agent "${unknown}". Choose from ${known.join(", ")}.`);
  return CLIENTS.filter((client) => wanted.includes(client.id));
}

/** The folder that the client reads the person's own settings from. */
export function getClientHome({ home: { folder, movedBy } }: Client): string {
  const moved = movedBy && process.env[movedBy.variable];
  return moved ? path.resolve(moved, movedBy.folder) : path.join(homedir(), folder);
}

/** Every client's settings in a project, from the folder that they govern. */
export const PROJECT_SETTINGS = CLIENTS.flatMap((client) => [client.settingsFile, ...client.otherSettings]);

/** Every client's settings in the home folder, and wherever a variable has moved them. */
export function listHomeSettings(): string[] {
  return CLIENTS.flatMap((client) =>
    [...new Set([getClientHome(client), path.join(homedir(), client.home.folder)])].flatMap((folder) =>
      client.home.settings.map((file) => path.join(folder, file)),
    ),
  );
}

/** The variables in which clients name a folder. */
export const FOLDER_VARIABLES = CLIENTS.flatMap(({ projectVariable, home }) =>
  [projectVariable, home.movedBy?.variable].filter((name) => name !== undefined),
);

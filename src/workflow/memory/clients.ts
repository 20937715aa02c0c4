import path from "node:path";
import { CLIENTS } from "../../agents/clients/index.ts";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { findSpelling } from "../../platform/files/spelling.ts";
import { isLink } from "../../platform/files/paths.ts";
import { DEFAULT_GLOSSARY } from "../../project/paths/glossary.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";

export const DEFAULT_TARGETS = [
  ...new Set(CLIENTS.flatMap(({ memoryFile, instructions }) => memoryFile ?? instructions.files)),
];
/** The one that most clients read. */
const COMMON_TARGET = "AGENTS.md";
/** guardlint writes these under `.claude` for any client. */
const OWN_FILES = [DEFAULT_GLOSSARY, ANTI_PATTERNS_FILE];

/** The instruction files of the clients that the repository shows signs of. Not the machine, so that CI agrees. */
export function findTargetsInUse(root: string): string[] {
  const inUse = CLIENTS.filter((client) => listSigns(root, client.signs).length > 0);
  const targets = inUse.map(
    ({ memoryFile, instructions }) => memoryFile ?? listSigns(root, instructions.files)[0] ?? COMMON_TARGET,
  );
  return targets.length > 0 ? [...new Set(targets)] : [COMMON_TARGET];
}

/** Those of these files and folders that exist, and that guardlint did not make for its own files. */
export function listSigns(root: string, signs: readonly string[]): string[] {
  return signs.filter((sign) => isSign(root, findSpelling(root, sign)));
}

function isSign(root: string, name: string): boolean {
  const file = path.join(root, name);
  if (OWN_FILES.includes(name)) return false;
  const inside = OWN_FILES.some((own) => own.startsWith(`${name}/`)) ? listFolder(file) : [];
  if (inside.length > 0) return inside.some((child) => isSign(root, `${name}/${child}`));
  return getStats(file) !== undefined || isLink(file);
}

import path from "node:path";
import { CLIENTS } from "../../agents/clients/index.ts";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { findSpelling } from "../../platform/files/spelling.ts";
import { isLink } from "../../platform/files/paths.ts";
import { DEFAULT_GLOSSARY } from "../../project/paths/glossary.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";

export const DEFAULT_TARGETS = CLIENTS.map(({ memoryFile }) => memoryFile);
/** The one that most clients read. */
const COMMON_TARGET = "AGENTS.md";
/** guardlint writes these under `.claude` for any client. */
const OWN_FILES = [DEFAULT_GLOSSARY, ANTI_PATTERNS_FILE];

/** The instruction files of the clients that the repository shows signs of. Not the machine, so that CI agrees. */
export function findTargetsInUse(root: string): string[] {
  const inUse = CLIENTS.filter(({ signs }) => signs.some((sign) => isSign(root, findSpelling(root, sign))));
  return inUse.length > 0 ? inUse.map(({ memoryFile }) => memoryFile) : [COMMON_TARGET];
}

function isSign(root: string, name: string): boolean {
  const file = path.join(root, name);
  if (OWN_FILES.includes(name)) return false;
  const inside = OWN_FILES.some((own) => own.startsWith(`${name}/`)) ? listFolder(file) : [];
  if (inside.length > 0) return inside.some((child) => isSign(root, `${name}/${child}`));
  return getStats(file) !== undefined || isLink(file);
}

import path from "node:path";
import { resolveLinks, toRelative } from "../../platform/files/paths.ts";
import { getStats, readBytes, readSource } from "../../platform/files/read.ts";
import { findSpelling } from "../../platform/files/spelling.ts";
import { removeCodeSpans } from "../../platform/markdown/escape.ts";
import { getProse, parseOutline } from "../../platform/markdown/outline.ts";
import { GuardlintError } from "../../platform/errors.ts";

/** One real file, and each configured path that leads to it. */
export interface Target {
  file: string;
  /** The same from the root. */
  path: string;
  names: [string, ...string[]];
}

/** Codex's default `project_doc_max_bytes`. It drops the rest of a longer file without a word. */
const CODEX_MAX_BYTES = 32_768;
/** The files whose clients replace `@path` with that file's text. */
const EXPANDS_IMPORTS = /^(?:CLAUDE(?:\.local)?|GEMINI)\.md$/;
/** Without `alwaysApply`, Cursor attaches a rule only on request. */
const CURSOR_RULE_HEADER = "---\ndescription: Project memory\nalwaysApply: true\n---\n";

export function groupTargets(root: string, names: readonly string[]): Target[] {
  const targets = new Map<string, Target>();
  for (const name of names) {
    const file = resolveLinks(path.resolve(root, findSpelling(root, name)));
    const known = targets.get(file);
    if (known) known.names.push(name);
    else targets.set(file, { file, path: toRelative(resolveLinks(root), file), names: [name] });
  }
  return [...targets.values()];
}

/** The target's bytes, or `undefined` when it has yet to be made. */
export function readTarget({ file }: Target): Buffer | undefined {
  const bytes = readBytes(file);
  if (!bytes && getStats(file))
    throw new GuardlintError("it is not a file. Name a file in `memory.targets`.");
  return bytes;
}

/** What a new target holds above its block. */
export function getPreamble({ file, names }: Target): Buffer {
  if (names.some((name) => name.endsWith(".mdc"))) return Buffer.from(CURSOR_RULE_HEADER);
  if (path.basename(file) !== "CLAUDE.md") return Buffer.alloc(0);
  // Claude Code reads AGENTS.md only while there is no CLAUDE.md.
  const folder = path.dirname(file);
  const agents = path.join(path.basename(folder) === ".claude" ? path.dirname(folder) : folder, "AGENTS.md");
  return Buffer.from(getStats(agents)?.isFile() ? `@${toRelative(folder, agents)}\n` : "");
}

/** Whether everyone who reads this target gets the block already, through an `@import` of another. */
export function importsAnotherTarget(target: Target, text: string, targets: readonly Target[]): boolean {
  const imported = getImportedTargets(target, text, targets);
  // Two files that import each other must not both leave the block to the other.
  return imported.some(
    (other) => !getImportedTargets(other, readSource(other.file) ?? "", targets).includes(target),
  );
}

export function getCodexWarnings(
  root: string,
  target: Target,
  blockEnd: number,
  targets: readonly Target[],
): string[] {
  const name = target.names.find((candidate) => /^AGENTS(?:\.override)?\.md$/.test(path.basename(candidate)));
  if (name === undefined) return [];
  const override = name.replace(/AGENTS\.md$/, "AGENTS.override.md");
  const overrideFile = resolveLinks(path.resolve(root, override));
  if (getStats(overrideFile)?.size && targets.every(({ file }) => file !== overrideFile)) {
    return [`Codex reads ${override} in place of ${name}. Add it to \`memory.targets\`.`];
  }
  if (blockEnd <= CODEX_MAX_BYTES) return [];
  return [
    `Codex reads only the first 32,768 bytes (32 KiB) of ${name}, and the memory block ends at byte ${blockEnd}. Move the block up, or shorten the file.`,
  ];
}

function getImportedTargets(target: Target, text: string, targets: readonly Target[]): Target[] {
  if (!text.includes("@") || !target.names.every((name) => EXPANDS_IMPORTS.test(path.basename(name))))
    return [];
  const prose = removeCodeSpans(getProse(parseOutline(text))).replace(/<!--[^]*?(?:-->|$)/g, "");
  const files = new Set(
    Array.from(prose.matchAll(/(?<!\S)@(\S+)/g), ([, name = ""]) =>
      resolveLinks(path.resolve(path.dirname(target.file), name)),
    ),
  );
  return targets.filter((other) => other !== target && files.has(other.file));
}

import { lstatSync } from "node:fs";
import path from "node:path";
import type { PathAction } from "../actions.ts";
import { applyChunks } from "./apply-chunks.ts";
import { readCurrentText } from "./current-text.ts";
import { parsePatch, type Section } from "./parse-patch.ts";

interface PatchOptions {
  cwd: string;
  via: PathAction["via"];
  hasRun?: boolean;
}

/** The result of a section that succeeds without a text to check. */
const NO_TEXT = Symbol("no text");

/**
 * The writes and deletes of a Codex patch. Codex applies all of a patch or none, so if any part will fail,
 * no write carries a text.
 */
export function readPatch(source: string, { cwd, via, hasRun = false }: PatchOptions): PathAction[] {
  const { sections, isWellFormed } = parsePatch(source);
  const targets = sections.map((section) => ({ section, file: path.resolve(cwd, section.path) }));
  const canApply =
    !hasRun && isWellFormed && new Set(targets.map(({ file }) => file)).size === targets.length;
  const results = canApply ? targets.map(({ section, file }) => predict(section, file)) : [];
  const texts = results.includes(undefined) ? [] : results;

  return targets.flatMap(({ section, file }, index): PathAction[] => {
    const removal = { kind: "delete", path: file, via } as const;
    if (section.kind === "delete") return [removal];
    const text = texts[index];
    const write = { kind: "write", path: file, via, ...(typeof text === "string" && { text }) } as const;
    const destination = path.resolve(cwd, (section.kind === "update" && section.movedTo) || file);
    return destination === file ? [write] : [{ ...write, path: destination, movedFrom: file }, removal];
  });
}

/** The section's result, or `undefined` when it fails. */
function predict(section: Section, file: string): string | typeof NO_TEXT | undefined {
  if (section.kind === "add") return section.text;
  try {
    if (section.kind === "delete") return lstatSync(file, { throwIfNoEntry: false }) && NO_TEXT;
    const before = readCurrentText(file);
    return before === undefined ? undefined : applyChunks(before, section.chunks);
  } catch {
    // One file that is unreadable or too large must not keep the others from being checked.
    return NO_TEXT;
  }
}

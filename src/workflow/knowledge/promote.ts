import path from "node:path";
import { withLock } from "../../platform/files/lock.ts";
import { readText } from "../../platform/files/read.ts";
import { writeFile } from "../../platform/files/write.ts";
import { escapeInstructionLine, toOneLine } from "../../platform/markdown/escape.ts";
import { appendParagraphs, getProse, parseOutline } from "../../platform/markdown/outline.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";
import { GuardlintError } from "../../platform/errors.ts";
import type { Database } from "./database.ts";
import { findRow } from "./edit.ts";
import { ANTI_PATTERNS_HEADER } from "./refresh/anti-patterns.ts";
import { findHeading, findSectionText } from "./sections.ts";

export interface Promotion {
  title?: string;
  trap?: string;
  instead?: string;
}

const TRAP = String.raw`(?:the )?(?:traps?|pitfalls?|gotchas?|anti-?patterns?|what (?:failed|went wrong))(?![a-z])|함정|주의|삽질|안티 ?패턴`;
const REMEDY = String.raw`(?:the )?(?:(?:do |use )?instead|fix|solution|workaround)(?![a-z])|해결|대안`;
/** Every agent reads the whole file in every session. */
const MAX_TRAP_LENGTH = 4000;

export function findDevLog(database: Database, reference: string): ReturnType<typeof findRow> {
  const row = findRow(database, reference);
  if (row.content.type === "dev-log") return row;
  throw new GuardlintError(`${row.id} is of type ${row.content.type}. Only a dev-log can be promoted.`);
}

/** Adds a dev-log's trap to the anti-patterns file, unless the file has it already. */
export async function promote(
  database: Database,
  root: string,
  reference: string,
  given: Promotion,
): Promise<{ id: string; isNew: boolean }> {
  const { id, content } = findDevLog(database, reference);
  const marked = given.trap ?? findPart(content.body, TRAP);
  const trap = (marked ?? content.body.replace(/^\s*# .*/, "")).trim();
  if (trap === "" || trap.length > MAX_TRAP_LENGTH) {
    throw new GuardlintError(
      `${id} has no "Trap" section of up to ${MAX_TRAP_LENGTH} characters. Add one, or say it briefly with --trap "<text>".`,
    );
  }
  const found = given.instead ?? findPart(content.body, REMEDY);
  const remedy = found && !trap.includes(found) && found.length <= MAX_TRAP_LENGTH ? found : undefined;
  const pointer = `From dev-log ${id}: \`guardlint docs show ${id}\``;
  const entry = [
    `## ${escapeInstructionLine(toOneLine(given.title ?? content.title))}`,
    quote(trap),
    ...(remedy ? ["Instead:", quote(remedy)] : []),
    `${pointer}\n`,
  ].join("\n\n");

  const file = path.join(root, ANTI_PATTERNS_FILE);
  return withLock(file, () => {
    const text = readText(file, { keepBom: true }) ?? ANTI_PATTERNS_HEADER;
    // One log may hold several traps, each promoted with --trap.
    const isNew =
      !text.includes(pointer) ||
      (given.trap !== undefined && !text.replaceAll("\r\n", "\n").includes(quote(trap)));
    if (isNew) writeFile(file, appendParagraphs(text, entry));
    return { id, isNew };
  });
}

/** The section with such a heading, or else the paragraph with such a label, as in `**Trap:** …`. */
function findPart(body: string, names: string): string | undefined {
  const outline = parseOutline(body);
  const sections = {
    ...outline,
    headings: outline.headings.filter(({ start, level }) => start > 0 || level > 1),
  };
  const labelled = new RegExp(
    String.raw`^[-*+ ]{0,6}(?:${names})[가-힣 ]{0,4}\**:\**(.*(?:\n(?![-*+] |#|[^\n:]{1,20}:).+)*)`,
    "im",
  );
  const headed = new RegExp(String.raw`^[^\p{L}]*(?:${names})`, "iu");
  // In `## Trap: retrying on 401`, the heading is part of what is said.
  const lead = findHeading(sections, headed)?.text.split(/: (.*)/)[1] ?? "";
  const section = `${lead}\n\n${findSectionText(sections, headed) ?? ""}`.trim();
  return section || labelled.exec(getProse(outline).normalize("NFC"))?.[1]?.trim() || undefined;
}

/** In a quotation, the log's own headings and unclosed fences cannot spill into the file around it. */
function quote(markdown: string): string {
  const { lines, codeLines } = parseOutline(markdown);
  return lines
    .map((line, index) => `> ${codeLines.has(index) ? line : escapeInstructionLine(line)}`.trimEnd())
    .join("\n");
}

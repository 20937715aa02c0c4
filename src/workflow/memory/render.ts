import { escapeInstructionLine, toOneLine } from "../../platform/markdown/escape.ts";
import { ENTRY_TYPES, type Entry, type EntryType } from "../../analysis/memory/format.ts";
import { ANTI_PATTERNS_FILE } from "../../project/paths/memory.ts";

const HEADINGS: Record<EntryType, string> = {
  decision: "Decisions",
  rejected: "Rejected approaches",
  bug: "Known bugs",
  convention: "Conventions",
  note: "Notes",
};

/** The text between the markers. Its blank lines are those that Prettier wants. */
export function renderBlock(entries: readonly Entry[], glossary: string): string {
  const groups = ENTRY_TYPES.flatMap((type) => {
    const lines = entries.filter((entry) => entry.type === type).map(renderEntry);
    return lines.length === 0 ? [] : [`### ${HEADINGS[type]}`, lines.join("\n")];
  });
  const paragraphs = [
    "## Project memory",
    "The team has settled what is listed here: follow it. Record more with `guardlint memory add`, then `guardlint memory sync`.",
    `Before you write code, read \`${ANTI_PATTERNS_FILE}\` (what has already failed) and \`${glossary}\` (the glossary), where they exist. \`guardlint docs search\` finds past work.`,
    ...groups,
  ];
  return `\n${paragraphs.join("\n\n")}\n\n`;
}

/** The id comes first, so that no text can open a fence or a heading. */
function renderEntry(entry: Entry): string {
  return `- [#${entry.id}] ${escapeInstructionLine(describeEntry(entry))}`;
}

export function describeEntry({ text, reason, tags, bans }: Entry): string {
  const details = [
    reason ? `reason: ${reason}` : [],
    bans.length > 0 ? `never import ${bans.map((name) => `\`${name}\``).join(", ")}` : [],
    tags.length > 0 ? `tags: ${tags.join(", ")}` : [],
  ].flat();
  return toOneLine(details.length > 0 ? `${text} (${details.join("; ")})` : text);
}

// The format: https://github.com/openai/codex/tree/main/codex-rs/apply-patch

export interface Chunk {
  /** The text after `@@`. The search resumes below the line that matches it. */
  anchor?: string;
  lines: { sign: " " | "-" | "+"; text: string }[];
  isAtEnd: boolean;
}

export type Section =
  { kind: "add"; path: string; text: string } | { kind: "delete"; path: string } | UpdateSection;

interface UpdateSection {
  kind: "update";
  path: string;
  movedTo?: string;
  chunks: Chunk[];
}

export interface Patch {
  /** Also of a patch that is not well formed, so that its paths can be guarded. */
  sections: Section[];
  isWellFormed: boolean;
}

const HEADER = /^\*\*\* (Add|Delete|Update) File: (.+)/s;
const MOVE = "*** Move to: ";

export function parsePatch(source: string): Patch {
  const lines = source.trim().split(/\r?\n/);
  const isInHeredoc = /^<<(['"]?)EOF\1$/.test(lines[0] ?? "") && lines.at(-1)?.endsWith("EOF");
  const body = isInHeredoc ? lines.slice(1, -1) : lines;
  const isOpened = body[0]?.trim() === "*** Begin Patch";
  const isClosed = body.at(-1)?.trim() === "*** End Patch";

  const sections: Section[] = [];
  let isWellFormed = isOpened && isClosed;
  for (const line of body.slice(isOpened ? 1 : 0, isClosed ? -1 : undefined)) {
    const section = sections.at(-1);
    // In an update, an indented header is a line of context.
    const [, verb, path] = HEADER.exec(section?.kind === "update" ? line.trimEnd() : line.trim()) ?? [];
    if (path !== undefined) sections.push(startSection(verb, path));
    else if (!addLine(section, line)) isWellFormed = false;
  }
  return { sections, isWellFormed: isWellFormed && sections.every(isComplete) };
}

function startSection(verb: string | undefined, path: string): Section {
  if (verb === "Add") return { kind: "add", path, text: "" };
  return verb === "Delete" ? { kind: "delete", path } : { kind: "update", path, chunks: [] };
}

/** Returns whether the line belongs where it stands. */
function addLine(section: Section | undefined, line: string): boolean {
  if (section === undefined) return line.trim().startsWith("*** Environment ID:");
  if (section.kind === "update") return addUpdateLine(section, line);
  if (section.kind === "delete" || !line.startsWith("+")) return false;
  section.text += `${line.slice(1)}\n`;
  return true;
}

function addUpdateLine(section: UpdateSection, line: string): boolean {
  const marker = line.trimEnd();
  const chunk = section.chunks.at(-1);
  const sign = line.charAt(0) || " ";
  if (marker === "@@" || marker.startsWith("@@ ")) {
    section.chunks.push({ anchor: marker.slice("@@ ".length) || undefined, lines: [], isAtEnd: false });
  } else if (chunk?.isAtEnd) {
    return marker === "";
  } else if (!chunk && section.movedTo === undefined && marker.startsWith(MOVE)) {
    section.movedTo = marker.slice(MOVE.length);
  } else if (marker === "*** End of File") {
    if (chunk) chunk.isAtEnd = true;
  } else if (sign === " " || sign === "-" || sign === "+") {
    const change = { sign, text: line.slice(1) } as const;
    if (chunk) chunk.lines.push(change);
    else section.chunks.push({ lines: [change], isAtEnd: false });
  } else {
    return false;
  }
  return true;
}

function isComplete(section: Section): boolean {
  if (section.kind !== "update") return true;
  return section.chunks.length > 0 && section.chunks.every((chunk) => chunk.lines.length > 0);
}

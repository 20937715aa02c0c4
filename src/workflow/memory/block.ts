import { appendParagraphs, getLineEnd, parseOutline } from "../../platform/markdown/outline.ts";
import { GuardlintError } from "../../platform/errors.ts";
import { moveMarkersOutOfConflicts } from "../../analysis/memory/conflict-hunks.ts";
import { END_MARKER, getMarker, START_MARKER } from "../../analysis/memory/markers.ts";

/** Latin-1 maps each byte to one character and back, so the text around the block survives in any encoding. */
const BYTES = "latin1";
const BOM = Buffer.from("\uFEFF").toString(BYTES);

export interface FileWithBlock {
  bytes: Buffer;
  /** The offset at which the END marker starts. */
  blockEnd: number;
}

/** Puts `block` between a file's markers, or adds both at its end. Throws where it cannot tell the block's place. */
export function placeBlock(file: Buffer, block: string, { isUnmerged = false } = {}): FileWithBlock {
  const { bom, text: original } = decode(file);
  const text = isUnmerged ? moveMarkersOutOfConflicts(original) : original;
  const parts =
    splitAtBlock(text) ?? splitAtBlock(appendParagraphs(text, `${START_MARKER}\n${END_MARKER}\n`));
  if (!parts)
    throw new GuardlintError("it ends inside a code fence, where the block would be text. Close the fence.");

  const inside = Buffer.from(block.replaceAll("\n", parts.lineEnd)).toString(BYTES);
  const head = bom + parts.before + inside;
  return { bytes: Buffer.from(head + parts.after, BYTES), blockEnd: head.length };
}

/** Leaves nothing between the markers, if the file has any. */
export function emptyBlock(file: Buffer, { isUnmerged = false } = {}): Buffer {
  return hasBlock(file, { isUnmerged }) ? placeBlock(file, "", { isUnmerged }).bytes : file;
}

/** Throws when its markers do not pair up. */
export function hasBlock(file: Buffer, { isUnmerged = false } = {}): boolean {
  if (!file.includes("AGENT-MEMORY:")) return false;
  const { text } = decode(file);
  return splitAtBlock(isUnmerged ? moveMarkersOutOfConflicts(text) : text) !== undefined;
}

function decode(file: Buffer): { bom: string; text: string } {
  if (file.includes(0)) throw new GuardlintError("it is not UTF-8 text. Save it as UTF-8.");
  const text = file.toString(BYTES);
  const bom = text.startsWith(BOM) ? BOM : "";
  return { bom, text: text.slice(bom.length) };
}

/** `before` ends with the START line, and `after` begins with the END line. */
function splitAtBlock(text: string): { before: string; after: string; lineEnd: string } | undefined {
  if (!text.includes("AGENT-MEMORY:")) return undefined;
  const { lines, codeLines } = parseOutline(text);
  const markers = lines.flatMap((line, index) => {
    const kind = getMarker(line);
    return kind === undefined || codeLines.has(index) ? [] : [{ kind, index }];
  });
  const [start, end] = markers;
  if (!start) return undefined;
  if (markers.length !== 2 || start.kind !== "START" || end?.kind !== "END") {
    const found = markers.slice(0, 6).map(({ kind, index }) => `${kind} on line ${index + 1}`);
    throw new GuardlintError(
      `it needs one AGENT-MEMORY:START marker and then one AGENT-MEMORY:END, and has ${found.join(", ")}. Mend them by hand.`,
    );
  }
  return {
    before: lines.slice(0, start.index + 1).join(""),
    after: lines.slice(end.index).join(""),
    lineEnd: getLineEnd(lines[start.index] ?? ""),
  };
}

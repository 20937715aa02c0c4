import { splitLines } from "../../platform/markdown/outline.ts";
import { getMarker } from "./markers.ts";

/** One side of a conflict: git's line that opens it (`<<<<<<<`, `|||||||` or `=======`), and its text. */
interface Side {
  opening: string;
  lines: string[];
}

export function hasConflictHunk(text: string): boolean {
  return /^\uFEFF?<{7,} /m.test(text);
}

/**
 * Git may draw a conflict across a marker, which leaves the file with two of it. This shrinks such conflicts to the
 * text outside the block, and drops those where that text is the same on both sides.
 */
export function moveMarkersOutOfConflicts(text: string): string {
  const output: string[] = [];
  let sides: Side[] = [];
  for (const line of splitLines(text)) {
    if (sides.length === 0 ? /^<{7,} /.test(line) : /^(?:\|{7,} |={7,}\s*$)/.test(line)) {
      sides.push({ opening: line, lines: [] });
    } else if (sides.length > 0 && /^>{7,} /.test(line)) {
      output.push(shrinkHunk(sides, line));
      sides = [];
    } else {
      (sides.at(-1)?.lines ?? output).push(line);
    }
  }
  return output.join("") + joinSides(sides);
}

function shrinkHunk(sides: Side[], closing: string): string {
  const [ours, theirs] = [sides.at(0), sides.at(-1)];
  const markers = getMarkers(ours);
  const isPlain = sides.length === 2 || (sides.length === 3 && sides[1]?.opening.startsWith("|"));
  if (
    !ours ||
    !isPlain ||
    !["START", "END", "START END"].includes(markers) ||
    getMarkers(theirs) !== markers
  ) {
    return joinSides(sides) + closing;
  }

  const toHunk = (part: "before" | "after") => {
    const parts = sides.map((side) => ({ ...side, lines: cutAtMarkers(side.lines, markers)[part] }));
    const [first = "", last] = [parts.at(0), parts.at(-1)].map((side) => side?.lines.join(""));
    // With diff3 markers the base shows when only one side changed this part.
    const base =
      sides.length === 3 && getMarkers(sides[1]) === markers ? parts[1]?.lines.join("") : undefined;
    if (first === last || last === base) return first;
    return first === base ? (last ?? "") : joinSides(parts) + closing;
  };
  return toHunk("before") + cutAtMarkers(ours.lines, markers).block.join("") + toHunk("after");
}

/** A base from before the block was added has no markers, and counts as text above it. */
function cutAtMarkers(lines: string[], markers: string): Record<"before" | "block" | "after", string[]> {
  const find = (kind: string) => lines.findIndex((line) => getMarker(line) === kind);
  const start = markers.startsWith("START") ? find("START") : 0;
  const end = markers.endsWith("END") && find("END") >= 0 ? find("END") + 1 : lines.length;
  return start < 0
    ? { before: lines, block: [], after: [] }
    : { before: lines.slice(0, start), block: lines.slice(start, end), after: lines.slice(end) };
}

function getMarkers(side: Side | undefined): string {
  return side?.lines.flatMap((line) => getMarker(line) ?? []).join(" ") ?? "";
}

function joinSides(sides: Side[]): string {
  return sides.map(({ opening, lines }) => opening + lines.join("")).join("");
}

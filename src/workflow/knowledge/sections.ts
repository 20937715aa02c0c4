import type { Heading, Outline } from "../../platform/markdown/outline.ts";

export interface Section {
  /** Empty above the first heading. */
  heading: string;
  /** With its heading line. Joined, a document's sections are its body. */
  text: string;
}

/** A heading is stored again with each part of its section, up to this length. */
const MAX_HEADING_LENGTH = 300;
/** A section past this length is cut at the next line or word, so that a long one ranks and quotes as well as a short one. */
const PART_LENGTH = 4000;
const PART = new RegExp(String.raw`[^]{1,${PART_LENGTH}}(?:[^\n]{0,200}\n|\S{0,200})`, "gu");

export function splitSections({ lines, headings }: Outline): Section[] {
  const starts = [{ start: 0, text: "" }, ...headings];
  const sections = starts.flatMap(({ start, text: heading }, index) => {
    const text = lines.slice(start, starts[index + 1]?.start).join("");
    return (text.match(PART) ?? []).map((part) => ({ heading: toPlainHeading(heading), text: part }));
  });
  return sections.length > 0 ? sections : [{ heading: "", text: "" }];
}

/** Without code marks, bold marks, and the `{#anchor}` or MDX comment that site generators add. */
export function toPlainHeading(heading: string): string {
  return heading
    .slice(0, MAX_HEADING_LENGTH)
    .replace(/\{(?:#|\/\*)[^{}]*\}$|`|\*\*/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function findHeading({ headings }: Outline, pattern: RegExp): Heading | undefined {
  return headings.find(({ text }) => pattern.test(toPlainHeading(text).normalize("NFC")));
}

/** The text below the first heading that matches, down to the next heading of its level or above. */
export function findSectionText(outline: Outline, pattern: RegExp): string | undefined {
  const { lines, headings } = outline;
  const found = findHeading(outline, pattern);
  if (!found) return undefined;
  const next = headings.find(({ start, level }) => start > found.start && level <= found.level);
  return lines.slice(found.end, next?.start).join("").trim();
}

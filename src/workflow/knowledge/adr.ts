import path from "node:path";
import { getProse, type Outline } from "../../platform/markdown/outline.ts";
import { findSectionText } from "./sections.ts";

/** adr-tools long spelled it with a c. */
const SUPERSEDED = /(?<!\bnot )\bsuper[sc]eded\b|대체(?:됨|되었|됐)/i;
const STATUS_HEADING = /^(?:\d+\. )?(?:status|상태)(?: ?\(.*\))?:?$/i;
const STATUS_LINE = /^(?:[-*+] )?\**(?:status|상태)\**:\**(.+)/im;
const DATE_LINE = /^(?:[-*+] )?\**(?:date|날짜|작성일)\**:[* ]*(\d{4}-\d\d-\d\d)/im;
const DECISION_HEADING = /^(?:decision(?: outcome)?|결정(?: ?사항)?)$/i;

/** What a record says of its status: adr-tools has a section for it, and MADR before version 3 a list item. */
export function findStatusText(outline: Outline): string | undefined {
  return (
    findSectionText(outline, STATUS_HEADING) ?? STATUS_LINE.exec(getProse(outline).normalize("NFC"))?.[1]
  );
}

/** The line that decides, as plain text. */
export function summarizeStatus(statusText: string): string | undefined {
  const lines = statusText
    .normalize("NFC")
    .split("\n")
    .filter((line) => line.trim() !== "");
  return (lines.find(isSuperseded) ?? lines[0])
    ?.slice(0, 300)
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/^[-+] |[*`]/g, "")
    .trim();
}

export function isSuperseded(status: string): boolean {
  return SUPERSEDED.test(status);
}

export function findDate(prose: string): string | undefined {
  return DATE_LINE.exec(prose)?.[1];
}

/** The number in a name such as `0007-use-postgres.md` or `ADR-7.md`. A date is not one. */
export function getAdrNumber(source: string): number | undefined {
  const digits = /^(?:adr[-_]?)?(\d{1,5})(?!\d|-\d\d-\d\d)/i.exec(path.posix.basename(source))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function looksLikeAdr(source: string, outline: Outline, status: string | undefined): boolean {
  const signs = [
    getAdrNumber(source) !== undefined,
    (status ?? findStatusText(outline)) !== undefined,
    findSectionText(outline, DECISION_HEADING) !== undefined,
  ];
  return signs.filter(Boolean).length >= 2;
}

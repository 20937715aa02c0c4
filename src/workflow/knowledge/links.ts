import path from "node:path";
import { unescape } from "node:querystring";
import { getAdrNumber, isSuperseded } from "./adr.ts";
import type { Summary } from "./types.ts";

export type LinkKind = "link" | "supersedes" | "superseded-by" | "conflict";

/** A link holds a name, not a row, so that it works whichever of the two is added first. */
export interface Link {
  name: string;
  kind: LinkKind;
}

type Subject = Pick<Summary, "id" | "type" | "source">;

const FILE_LINK = /\]\((?:<([^<>\n]{1,500})>|([^\s()]{1,500}))|^ {0,3}\[[^\]\n]{1,200}\]: *(\S+)/g;
const ID_MENTION = /\b[0-9a-f]{12}\b/g;
const ADR_MENTION = /\bADR[-_ ]?#?(\d{1,5})\b/gi;
const SUPERSEDES = /^[-*+ ]*super[sc]edes\b/i;

/** Every name that a link may know a document by. */
export function getNames({ id, type, source }: Subject): string[] {
  if (source === undefined || type === "anti-pattern" || type === "memory") return [id];
  const number = type === "adr" ? getAdrNumber(source) : undefined;
  const adrNames = number === undefined ? [] : [getAdrName(number), getAdrName(number, source)];
  return [id, getFileName(source), ...adrNames];
}

function getFileName(source: string): string {
  return `file:${source.normalize("NFC").replace(/\.(?:mdx?|markdown)$/i, "")}`;
}

/** Markdown links to files, and mentions of a row's id or of an ADR's number. */
export function findLinks(subject: Subject, text: string, { isStatus = false } = {}): Link[] {
  // Each folder of ADRs has its own numbering.
  const numbering = subject.type === "adr" ? subject.source : undefined;
  return text.split("\n").flatMap((line) => {
    const names = [
      ...Array.from(line.matchAll(FILE_LINK), (match) => resolveFileLink(subject, match.slice(1).join(""))),
      ...(line.match(ID_MENTION) ?? []),
      ...Array.from(line.matchAll(ADR_MENTION), ([, number]) => getAdrName(Number(number), numbering)),
    ].filter((name) => name !== undefined);
    const kind = subject.type === "adr" && names.length > 0 ? getKind(line, isStatus) : "link";
    return names.map((name) => ({ name, kind }));
  });
}

function getKind(line: string, isStatus: boolean): LinkKind {
  if (isStatus && isSuperseded(line)) return "superseded-by";
  return SUPERSEDES.test(line) || (isStatus && /\bsuper[sc]edes\b/i.test(line)) ? "supersedes" : "link";
}

function getAdrName(number: number, sibling?: string): string {
  return sibling === undefined ? `adr:${number}` : `adr:${path.posix.dirname(sibling)}/${number}`;
}

function resolveFileLink({ source = "" }: Subject, address: string): string | undefined {
  const target = unescape(address.replace(/[#?].*/, ""));
  if (target === "" || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return undefined;
  return getFileName(path.posix.join(target.startsWith("/") ? "." : path.posix.dirname(source), target));
}

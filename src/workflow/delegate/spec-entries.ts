import { normalizePattern } from "../ledger/patterns.ts";

const DECLARATION = /^(?:(?:export|default|async|abstract|function|class|const|let|type|interface|enum)\s+)*/;
const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)?(?=$|\s*[(<:={]|\s+extends\b)/u;
const SCRIPT = /^[^#:]+\.[cm]?[jt]sx?$/;
/** The start of `a.ts#total` and `a.ts: total`. */
const FILE_PREFIX = /^(\S+\.[cm]?[jt]sx?)(?:#|:+\s*)/;
const CODE_SPAN = /`([^`]+)`/g;
const CODE_SPAN_RUN = /(?:`[^`]+`[,\s]*)+/;

export interface SpecSymbol {
  name: string;
  file?: string;
}

/** The paths that an entry begins with, and the first word of the prose after them. */
export function readPathEntry(entry: string): { paths: string[]; remark: string } {
  const isCode = entry.startsWith("`");
  const [lead = ""] = (isCode ? CODE_SPAN_RUN : /^(?:\S+,\s+)*\S+/).exec(entry) ?? [];
  const values = isCode ? getCodeSpans(lead) : lead.replace(/:$/, "").split(/,\s+/);
  const [remark = ""] = /\p{L}+/u.exec(entry.slice(lead.length)) ?? [];
  return { paths: values.filter(isPath).map(normalizePattern), remark };
}

/** `total in a.ts`, `a.ts: total, tax` or `a.ts#total`, in code spans or not. Names in the prose after them do not count. */
export function readSymbolEntry(entry: string, fallbackFile?: string): SpecSymbol[] {
  const spans = getCodeSpans(entry);
  const words =
    spans.length > 0 ? spans : entry.split(/\s+/).map((word) => word.replace(/^\((.*)\)$|,$/, "$1"));
  const named = words.map((word) => FILE_PREFIX.exec(word)?.[1] ?? word).find((word) => SCRIPT.test(word));
  const file = named === undefined ? fallbackFile : normalizePattern(named);

  const withoutFiles = entry.replace(CODE_SPAN, (span, code: string) => (SCRIPT.test(code) ? "" : span));
  const run = CODE_SPAN_RUN.exec(withoutFiles)?.[0];
  const plain = withoutFiles
    .replace(/^:\s*/, "")
    .replace(FILE_PREFIX, "")
    .replace(/[(:].*|\s(?:in|from|\p{Pd}+)\s.*/u, "");
  return (run === undefined ? plain.split(",") : getCodeSpans(run)).flatMap((candidate) => {
    const [name] = NAME.exec(candidate.replace(FILE_PREFIX, "").trim().replace(DECLARATION, "")) ?? [];
    return name === undefined || /^(?:none|없음)$/i.test(name) ? [] : { name, file };
  });
}

function getCodeSpans(text: string): string[] {
  return [...text.matchAll(CODE_SPAN)].map(([, code = ""]) => code.trim());
}

function isPath(value: string): boolean {
  return !/\(\)|:|^n\/a$/i.test(value) && /\/|\.\w+$|^(?:Dockerfile|Makefile|LICENSE)$/.test(value);
}

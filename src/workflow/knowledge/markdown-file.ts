import { decodeText, getStats, readBytes } from "../../platform/files/read.ts";
import { getErrorMessage, GuardlintError } from "../../platform/errors.ts";
import { lazy, loadPackage } from "../../platform/lazy.ts";
import { splitCommaList } from "../../platform/lists.ts";
import { getRevision, ID_PATTERN, type Content, type LiveRow, type Row } from "./row.ts";
import { ROW_TYPES } from "./types.ts";

const MAX_DOCUMENT_BYTES = 4_000_000;

export interface MarkdownFile {
  /** What the file itself gives. */
  content: Omit<Content, "type" | "title"> & Partial<Content>;
  /** Only in a file that `docs export` wrote: the row, and its revision at the time. */
  exported?: Pick<Row, "id" | "source" | "conflict_of"> & { revision: string; created_at?: string };
  warning?: string;
}

const getYaml = lazy(() => loadPackage("yaml") as typeof import("yaml"));
const FRONT_MATTER = /^---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export function readDocument(file: string, name: string = file): string {
  checkSize(getStats(file)?.size ?? 0, name);
  const bytes = readBytes(file);
  if (!bytes) throw new GuardlintError(`${name} is not a file.`);
  return decodeDocument(bytes, name);
}

export async function readDocumentStream(stream: AsyncIterable<Buffer>, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length), name);
    chunks.push(chunk);
  }
  return decodeDocument(Buffer.concat(chunks), name);
}

/** Line ends become LF, so that a checkout on Windows gives the same row. */
function decodeDocument(bytes: Uint8Array, name: string): string {
  if (bytes.includes(0)) throw new GuardlintError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return decodeText(bytes, name).replace(/\r\n?/g, "\n");
}

export function parseMarkdownFile(text: string): MarkdownFile {
  const { fields, body, warning } = splitFrontMatter(text);
  const take = <T>(key: string, read: (value: unknown) => T | undefined): T | undefined => {
    const name = [...fields.keys()].find((candidate) => candidate.toLowerCase() === key);
    const value = name === undefined ? undefined : read(fields.get(name));
    if (name !== undefined && value !== undefined) fields.delete(name);
    return value;
  };
  const takeList = (...keys: string[]) => splitCommaList(keys.flatMap((key) => take(key, toList) ?? []));
  const takeIds = (key: string) =>
    take(key, (value) => (toList(value)?.every((id) => ID_PATTERN.test(id)) ? toList(value) : undefined)) ??
    [];

  const exported = take("guardlint", toExported);
  const known = {
    type: take("type", (value) => ROW_TYPES.find((type) => type === toLine(value)?.toLowerCase())),
    title: take("title", toLine),
    tags: takeList("tags", "tag"),
    tickets: takeList("tickets", "ticket"),
    status: take("status", toLine),
    links: takeIds("links"),
    supersedes: takeIds("supersedes"),
  };
  const nested = exported && take("extra", (value) => (isMapping(value) ? value : undefined));
  return {
    content: { ...known, body, extra: { ...nested, ...Object.fromEntries(fields) } },
    exported,
    warning,
  };
}

/** A file that `parseMarkdownFile` reads back into the same row. */
export function formatMarkdownFile({ id, source, conflict_of, created_at, content }: LiveRow): string {
  const { body, extra, type, title, status, ...lists } = content;
  const fields = {
    title,
    type,
    status,
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
    // Nested, since a key such as `type: guide` would clash with ours.
    extra: Object.keys(extra).length > 0 ? extra : undefined,
    guardlint: { id, revision: getRevision(content), source, conflict_of, created_at },
  };
  return `---\n${getYaml().stringify(fields, { lineWidth: 0 })}---\n${body}`;
}

export function toLine(value: unknown): string | undefined {
  return (typeof value === "string" && value.replace(/\s+/g, " ").trim().normalize("NFC")) || undefined;
}

function toList(value: unknown): string[] | undefined {
  const items: unknown[] = [value].flat();
  return items.every((item) => typeof item === "string") ? items : undefined;
}

function toExported(value: unknown): MarkdownFile["exported"] {
  if (!isMapping(value) || typeof value.id !== "string" || !ID_PATTERN.test(value.id)) return undefined;
  const [revision = "", source, conflict_of, created_at] = [
    "revision",
    "source",
    "conflict_of",
    "created_at",
  ].map((key) => (typeof value[key] === "string" ? value[key] : undefined));
  return { id: value.id, revision, source, conflict_of, created_at };
}

function splitFrontMatter(text: string): { fields: Map<string, unknown>; body: string; warning?: string } {
  const match = FRONT_MATTER.exec(text);
  if (!match) return { fields: new Map(), body: text };
  try {
    // The failsafe schema keeps `ticket: 007` and `title: 1.10` as they were typed.
    const parsed: unknown = getYaml().parse(match[1] ?? "", { schema: "failsafe", logLevel: "error" }) || {};
    // Rows are stored as JSON, which has no place for an alias that holds itself.
    const value: unknown = JSON.parse(JSON.stringify(parsed));
    if (!isMapping(value)) return { fields: new Map(), body: text };
    return { fields: new Map(Object.entries(value)), body: text.slice(match[0].length) };
  } catch (error) {
    const [reason = ""] = getErrorMessage(error).split(/:?\n/);
    return {
      fields: new Map(),
      body: text,
      warning: `its front matter is not valid YAML (${reason}), and was kept as text`,
    };
  }
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function checkSize(bytes: number, name: string): void {
  if (bytes > MAX_DOCUMENT_BYTES) {
    throw new GuardlintError(
      `${name} is larger than ${MAX_DOCUMENT_BYTES / 1e6} MB, the limit for one document. Split it.`,
    );
  }
}

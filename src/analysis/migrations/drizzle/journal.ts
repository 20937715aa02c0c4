import { decodeSource } from "../../../platform/files/read.ts";
import type { Tree } from "../../../platform/git/tree.ts";
import type { HistoryFinding } from "../../history/finding.ts";
import { isRecord } from "../../../platform/jsonc.ts";
import { lazy, loadPackage } from "../../../platform/lazy.ts";
import { createMemo } from "../../../platform/memo.ts";
import { isJournal } from "./paths.ts";

const getJsonc = lazy(() => loadPackage("jsonc-parser") as typeof import("jsonc-parser"));

export interface JournalEntry {
  /** Its place in `entries`. */
  position: number;
  tag: string;
  when: number | undefined;
  fields: Record<string, unknown>;
}

/** The entries as Drizzle's migrator reads them, or why it could not. */
export function parseJournal(text: string): JournalEntry[] | { problem: string } {
  let journal: unknown;
  try {
    journal = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return { problem: /^<{7} /m.test(text) ? "has an unresolved merge conflict" : "is not valid JSON" };
  }
  const entries = isRecord(journal) ? journal.entries : undefined;
  if (!Array.isArray(entries)) return { problem: "has no `entries` list" };
  const parsed = entries.flatMap((fields: unknown, position) => {
    if (!isRecord(fields) || typeof fields.tag !== "string") return [];
    return {
      position,
      tag: fields.tag,
      when: typeof fields.when === "number" ? fields.when : undefined,
      fields,
    };
  });
  return parsed.length === entries.length ? parsed : { problem: "has an entry with no `tag`" };
}

const journalsByTree = createMemo<string[]>();

/** Also fetches them, all with one process. */
export function listJournals(tree: Tree): string[] {
  return journalsByTree(tree, "", () => {
    const journals = tree.entries().flatMap(({ path }) => (isJournal(path) ? path : []));
    tree.preload(journals);
    return journals;
  });
}

/** A journal that is absent or damaged has no entries to protect. */
export function readJournal(tree: Tree, file: string): JournalEntry[] {
  const bytes = listJournals(tree).length > 0 ? tree.read(file) : undefined;
  const entries = bytes ? parseJournal(decodeSource(bytes)) : [];
  return Array.isArray(entries) ? entries : [];
}

/** The same for equal entries, whatever the order of their keys. */
export function serializeEntry({ fields }: JournalEntry): string {
  return JSON.stringify(fields, Object.keys(fields).sort());
}

/** Finds a field of an entry, else the entry, else the name of the list. The text is parsed when first asked. */
export function createJournalLocator(text: string) {
  const getList = lazy(() => {
    const tree = getJsonc().parseTree(text);
    return tree && getJsonc().findNodeAtLocation(tree, ["entries"]);
  });
  return (entry?: JournalEntry, field = ""): HistoryFinding["range"] => {
    const entryNode = entry && getList()?.children?.[entry.position];
    const fieldNode = entryNode && getJsonc().findNodeAtLocation(entryNode, [field]);
    const node = fieldNode ?? entryNode ?? getList()?.parent?.children?.[0];
    return node ? [node.offset, node.offset + node.length] : [0, 0];
  };
}

import path from "node:path";
import { GuardlintError } from "../../platform/errors.ts";
import { foldText, includesAll } from "../../platform/lists.ts";
import type { Database } from "./database.ts";
import { ABSENT_KEYS, getBody, getSummaries, selectSummaries } from "./documents.ts";
import type { LinkKind } from "./links.ts";
import { getRow } from "./rows.ts";
import { ROW_TYPES, type DocumentType, type Summary } from "./types.ts";

export interface ListFilter {
  type?: DocumentType;
  tags?: string[];
  ticket?: string[];
  status?: string;
  since?: string;
  conflicts?: boolean;
  limit?: number;
}

export interface Neighbor extends Summary {
  /** What the document that was asked about does to this one, such as `links to` or `ticket APP-12`. */
  relations: string[];
}

const SHORTEST_PREFIX = 4;

const RELATIONS: Record<LinkKind, { outgoing: string; incoming: string }> = {
  link: { outgoing: "links to", incoming: "linked from" },
  supersedes: { outgoing: "supersedes", incoming: "superseded by" },
  "superseded-by": { outgoing: "superseded by", incoming: "supersedes" },
  conflict: { outgoing: "conflicts with", incoming: "conflicts with" },
};

/** The document that an id, the start of an id, or a source path names. */
export function findDocument(database: Database, reference: string): { key: number; summary: Summary } {
  const prefix = reference.toLowerCase().replace(/^#/, "");
  const found =
    prefix.length >= SHORTEST_PREFIX && /^[0-9a-f]+$/.test(prefix)
      ? selectSummaries(database, "id >= ? AND id < ?", prefix, `${prefix}g`)
      : selectSummaries(
          database,
          "summary ->> 'source' = ?",
          path.posix.normalize(reference).normalize("NFC"),
        );
  const [first, second] = found;
  if (!first)
    throw new GuardlintError(`There is no document ${reference}. \`guardlint docs list\` shows the ids.`);
  if (second) {
    throw new GuardlintError(
      `${reference} names several documents, such as ${first[1].id} and ${second[1].id}. Give one id.`,
    );
  }
  return { key: first[0], summary: first[1] };
}

export interface ShownDocument extends Summary {
  /** Front matter that has no field of its own. */
  extra: Record<string, unknown>;
  body: string;
}

export function showDocument(database: Database, reference: string): ShownDocument {
  const { key, summary } = findDocument(database, reference);
  const extra = getRow(database, summary.id)?.content?.extra ?? {};
  return { ...summary, extra, body: getBody(database, key) };
}

/** Newest first. Anti-patterns and the memory are listed only when their type is asked for. */
export function listDocuments(database: Database, filter: ListFilter): Summary[] {
  const { type, tags, ticket, status, since = "", conflicts, limit } = filter;
  const ofType = selectSummaries(
    database,
    `type IN (SELECT value FROM json_each(?)) AND key NOT IN (${ABSENT_KEYS})`,
    JSON.stringify(type ? [type] : ROW_TYPES),
  );
  const hasStatus = (summary: Summary, wanted: string) =>
    wanted === "superseded"
      ? summary.superseded
      : !summary.superseded && foldText(summary.status ?? "").startsWith(wanted);
  const getOrder = (summary: Summary) => `${summary.date ?? ""} ${summary.created_at ?? ""} ${summary.id}`;
  return [...ofType.values()]
    .filter(
      (summary) =>
        includesAll(summary.tags, tags) &&
        includesAll(summary.tickets, ticket) &&
        (status === undefined || hasStatus(summary, foldText(status))) &&
        (summary.date ?? "") >= since &&
        (!conflicts || summary.conflict_of !== undefined),
    )
    .sort((a, b) => (getOrder(a) < getOrder(b) ? 1 : -1))
    .slice(0, limit);
}

/** The documents one step away: by a link in either direction, or by a ticket in common. */
export function findNeighbors(database: Database, reference: string): Neighbor[] {
  const { key, summary } = findDocument(database, reference);
  const relations = new Map<number, Set<string>>();
  const relate = (other: number, relation: string) => {
    if (other !== key) relations.set(other, (relations.get(other) ?? new Set<string>()).add(relation));
  };

  const links = database.all<{ origin: number; target: number; kind: LinkKind }>(
    `SELECT links.document AS origin, names.document AS target, kind FROM links JOIN names USING (name)
     WHERE origin = :key OR target = :key`,
    { key },
  );
  for (const { origin, target, kind } of links) {
    relate(target, RELATIONS[kind].outgoing);
    relate(origin, RELATIONS[kind].incoming);
  }
  const withTickets =
    summary.tickets.length === 0 ? [] : selectSummaries(database, "summary ->> '$.tickets[0]' NOT NULL");
  for (const [other, { tickets }] of withTickets) {
    for (const ticket of summary.tickets)
      if (includesAll(tickets, [ticket])) relate(other, `ticket ${ticket}`);
  }

  const summaries = getSummaries(database, [...relations.keys()]);
  return [...relations].flatMap(([other, found]) => {
    const neighbor = summaries.get(other);
    return neighbor ? { ...neighbor, relations: [...found] } : [];
  });
}

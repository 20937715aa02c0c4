import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { loadConfig } from "../../../project/config/load.ts";
import { GuardlintError } from "../../../platform/errors.ts";
import { keepAllInGit } from "../committed/share.ts";
import { getState, setState, type Database } from "../database.ts";
import type { Row } from "../row.ts";
import { getAllRows, getRow, saveRow } from "../rows.ts";
import { openBucket, type Bucket } from "./bucket.ts";
import { mergeRow } from "./merge.ts";
import { requireConditionalWrites, spellEtag } from "./probe.ts";
import { decodeSnapshot, encodeSnapshot } from "./snapshot.ts";

export interface SyncReport {
  pulled: number;
  pushed: number;
  /** Rows that two machines edited, each with the row that now holds this machine's side. */
  conflicts: { id: string; copy: string }[];
}

const SNAPSHOT = "docs.json.gz";
/** Each lost race means that another writer is done, so this is how many may race. */
const MAX_ATTEMPTS = 40;
/** 412: it has changed. 409: it is being written. 404: it is gone. */
const LOST_RACE = [412, 409, 404];

/** Syncs with the configured remote. With none, it writes the rows that git does not carry yet. */
export async function syncWithRemote(
  database: Database,
  root: string,
  options: { pullOnly?: boolean },
): Promise<SyncReport & { remote: string | null; written?: number }> {
  const { remote, region } = loadConfig(root).docs;
  if (remote === undefined) {
    const written = options.pullOnly ? 0 : database.write(() => keepAllInGit(database, root));
    return { remote: null, pulled: 0, pushed: 0, conflicts: [], written };
  }
  return { remote, ...(await syncRows(database, openBucket(remote, region, process.env), options)) };
}

/**
 * Pulls, then pushes on the condition that the remote is still what was pulled. Throughout, this database holds all
 * that the snapshot with its stored ETag does, so a push never drops a row and needs no lock.
 */
export async function syncRows(
  database: Database,
  bucket: Bucket,
  { pullOnly = false } = {},
): Promise<SyncReport> {
  const report: SyncReport = { pulled: 0, pushed: 0, conflicts: [] };
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    await pull(database, bucket, report);
    if (pullOnly || (await push(database, bucket, report))) return report;
    await sleep(Math.random() * 50 * Math.min(attempt, 10));
  }
  throw new GuardlintError(
    `${bucket.url} changed during each of ${MAX_ATTEMPTS} attempts to push. Run \`guardlint docs sync\` again.`,
  );
}

async function pull(database: Database, bucket: Bucket, report: SyncReport): Promise<void> {
  const known = database.read(() => getKnownEtag(database, bucket));
  const headers = known === undefined ? undefined : { "if-none-match": known };
  const { status, etag, body } = await bucket.send("GET", SNAPSHOT, { headers, expect: [304, 404] });
  if (status === 304) return;
  const rows = status === 404 ? [] : decodeSnapshot(body, bucket.url + SNAPSHOT);

  database.write(() => {
    for (const remote of rows) {
      const local = getRow(database, remote.id);
      const { row, copy } = mergeRow(local, remote);
      if (copy && !getRow(database, copy.id)) {
        saveRow(database, copy);
        report.conflicts.push({ id: row.id, copy: copy.id });
      }
      if (isDeepStrictEqual(row, local)) continue;
      saveRow(database, row);
      if (row === remote) report.pulled++;
    }
    recordRemote(database, bucket, status === 404 ? undefined : etag, rows);
  });
}

/** False when another writer got there first. */
async function push(database: Database, bucket: Bucket, report: SyncReport): Promise<boolean> {
  const { rows, pending, known } = database.read(() => {
    const { length } = database.all("SELECT id FROM rows WHERE is_shared = 0");
    return {
      pending: length,
      rows: length > 0 ? getAllRows(database) : [],
      known: getKnownEtag(database, bucket),
    };
  });
  if (pending === 0) return true;
  const form = await requireConditionalWrites(database, bucket);

  const condition: Record<string, string> =
    known === undefined ? { "if-none-match": "*" } : { "if-match": spellEtag(known, form) };
  const { status, etag } = await bucket.send("PUT", SNAPSHOT, {
    headers: { ...condition, "content-type": "application/gzip" },
    body: encodeSnapshot(rows),
    expect: LOST_RACE,
  });
  if (LOST_RACE.includes(status)) return false;
  database.write(() => {
    recordRemote(database, bucket, etag, rows);
  });
  report.pushed = pending;
  return true;
}

function getKnownEtag(database: Database, bucket: Bucket): string | undefined {
  return getState(database, "remote") === bucket.url ? getState(database, "etag") : undefined;
}

/** Marks as shared exactly those rows that the remote holds as they stand now, which may be newer than `rows`. */
function recordRemote(database: Database, bucket: Bucket, etag: string | undefined, rows: Row[]): void {
  const remoteHistories = new Map(rows.map(({ id, history }) => [id, JSON.stringify(history)]));
  const local = database.all<{ id: string; history: string; is_shared: number }>(
    "SELECT id, is_shared, data -> 'history' AS history FROM rows",
  );
  for (const { id, history, is_shared } of local) {
    const isShared = Number(remoteHistories.get(id) === history);
    if (isShared !== is_shared) database.run("UPDATE rows SET is_shared = ? WHERE id = ?", isShared, id);
  }
  setState(database, "remote", bucket.url);
  setState(database, "etag", etag);
}

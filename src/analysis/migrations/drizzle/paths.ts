export const JOURNAL = "meta/_journal.json";

const GENERATED = /(?:^|[\\/])(?:meta[\\/](?:_journal|[^\\/]*_snapshot)|\d{14}_[^\\/]*[\\/]snapshot)\.json$/i;

/** Whether a path is Drizzle's journal or a snapshot, in either layout. It goes by the name alone. */
export function isGeneratedByDrizzle(file: string): boolean {
  return GENERATED.test(file);
}

export function isJournal(file: string): boolean {
  return /(?:^|[\\/])meta[\\/]_journal\.json$/.test(file);
}

/** Drizzle's `out` folder can have any name, so any SQL file may be a migration. */
export function isMigrationCandidate(file: string): boolean {
  return file.endsWith(".sql") || isJournal(file);
}

/** The `out` folder of a journal, or of a 1.0 migration's file, which both lie two levels below it. */
export function getOutFolder(relativePath: string): string {
  return relativePath.split("/").slice(0, -2).join("/");
}

/** Joins paths from the repository's root, where the root itself is `""`. */
export function joinPath(folder: string, file: string): string {
  return folder === "" ? file : `${folder}/${file}`;
}

export const JOURNAL = "meta/_journal.json";

export function isJournal(file: string): boolean {
  return /(?:^|[\\/])meta[\\/]_journal\.json$/.test(file);
}

/** The `out` folder of a journal, or of a 1.0 migration's file, which both lie two levels below it. */
export function getOutFolder(relativePath: string): string {
  return relativePath.split("/").slice(0, -2).join("/");
}

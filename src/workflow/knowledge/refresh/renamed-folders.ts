import path from "node:path";
import { getStats } from "../../../platform/files/read.ts";
import { splitNul, tryGit } from "../../../platform/git/run.ts";
import { groupBy } from "../../../platform/group-by.ts";
import { lazy } from "../../../platform/lazy.ts";
import { getState, setState, type Database } from "../database.ts";
import { addImportedFolder, getImportedFolders, isInFolder, MARKDOWN_FILE } from "../folders.ts";

/** Any folder may have these, so they tell nothing. */
const COMMON_NAME = /(?:^|\/)(?:readme|_?index|changelog|template)\.\w+$/i;

/** An imported folder that is gone lives on in the folder where most of its files' names have newly appeared. */
export function followRenamedFolders(database: Database, root: string): void {
  const list = (...args: string[]) =>
    splitNul(tryGit(root, args)).flatMap((file) => (MARKDOWN_FILE.test(file) ? file.normalize() : []));
  const listCommit = (commit: string) => list("ls-tree", "-rz", "--name-only", commit);
  const getCurrent = lazy(() => list("ls-files", "-z", "--cached", "--others", "--exclude-standard"));

  for (const folder of getImportedFolders(database)) {
    const state = `renamed:${folder.path}` as const;
    const places = [folder.path, getState(database, state) ?? folder.path];
    if (path.isAbsolute(folder.path) || places.some((place) => getStats(path.join(root, place)))) continue;

    // A fresh clone has no rows of the old name, and a folder that was never committed has no history.
    const inFolder = (files: string[]) => files.filter((file) => isInFolder(folder, file));
    let before = listCommit("HEAD");
    if (inFolder(before).length === 0) {
      const removal = tryGit(root, ["rev-list", "-1", "HEAD", "--", folder.path]);
      if (removal) before = listCommit(`${removal}^`);
    }
    const rows = database.all<{ source: string }>(
      "SELECT summary ->> 'source' AS source FROM documents WHERE source NOT NULL",
    );
    const [committed, known] = [inFolder(before), new Set(before)];
    const names = (committed.length > 0 ? committed : inFolder(rows.map(({ source }) => source)))
      .map((file) => file.slice(folder.path.length))
      .filter((name) => name !== "" && !COMMON_NAME.test(name));

    const appeared = getCurrent().filter((file) => !known.has(file));
    const homes = names.flatMap((name) =>
      appeared.filter((file) => file.endsWith(name)).map((file) => file.slice(0, -name.length)),
    );
    const [home] =
      [...groupBy(homes, (name) => name)].find(([, hits]) => hits.length > names.length / 2) ?? [];
    if (home === undefined) continue;
    addImportedFolder(database, { path: home, type: folder.type });
    setState(database, state, home);
  }
}

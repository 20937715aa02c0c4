import path from "node:path";
import { getStats, listFolder } from "../../platform/files/read.ts";
import { requireRepository } from "../../platform/git/repository.ts";
import { groupBy } from "../../platform/group-by.ts";
import { getState, setState, type Database } from "./database.ts";
import { addImportedFolder, getImportedFolders, isInFolder } from "./folders.ts";
import { getCheckoutId } from "./import-file.ts";
import { selectRows } from "./rows.ts";

/** Version 0.1 kept no list of imported folders, so it is worked out once from the rows that this machine imported. */
export function recoverImportedFolders(database: Database, root: string): void {
  if (getState(database, "folders") !== undefined) return;
  setState(database, "folders", "[]");
  const files = selectRows(
    database,
    "is_shared = 0 OR data ->> '$.imported.checkout' IN (?, ?)",
    getCheckoutId(root),
    getCheckoutId(requireRepository(root).mainRoot),
  ).flatMap(({ source, imported }) =>
    // A PRD with a ticket was filed alone, by `ledger finish`.
    source && imported && !imported.tickets && !path.isAbsolute(source)
      ? { path: source, type: imported.type }
      : [],
  );
  const byFolder = [...groupBy(files, (file) => path.posix.dirname(file.path))];
  for (const [folder, members] of byFolder.sort(([a], [b]) => a.length - b.length)) {
    const { length: size } = listFolder(path.join(root, folder));
    const existing = members.filter((file) => getStats(path.join(root, file.path)));
    const wasPicked = folder === "." || (members.length === 1 && existing.length === 1 && size > 1);
    // Where the folder is gone, its rows are the only copy, and stay as they are.
    const whole = size === 0 ? [] : [{ path: folder, type: members[0]?.type }];
    for (const found of wasPicked ? existing : whole) {
      const isCovered = getImportedFolders(database).some(
        (other) => other.type === found.type && isInFolder(other, found.path),
      );
      if (!isCovered) addImportedFolder(database, found);
    }
  }
}

import path from "node:path";
import { createDerivedCache, projectFiles } from "../../project/files.ts";
import { getErrorMessage } from "../../platform/errors.ts";
import { parseStore } from "./format.ts";
import { findMemoryRoot, MEMORY_STORE } from "../../project/paths/memory.ts";
import { collectBans, type Bans } from "./packages.ts";

interface ProjectBans {
  /** Absent when nothing is banned. */
  bans?: Bans;
  /** Why the store could not be read. */
  problem?: string;
}

const rootByFolder = new Map<string, string>();
const cache = createDerivedCache<ProjectBans>();

/** The bans that apply to a linted file. After a folder's first file, it costs one `stat`. */
export function loadProjectBans(file: string): ProjectBans {
  const folder = path.dirname(file);
  const root = rootByFolder.get(folder) ?? findMemoryRoot(folder);
  if (root === undefined) return {};
  rootByFolder.set(folder, root);
  return cache(root, () => {
    try {
      const text = projectFiles.readText(path.join(root, MEMORY_STORE));
      return text === undefined ? {} : { bans: collectBans(parseStore(text).entries) };
    } catch (error) {
      return { problem: getErrorMessage(error) };
    }
  });
}

import path from "node:path";
import { decodeSource, listFolder, readBytes } from "../../platform/files/read.ts";
import { isRecord, parseJsonc } from "../../platform/jsonc.ts";
import { lazy, memoize } from "../../platform/lazy.ts";
import type { FileView } from "../../project/view.ts";

/** Deep enough for `packages/<group>/<name>`. */
const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;
const NOT_A_WORKSPACE = /\.|^(?:node_modules|dist|build|out|target|vendor|coverage|public|src)$/;

const FIXTURES = /(?:^|\/)(?:(?:__|test-)?fixtures?(?:__)?|test-?data)(?:\/|$)/;
/** A workspace or a feature may have such a name too. */
const NOT_FIXTURES = /(?:^|\/)(?:(?:apps|packages)\/fixtures?(?:\/|$)|(?:src|app)\/fixtures?\/?$)/;

/** A project's upper folders and its packages, found without git, since a hook asks before each edit. */
export interface Layout {
  root: string;
  read: (file: string) => string | undefined;
  readJson: (file: string) => Record<string, unknown>;
  list: (folder: string) => string[];
  isFile: (file: string) => boolean;
  /** The root, and the folders that are a workspace or could hold one. */
  getFolders: () => string[];
  findPackage: (name: string) => string | undefined;
}

export function openLayout(
  root: string,
  view: Pick<FileView, "read" | "list"> = { read: readBytes, list: listFolder },
): Layout {
  const list = memoize((folder) => view.list(folder));
  const read = memoize((file) => {
    const bytes = view.read(file);
    return bytes && decodeSource(bytes);
  });
  const readJson = memoize((file) => parseSettings(read(file)));

  const getFolders = lazy(() => {
    const depths = new Map([[root, 0]]);
    for (const [folder, depth] of depths) {
      const names = depth < MAX_DEPTH && depths.size < MAX_FOLDERS ? list(folder) : [];
      if (depth > 1 && names.includes("package.json")) continue;
      for (const name of names)
        if (!NOT_A_WORKSPACE.test(name) && !isFixture(name)) depths.set(path.join(folder, name), depth + 1);
    }
    return [...depths.keys()];
  });
  const getPackages = lazy(() => {
    const folders = getFolders().filter((folder) => list(folder).includes("package.json"));
    return new Map(folders.map((folder) => [readJson(path.join(folder, "package.json")).name, folder]));
  });

  return {
    root,
    read,
    readJson,
    list,
    getFolders,
    isFile: (file) => read(file) !== undefined,
    findPackage: (name) => getPackages().get(name),
  };
}

/** Whether a folder, given from the root, holds a test's sample project. Its settings govern no real work. */
export function isFixture(folder: string): boolean {
  return FIXTURES.test(folder) && !NOT_FIXTURES.test(folder);
}

/** As much as can be read of a JSON object. Only one that is not plain JSON costs loading the lenient parser. */
export function parseSettings(text = "{}"): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = parseJsonc(text.replace(/^\uFEFF/, "")).value;
  }
  return isRecord(value) ? value : {};
}

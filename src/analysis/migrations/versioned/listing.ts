import { lazy } from "../../../platform/lazy.ts";
import { createMemo } from "../../../platform/memo.ts";
import { joinPath, listUpwards, type Files } from "../files.ts";
import type { Identity, Layout } from "./layout.ts";

export interface Migration extends Identity {
  path: string;
  folder: string;
  /** The path from the folder. */
  file: string;
  /** What people call it. */
  name: string;
}

/** No database outlives a change to what lies in these. */
const SAMPLES = /(?:^|\/)(?:node_modules|(?:__)?(?:fixtures?|tests?)(?:__)?|testdata|templates?|examples?)\//;

const listings = createMemo<Migration[]>();

export function splitPath({ depth = 1 }: Layout, path: string): Pick<Migration, "folder" | "file"> {
  const names = path.split(/[\\/]/);
  return { folder: names.slice(0, -depth).join("/"), file: names.slice(-depth).join("/") };
}

export function fitsLayout(layout: Layout, path: string): boolean {
  return layout.file.test(splitPath(layout, path).file) && (layout.place?.test(path) ?? true);
}

/** The migration at `path`, if that is one. `text` stands in for what the file holds. */
export function readMigration(
  layout: Layout,
  files: Files,
  path: string,
  text?: string,
): Migration | undefined {
  if (!fitsLayout(layout, path) || SAMPLES.test(path)) return undefined;
  const { folder, file } = splitPath(layout, path);
  const identity = layout.identify({
    match: layout.file.exec(file)?.slice(1) ?? [],
    folder,
    readText: lazy(() => text ?? files.read(path) ?? ""),
    hasBeside: (name) => files.has(joinPath(folder, name)),
    dependsOn: (name) =>
      listUpwards(folder).some((each) => files.read(joinPath(each, "package.json"))?.includes(`"${name}":`)),
  });
  return identity && { ...identity, path, folder, file, name: file.replace(/\/.*/, "") };
}

export function listMigrations(layout: Layout, files: Files, folder: string): Migration[] {
  return listings(files, `${layout.name} ${folder}`, () => {
    let paths = [folder];
    for (let level = 0; level < (layout.depth ?? 1); level++)
      paths = paths.flatMap((parent) => files.list(parent).map((name) => joinPath(parent, name)));
    return paths.sort().flatMap((path) => (files.has(path) && readMigration(layout, files, path)) || []);
  });
}

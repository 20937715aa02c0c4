import { createHash } from "node:crypto";
import path from "node:path";
import { isInside, toRelative } from "../platform/files/paths.ts";
import { getStamp, listFolder, readBytes } from "../platform/files/read.ts";

/** A project's files at one moment: on disk, staged, in a commit, or as they will be after an edit. Paths are absolute. */
export interface FileView {
  read(file: string): Uint8Array | undefined;
  /** The names in a folder; none when it is absent. */
  list(folder: string): string[];
  /** A value that changes whenever a file's content or a folder's names do; `undefined` when absent. */
  stamp(file: string): string | undefined;
}

/** Text that is about to be written, by absolute path. `null` is a deletion. */
export type PendingWrites = ReadonlyMap<string, string | null>;

export const diskView: FileView = {
  read: readBytes,
  list: listFolder,
  stamp: getStamp,
};

/** The stamps of files when they were looked at, by absolute path. */
export type Stamps = Map<string, string | undefined>;

/** `view`, noting in `stamps` whatever is looked at through it. */
export function recordStamps(view: FileView, stamps: Stamps): FileView {
  function stamp(file: string): string | undefined {
    stamps.set(file, view.stamp(file));
    return stamps.get(file);
  }
  return {
    stamp,
    read: (file) => (stamp(file) === undefined ? undefined : view.read(file)),
    list: (folder) => (stamp(folder) === undefined ? [] : view.list(folder)),
  };
}

/** `view` as it will be once `pending` is written. */
export function withPendingWrites(view: FileView, pending: PendingWrites): FileView {
  const getPendingBelow = (folder: string) =>
    [...pending].filter(([file]) => file !== folder && isInside(folder, file));
  const hash = (text: string) => createHash("sha1").update(text).digest("base64");

  function list(folder: string): string[] {
    const names = new Set(view.list(folder));
    for (const [file, text] of getPendingBelow(folder)) {
      const [name = ""] = toRelative(folder, file).split("/");
      if (text !== null) names.add(name);
      else if (path.dirname(file) === folder) names.delete(name);
    }
    return [...names];
  }

  return {
    list,
    read(file) {
      const text = pending.get(file);
      if (text === undefined) return view.read(file);
      return text === null ? undefined : Buffer.from(text);
    },
    stamp(file) {
      const text = pending.get(file);
      if (text !== undefined) return text === null ? undefined : hash(text);
      return getPendingBelow(file).length === 0 ? view.stamp(file) : hash(list(file).join("/"));
    },
  };
}

import { isUtf8 } from "node:buffer";
import { readdirSync, type Dirent } from "node:fs";
import path from "node:path";
import {
  isKnown,
  UNKNOWN,
  type Action,
  type DeleteAction,
  type ReadAction,
  type WriteAction,
} from "../actions.ts";
import { getAncestors, isLink, resolveLinks } from "../../platform/files/paths.ts";
import { getStats, readBytes } from "../../platform/files/read.ts";
import { LIMITS } from "./limits.ts";
import { UNKNOWN_STREAM, type Stream } from "./stream.ts";

type Entry =
  | { type: "file"; text: string }
  | { type: "link"; target: string }
  /** `isEmptied` when nothing that the disk holds below it is left. */
  | { type: "folder"; isEmptied: boolean }
  | { type: "absent" };

type Details<A> = Partial<Omit<A, "kind" | "path">>;

/**
 * The actions of a command so far, and the files as they would be after them. Each method takes `undefined` for a
 * path that cannot be known, and then does nothing.
 */
export class Effects {
  readonly actions: Action[] = [];
  /** A program ran that may have changed any file. */
  isDiskStale = false;
  private readonly entries = new Map<string, Entry>();
  private readonly runningScripts: { folder: string; name: string }[] = [];
  private entriesVisited = 0;
  private followedLength = 0;

  /** The absolute path that an operand names. Devices such as `/dev/null` are no files. */
  resolve(cwd: string, operand: string | undefined): string | undefined {
    if (!operand || !isKnown(operand) || operand.includes("\0") || operand.startsWith("/dev/"))
      return undefined;
    if (operand.length > LIMITS.pathLength) return undefined;
    if (!path.isAbsolute(operand) && !isKnown(cwd)) return undefined;
    // The system takes `..` from where a link leads, and `path.resolve` from where the link is.
    const parts = operand.split("/");
    if (!parts.includes("..")) return this.followNewLinks(path.resolve(cwd, operand));
    let file = path.isAbsolute(operand) ? path.parse(operand).root : cwd;
    for (const part of parts) {
      file =
        part === ".."
          ? path.dirname(unlessUnreadable(() => resolveLinks(file)) ?? file)
          : path.join(file, part);
    }
    return this.followNewLinks(file);
  }

  getType(file: string | undefined): "file" | "folder" | undefined {
    if (file === undefined) return undefined;
    const target = this.getLinkTarget(file);
    const entry = this.findEntry(target);
    if (entry) return entry.type === "file" || entry.type === "folder" ? entry.type : undefined;
    const stats = unlessUnreadable(() => getStats(target));
    return stats && (stats.isDirectory() ? "folder" : "file");
  }

  isLink(file: string | undefined): boolean {
    if (file === undefined) return false;
    const entry = this.findEntry(file);
    return entry ? entry.type === "link" : isLink(file);
  }

  /** The entries on disk that the command has not deleted, sorted by name. Nothing past the limit. */
  list(folder: string): Dirent[] | undefined {
    if (this.entriesVisited > LIMITS.folderEntries) return undefined;
    const entries = unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    this.entriesVisited += entries.length + 1;
    return entries
      .filter(({ name }) => this.findEntry(path.join(folder, name))?.type !== "absent")
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The names in a folder, those that the command has made included, in order. */
  listNames(folder: string): string[] | undefined {
    const onDisk = this.list(folder);
    if (!onDisk) return undefined;
    this.entriesVisited += this.entries.size;
    const made = [...this.entries].filter(
      ([file, { type }]) => type !== "absent" && path.dirname(file) === folder,
    );
    const names = [...onDisk.map(({ name }) => name), ...made.map(([file]) => path.basename(file))];
    return [...new Set(names)].sort();
  }

  /** The file's text at this point of the command. An absent file is empty. */
  open(file: string | undefined): Stream {
    if (file === undefined) return UNKNOWN_STREAM;
    const target = this.getLinkTarget(file);
    const entry = this.findEntry(target);
    if (entry) return () => (entry.type === "file" ? entry.text : entry.type === "absent" ? "" : UNKNOWN);
    return () => unlessUnreadable(() => this.readFromDisk(target)) ?? UNKNOWN;
  }

  /** Like `open`, for text that goes into another file: it must exist, and no program may have replaced it. */
  openSource(file: string | undefined): Stream {
    const isCertain = this.getType(file) === "file" && (!this.isDiskStale || this.isWritten(file));
    return isCertain ? this.open(file) : UNKNOWN_STREAM;
  }

  isWritten(file: string | undefined): boolean {
    return file !== undefined && this.entries.get(file)?.type === "file";
  }

  read(file: string | undefined, details?: Details<ReadAction>): void {
    if (file !== undefined) this.actions.push({ kind: "read", path: file, via: "shell", ...details });
  }

  /** Notes that of what was read between two places in `actions`, no more than this reaches the agent. */
  limitReads(shows: ReadAction["shows"] | "text", start: number, end?: number): void {
    if (shows === "text") return;
    for (const action of this.actions.slice(start, end))
      if (action.kind === "read" && action.shows !== "nothing") action.shows = shows;
  }

  write(file: string | undefined, { text: given = UNKNOWN, ...details }: Details<WriteAction> = {}): void {
    if (file === undefined) return;
    this.followedLength += given.length;
    const text = this.followedLength > LIMITS.followedLength ? UNKNOWN : given;
    const target = this.getLinkTarget(file);
    this.actions.push({
      kind: "write",
      path: target,
      via: "shell",
      ...details,
      ...(isKnown(text) && { text }),
    });
    this.entries.set(
      target,
      details.recursive ? { type: "folder", isEmptied: false } : { type: "file", text },
    );
    if (details.recursive) this.isDiskStale = true;
  }

  delete(file: string | undefined, details: Details<DeleteAction> = {}): void {
    if (file === undefined) return;
    this.actions.push({ kind: "delete", path: file, via: "shell", ...details });
    if (this.getType(file) === "folder") {
      for (const each of this.entries.keys()) if (each.startsWith(file + path.sep)) this.entries.delete(each);
    }
    this.entries.set(file, { type: "absent" });
  }

  chmod(file: string | undefined, recursive: boolean): void {
    if (file === undefined) return;
    this.actions.push({
      kind: "chmod",
      path: this.getLinkTarget(file),
      via: "shell",
      ...(recursive && { recursive }),
    });
  }

  /** Something in this folder changes, under a name that cannot be known. */
  changeWithin(folder: string | undefined, details: { recursive?: boolean } = {}): void {
    if (folder !== undefined) this.actions.push({ kind: "change-within", folder, ...details });
  }

  link(file: string | undefined, target: string | undefined): void {
    if (file === undefined) return;
    this.actions.push({ kind: "write", path: file, via: "shell", ...(target && { linkedTo: target }) });
    this.entries.set(file, target === undefined ? { type: "file", text: UNKNOWN } : { type: "link", target });
  }

  makeFolder(folder: string | undefined): void {
    for (const each of folder === undefined ? [] : getAncestors(folder)) {
      if (this.getType(each)) return;
      this.entries.set(each, { type: "folder", isEmptied: true });
    }
  }

  /** Empties a file as a redirection does before its program starts. The `write` follows once the text is known. */
  truncate(file: string): void {
    this.entries.set(this.getLinkTarget(file), { type: "file", text: "" });
  }

  /** Runs a part that may or may not run. What it wrote or deleted has an unknown text from then on. */
  uncertainly(run: () => void): void {
    const start = this.actions.length;
    run();
    for (const action of this.actions.slice(start)) {
      if ((action.kind !== "write" && action.kind !== "delete") || action.recursive) continue;
      if (this.entries.get(action.path)?.type !== "link")
        this.entries.set(action.path, { type: "file", text: UNKNOWN });
    }
  }

  /** Marks the actions of a package.json script with its name. One that calls itself is read once. */
  inPackageScript(folder: string, name: string, run: () => void): void {
    const { runningScripts, actions } = this;
    if (runningScripts.some((each) => each.folder === folder && each.name === name)) return;
    const outerScripts = runningScripts.map((each) => each.name);
    const start = actions.length;
    runningScripts.push({ folder, name });
    run();
    runningScripts.pop();
    for (const action of actions.slice(start).filter(({ script }) => script === undefined)) {
      action.script = name;
      if (outerScripts.length > 0) action.outerScripts = outerScripts;
      // A build moves what it has just made, and not what lies there now.
      if (action.kind === "write" && action.movedFrom !== undefined) delete action.text;
    }
  }

  private findEntry(file: string): Entry | undefined {
    if (this.entries.size === 0) return undefined;
    for (const ancestor of getAncestors(file)) {
      const entry = this.entries.get(ancestor);
      if (entry && ancestor === file) return entry;
      if (entry?.type === "absent" || (entry?.type === "folder" && entry.isEmptied))
        return { type: "absent" };
    }
    return undefined;
  }

  private getLinkTarget(file: string): string {
    const entry = this.entries.get(file);
    return entry?.type === "link" ? entry.target : file;
  }

  /** Guards resolve the links on disk. Those that this command makes are known only here. */
  private followNewLinks(file: string): string {
    if (this.entries.size === 0) return file;
    for (const folder of getAncestors(path.dirname(file))) {
      const target = this.getLinkTarget(folder);
      if (target !== folder) return path.join(target, path.relative(folder, file));
    }
    return file;
  }

  private readFromDisk(file: string): string | undefined {
    const stats = getStats(file);
    if (!stats) return "";
    if (stats.size > LIMITS.fileSize || this.followedLength > LIMITS.followedLength) return undefined;
    this.followedLength += stats.size;
    const bytes = readBytes(file);
    return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
  }
}

/** A file that we may not look at is simply one that we know nothing about. */
function unlessUnreadable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

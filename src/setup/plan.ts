import { rmdirSync } from "node:fs";
import path from "node:path";
import { getAncestors, isInside, resolveLinks, toRelative } from "../platform/files/paths.ts";
import { getStats, listFolder, readText } from "../platform/files/read.ts";
import { removeFile, writeFile } from "../platform/files/write.ts";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../platform/errors.ts";

const BOM = "\uFEFF";

export interface FileChange {
  /** From the repository's root. */
  file: string;
  purpose: string;
  /** `undefined` is an absent file. */
  before: string | undefined;
  after: string | undefined;
  isExecutable: boolean;
}

export interface SetupReport {
  found: [label: string, value: string][];
  changes: FileChange[];
  /** Files that were left alone, each with the reason. */
  problems: string[];
  todos: string[];
}

/** A repository, which the plan stays inside. Without `commonDir` it is the home folder, whose links may lead anywhere. */
interface Area {
  root: string;
  commonDir?: string;
}

/** Maps a file's text to its new text. Both have LF line ends and no BOM; `undefined` is an absent file. */
type Transform = (text: string | undefined) => string | undefined;

/** The file changes of one run, held in memory until `apply`, so that a dry run takes the same path as a real one. */
export class Plan {
  /** Files that were left alone, each with the reason. */
  readonly problems: string[] = [];
  /** What the person still has to do. */
  readonly todos: string[] = [];
  readonly #area: Area;
  /** By real path, so that a link and its target are one file. */
  readonly #changes = new Map<string, FileChange>();
  readonly #written = new Map<string, string | undefined>();

  constructor(area: Area) {
    this.#area = area;
  }

  get changes(): FileChange[] {
    return [...this.#changes.values()].filter(({ before, after }) => before !== after);
  }

  /** A file as the plan leaves it, in the form that a transform gets. One that cannot be read counts as absent. */
  read(file: string): string | undefined {
    try {
      return toPlain(this.#getChange(file, "").after);
    } catch {
      return undefined;
    }
  }

  /**
   * Returns whether the file could be edited. A `GuardlintError` from `transform` leaves it alone, as a problem.
   * An executable's line ends are not converted either way, since `sh` takes a carriage return for part of a word.
   */
  edit(file: string, purpose: string, transform: Transform, { isExecutable = false } = {}): boolean {
    try {
      const change = this.#getChange(file, purpose);
      const lineEnd = isExecutable ? "\n" : getLineEnd(change.after);
      const plain = toPlain(change.after, lineEnd);
      const result = transform(plain);
      if (result === plain) return true;
      const target = this.#resolve(file);
      const { root, commonDir } = this.#area;
      if (commonDir && !isInside(root, target) && !isInside(commonDir, target)) {
        throw new GuardlintError("it lies outside the repository");
      }
      if (getStats(target)?.isDirectory()) throw new GuardlintError("it is a folder");
      this.#changes.set(target, { ...change, after: inStyleOf(change.after, result, lineEnd), isExecutable });
      return true;
    } catch (error) {
      if (!(error instanceof GuardlintError) && !hasErrorCode(error, "EACCES", "EPERM")) throw error;
      this.problems.push(`${file} was left alone: ${getErrorMessage(error)}`.replace(/\.?$/, "."));
      return false;
    }
  }

  /** Writes what has changed since the last call. */
  apply(): void {
    for (const [target, { before, after, isExecutable }] of this.#changes) {
      if (after === (this.#written.has(target) ? this.#written.get(target) : before)) continue;
      if (after === undefined) this.#remove(target);
      else writeFile(target, after, isExecutable && before === undefined ? { mode: 0o755 } : {});
      this.#written.set(target, after);
    }
  }

  #resolve(file: string): string {
    return resolveLinks(path.resolve(this.#area.root, file));
  }

  #getChange(file: string, purpose: string): FileChange {
    const target = this.#resolve(file);
    const planned = this.#changes.get(target);
    if (planned) return planned;
    const text = readText(target, { keepBom: true });
    return {
      file: toRelative(this.#area.root, target),
      purpose,
      before: text,
      after: text,
      isExecutable: false,
    };
  }

  #remove(target: string): void {
    removeFile(target);
    for (const folder of getAncestors(path.dirname(target))) {
      const { root, commonDir } = this.#area;
      const isKept = commonDir ? isInside(commonDir, folder) : !isInside(root, path.dirname(folder));
      if (isKept || listFolder(folder).length > 0) return;
      rmdirSync(folder);
    }
  }
}

/** A file with mixed line ends is not converted, so that none of its lines changes. */
function getLineEnd(text = ""): string {
  if (!text.includes("\n")) return text.includes("\r") ? "\r" : "\n";
  return /(?<!\r)\n/.test(text) ? "\n" : "\r\n";
}

function toPlain(text: string | undefined, lineEnd = getLineEnd(text)): string | undefined {
  return (text?.startsWith(BOM) ? text.slice(1) : text)?.replaceAll(lineEnd, "\n");
}

function inStyleOf(original = "", text: string | undefined, lineEnd: string): string | undefined {
  if (text === undefined) return undefined;
  return (original.startsWith(BOM) ? BOM : "") + text.replaceAll("\n", lineEnd);
}

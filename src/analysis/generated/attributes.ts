// https://git-scm.com/docs/gitattributes
import path from "node:path";
import picomatch from "picomatch";
import { listFoldersAbove, type ReadFile } from "../project-path.ts";

const LINE = /^[ \t]*(?:"([^"]+)"|([^\s#]\S*)).*[ \t]([-!]?)linguist-generated(?:=(\S*))?(?!\S)/gm;
const GIT_GLOBS = { dot: true, nobrace: true, noextglob: true, nonegate: true };

/** The `.gitattributes` that marks a path as `linguist-generated`. The nearest file decides, and its last line. */
export function findGeneratedAttribute(file: string, read: ReadFile): string | undefined {
  for (const folder of listFoldersAbove(file)) {
    const attributes = path.posix.join(folder, ".gitattributes");
    const line = [...(read(attributes) ?? "").matchAll(LINE)].findLast(([, quoted, plain]) =>
      matches(quoted ?? plain ?? "", path.posix.relative(folder, file)),
    );
    if (line) return line[3] === "" && line[4] !== "false" ? attributes : undefined;
  }
  return undefined;
}

/** Unlike in `.gitignore`, a folder's name does not cover what is in it. */
function matches(pattern: string, file: string): boolean {
  const glob = (pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`)
    .replace(/(?<!\\)[()|]/g, "\\$&")
    .replace(/\/\*\*$/, "/**/*");
  return glob !== "" && picomatch(glob.normalize("NFC"), GIT_GLOBS)(file.normalize("NFC"));
}

import { existsSync, readdirSync, type Dirent } from "node:fs";
import path from "node:path";

/** Gemini CLI searches 50 folders that git does not ignore. This many make sure that those are among them. */
const MAX_SEARCHED_FOLDERS = 2000;
const SKIPPED_FOLDERS = new Set([".git", "node_modules"]);

/** The file that a path in a Gemini CLI tool call names. */
export function resolveGeminiPath(named: string, cwd: string): string {
  const file = path.resolve(cwd, clean(named, cwd));
  try {
    return path.resolve(decodeURIComponent(file));
  } catch {
    // A percent sign that starts no escape is part of the name.
    return file;
  }
}

/** For `replace`, a relative path that does not exist stands for the file that ends in it. These are the candidates. */
export function findGeminiTargets(named: string, cwd: string): string[] {
  const suffix = path.normalize(clean(named, cwd));
  const isLiteral = path.isAbsolute(suffix) || existsSync(path.join(cwd, suffix));
  const found = isLiteral
    ? []
    : findByName(cwd, path.basename(suffix)).filter((file) => file.endsWith(suffix));
  return found.length > 0 ? found : [resolveGeminiPath(named, cwd)];
}

/** A model may copy the `@` of a mention. It stays only where the file or its first folder really has one. */
function clean(named: string, cwd: string): string {
  const text = named.replaceAll("\0", "");
  const [first = ""] = text.split(/[\\/]/, 1);
  const isMention = text.startsWith("@") && !existsSync(path.join(cwd, first === "@" ? text : first));
  return isMention ? text.replace(/^@[\\/]*/, "") || text : text;
}

function findByName(root: string, name: string): string[] {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of listEntries(folder)) {
      if (entry.isFile() && entry.name === name) files.push(path.join(folder, name));
      if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name) && folders.length < MAX_SEARCHED_FOLDERS)
        folders.push(path.join(folder, entry.name));
    }
  }
  return files;
}

function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

import path from "node:path";
import { readText } from "../platform/files/read.ts";
import { GuardlintError } from "../platform/errors.ts";
import { getPackageRoot } from "../platform/files/package.ts";

/** It has no extension, so that the project's own linters, formatters and compilers pass it by. */
export const LAUNCHER_FILE = ".guardlint/launcher";

export const CHECK_COMMAND = "guardlint check --pre-push";

export function getTemplatePath(...parts: string[]): string {
  return path.join(getPackageRoot(), "dist/templates", ...parts);
}

export function readTemplate(...parts: string[]): string {
  const text = readText(getTemplatePath(...parts));
  if (text === undefined)
    throw new GuardlintError(`${getTemplatePath(...parts)} is missing. Reinstall guardlint.`);
  return text;
}

export function renderLauncher(packageFolder: string): string {
  return readTemplate("launcher.cjs").replace(
    'PACKAGE_FOLDER = "."',
    () => `PACKAGE_FOLDER = ${JSON.stringify(packageFolder)}`,
  );
}

/**
 * What a client runs. It looks upwards for the launcher, because clients start hooks in any folder. It is JavaScript
 * with no `$` and no inner double quote, so that sh, fish, cmd and PowerShell all read it alike.
 */
export function getHookCommand(projectVariable: string | undefined): string {
  const start = projectVariable ? `path.resolve(process.env.${projectVariable}||'.')` : "process.cwd()";
  const loop = `for(let d=${start},last,f;d!=last;last=d,d=path.dirname(d))`;
  return `node -e "${loop}if(fs.existsSync(f=d+'/${LAUNCHER_FILE}')){require(f);break}" guardlint hook`;
}

/** What a git hook runs, from the repository's root. */
export function throughLauncher(command: string): string {
  return `node -e "require('./${LAUNCHER_FILE}')" ${command}`;
}

export function usesLauncher(command: unknown): boolean {
  return typeof command === "string" && command.includes(LAUNCHER_FILE);
}

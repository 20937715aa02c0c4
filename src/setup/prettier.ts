import { spawnSync } from "node:child_process";
import path from "node:path";
import { LEDGER_FOLDER } from "../project/paths/ledger.ts";
import { MEMORY_STORE } from "../project/paths/memory.ts";
import { OPENCODE_PLUGIN } from "../project/paths/opencode.ts";
import { extendFile, restoreFile, type Installation } from "./installation.ts";
import { dependsOn, findProgram } from "../project/packages.ts";
import { putBlock, removeBlock } from "./marked-block.ts";
import type { Survey } from "./survey.ts";

const IGNORE_FILE = ".prettierignore";
const PURPOSE = "keeps Prettier off guardlint's records";
/** Our commands write these in one layout, and an agent may not reformat most of them. */
const RECORDS = ["/.guardlint/", `/${LEDGER_FOLDER}/`, `/${MEMORY_STORE}`];

function format({ repository }: Survey, file: string, text: string): string | undefined {
  const cwd = path.dirname(path.join(repository.root, file));
  const program = findProgram([cwd], "prettier");
  if (program === undefined) return undefined;
  const args = [program, "--stdin-filepath", path.basename(file)];
  const result = spawnSync(process.execPath, args, { cwd, input: text, encoding: "utf8", timeout: 60_000 });
  return result.status === 0 ? result.stdout.replaceAll("\r\n", "\n") : undefined;
}

/** `after` as the project's Prettier would leave it, if the file is new or passed Prettier `before` the edit. */
export function keepFormatted(survey: Survey, file: string, after: string, before?: string): string {
  if (!survey.packages.some((found) => dependsOn(found, "prettier"))) return after;
  const wasFormatted = before === undefined || format(survey, file, before) === before;
  return wasFormatted ? (format(survey, file, after) ?? after) : after;
}

export function installPrettierIgnore(installation: Installation): void {
  const [root] = installation.survey.packages;
  if (!root || !dependsOn(root, "prettier")) return;
  const plugins = installation.plan.read(OPENCODE_PLUGIN) === undefined ? [] : [`/${OPENCODE_PLUGIN}`];
  extendFile(installation, IGNORE_FILE, PURPOSE, "", (text) => putBlock(text, [...RECORDS, ...plugins], 0));
}

export function uninstallPrettierIgnore(installation: Installation): void {
  if (installation.plan.read(IGNORE_FILE)?.includes(RECORDS.join("\n")))
    restoreFile(installation, IGNORE_FILE, PURPOSE, "", removeBlock);
}

import path from "node:path";
import type { Action, WriteAction } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { findGeneratedSign, type GeneratedSign } from "../../../analysis/generated/find.ts";
import { readGeneratedHeader } from "../../../analysis/generated/header.ts";
import type { ReadFile } from "../../../analysis/project-path.ts";
import { readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Verdict } from "../../guard.ts";
import type { Target } from "../../targets.ts";
import { isByHand, isPassedOver } from "../support/by-hand.ts";

interface Circumstances {
  repository: Repository;
  /** How the file starts now. `undefined` when it does not exist. */
  start: string | undefined;
  read: ReadFile;
  actions: readonly Action[];
}

export function judgeWrite(
  { action, absolute, file }: Target & { action: WriteAction },
  { repository, start, read, actions }: Circumstances,
): Verdict[] {
  const sign = findGeneratedSign(file, start, read);
  if (!sign) return [];
  // Yarn needs an empty lock file to tell a project's root.
  const isPlaced =
    action.text === "" || (action.movedFrom ?? action.copiedFrom ?? action.linkedTo) !== undefined;
  if (start === undefined && isPlaced) return [];
  const text = readSource(absolute);
  if (action.text !== undefined && action.text.replace(/^\uFEFF/, "") === text) return [];
  if (text !== undefined && isPassedOver(action, text, actions)) return [];

  // A command that runs the generator may also give its output a header, or tidy it.
  const writes = actions.filter(
    (each): each is WriteAction =>
      each.kind === "write" &&
      each.path === action.path &&
      !each.onlyFormats &&
      (each === action || each.via !== "git"),
  );
  if (!writes.every((write) => isByHand(write, actions, (source) => isHandMade(source, action.path, sign))))
    return [];
  const isInConflict =
    /^<{7} /m.test(text ?? "") ||
    askGit(repository.root, ["--literal-pathspecs", "ls-files", "--unmerged", "--", file]);
  return isInConflict ? [] : [{ outcome: "blocked", path: absolute, message: describe(file, sign) }];
}

/** A copy may be a backup that is put back, or output that was generated elsewhere. */
function isHandMade(source: string, file: string, sign: GeneratedSign): boolean {
  if (sign.kind === "lock") return !/lock|sum|resolved|shrinkwrap/i.test(path.basename(source));
  const text = readSource(source);
  return sign.kind === "header" && text !== undefined && !readGeneratedHeader(path.basename(file), text);
}

function describe(file: string, sign: GeneratedSign): string {
  if (sign.kind === "lock")
    return `${file} is a lock file, which only \`${sign.generator}\` keeps consistent. Change the dependency in its manifest or with \`${sign.generator}\`, and let it write the lock file.`;
  const generator = sign.kind === "header" ? sign.generator : undefined;
  const reason =
    sign.kind === "attribute"
      ? `${sign.attributes} marks it \`linguist-generated\``
      : `its header says so${generator === undefined ? "" : `, and names \`${generator}\``}`;
  return `${file} is generated: ${reason}. An edit by hand is lost when it is generated again. Change what it is generated from, and run the generator.`;
}

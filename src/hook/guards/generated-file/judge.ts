import path from "node:path";
import type { Action, ExecAction, WriteAction } from "../../../agents/actions.ts";
import { askGit } from "../../../agents/shell/git/ask.ts";
import { replacesNothing } from "../../../agents/shell/programs/substitutions.ts";
import { findGeneratedSign, type GeneratedSign } from "../../../analysis/generated/find.ts";
import { readGeneratedHeader } from "../../../analysis/generated/header.ts";
import type { ReadFile } from "../../../analysis/project-path.ts";
import { readSource } from "../../../platform/files/read.ts";
import type { Repository } from "../../../platform/git/repository.ts";
import type { Verdict } from "../../guard.ts";
import type { Target } from "../../targets.ts";

/** They write what the command tells them to. */
const EDITOR = /^(?:g?sed|g?awk|yq|sd|ed|ex|n?vim?|nano|patch|apply_?patch|truncate)$/;
/** These make up no text of their own, and pass on what they are given. */
const PLUMBING =
  /^(?:echo|printf|cat|tee|sponge|head|tail|[ef]?grep|rg|jq|sort|uniq|tr|cut|base64|dd|cp|mv|rm|mkdir|mktemp|touch|ls|find|cd|pushd|popd|pwd|set|export|test|true|[:[])$/;
const INTERPRETER = /^(?:node|tsx|python3?|perl|ruby)$/;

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
  if (!writes.every((write) => isByHand(write, sign, actions))) return [];
  const isInConflict =
    /^<{7} /m.test(text ?? "") ||
    askGit(repository.root, ["--literal-pathspecs", "ls-files", "--unmerged", "--", file]);
  return isInConflict ? [] : [{ outcome: "blocked", path: absolute, message: describe(file, sign) }];
}

/** A rename across many files also hands this one to `sed`, which finds nothing to replace in it. */
function isPassedOver(write: WriteAction, text: string, actions: readonly Action[]): boolean {
  const earlier = actions.slice(0, actions.indexOf(write));
  const writer = earlier.findLast((each) => each.kind === "exec");
  const isNamed = earlier.some(
    (each) => each.kind === "run" && each.command.includes(path.basename(write.path)),
  );
  return writer !== undefined && !isNamed && isInPlace(writer) && replacesNothing(writer, text);
}

function isByHand(write: WriteAction, sign: GeneratedSign, actions: readonly Action[]): boolean {
  const earlier = actions.slice(0, actions.indexOf(write));
  const source = write.movedFrom ?? write.copiedFrom;
  if (source !== undefined) {
    const made = earlier.findLast(
      (each): each is WriteAction => each.kind === "write" && each.path === source,
    );
    if (made) return isByHand(made, sign, actions);
    // A backup that is put back, or output that was generated elsewhere.
    if (sign.kind === "lock") return !/lock|sum|resolved|shrinkwrap/i.test(path.basename(source));
    const text = readSource(source);
    return (
      sign.kind === "header" && text !== undefined && !readGeneratedHeader(path.basename(write.path), text)
    );
  }
  if (write.via === "tool" || write.text !== undefined) return true;

  const programs = earlier.filter((each) => each.kind === "exec");
  const writer = programs.at(-1);
  if (!writer || isInlineScript(writer) || isInPlace(writer)) return true;
  // What a filter writes is generated where a generator may have fed it.
  const isFilter = ({ program }: ExecAction) => EDITOR.test(program) || PLUMBING.test(program);
  const last = earlier.at(-1);
  const isFedFromDisk =
    last?.kind === "read" && !earlier.some((each) => each.kind === "write" && each.path === last.path);
  return isFedFromDisk ? isFilter(writer) : programs.every(isFilter);
}

function isInlineScript({ program, args }: ExecAction): boolean {
  return (
    INTERPRETER.test(program) &&
    (args.length === 0 || args.some((arg) => /^(?:-\w*[ecp]|-|--eval)$/.test(arg)))
  );
}

function isInPlace({ program, args }: ExecAction): boolean {
  return /^(?:g?sed|g?awk|yq|perl)$/.test(program)
    ? args.some((arg) => /^(?:-[a-zE]*i|--in-?place)/.test(arg))
    : EDITOR.test(program);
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

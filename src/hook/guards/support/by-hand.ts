import path from "node:path";
import type { Action, ExecAction, WriteAction } from "../../../agents/actions.ts";
import { replacesNothing } from "../../../agents/shell/programs/substitutions.ts";

/** They write what the command tells them to. */
const EDITOR = /^(?:g?sed|g?awk|yq|sd|ed|ex|n?vim?|nano|patch|apply_?patch|truncate)$/;
/** These make up no text of their own, and pass on what they are given. */
const PLUMBING =
  /^(?:echo|printf|cat|tee|sponge|head|tail|[ef]?grep|rg|jq|sort|uniq|tr|cut|base64|dd|cp|mv|rm|mkdir|mktemp|touch|ls|find|cd|pushd|popd|pwd|set|export|test|true|[:[])$/;
const INTERPRETER = /^(?:node|tsx|python3?|perl|ruby)$/;

/** Whether the agent makes up the text itself. `isHandMade` answers for the source of a copy that was on disk before. */
export function isByHand(
  write: WriteAction,
  actions: readonly Action[],
  isHandMade: (source: string) => boolean,
): boolean {
  const earlier = actions.slice(0, actions.indexOf(write));
  const source = write.movedFrom ?? write.copiedFrom;
  if (source !== undefined) {
    const made = earlier.findLast(
      (each): each is WriteAction => each.kind === "write" && each.path === source,
    );
    if (made) return isByHand(made, actions, isHandMade);
    return isHandMade(source);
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

/** A rename across many files also hands this one to `sed`, which finds nothing to replace in it. */
export function isPassedOver(write: WriteAction, text: string, actions: readonly Action[]): boolean {
  const earlier = actions.slice(0, actions.indexOf(write));
  const writer = earlier.findLast((each) => each.kind === "exec");
  const isNamed = earlier.some(
    (each) => each.kind === "run" && each.command.includes(path.basename(write.path)),
  );
  return writer !== undefined && !isNamed && isInPlace(writer) && replacesNothing(writer, text);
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

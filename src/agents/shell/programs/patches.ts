import { isKnown } from "../../actions.ts";
import { readPatch } from "../../edits/patch.ts";
import type { Invocation, Program } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { getFolder } from "./wrappers.ts";

export const PATCH_PROGRAMS: Record<string, Program> = {
  "apply_patch applypatch"({ args, stdin, cwd, effects }) {
    const patch = args[0] ?? stdin();
    for (const action of isKnown(cwd) ? readPatch(patch, { cwd, via: "shell" }) : []) {
      const file = isKnown(action.path) ? action.path : undefined;
      if (action.kind === "delete") effects.delete(file);
      if (action.kind !== "write") continue;
      const { text, movedFrom } = action;
      // The text comes from the disk as it is now, and so is no guide after an earlier change.
      const isOutdated = effects.isWritten(movedFrom ?? file);
      effects.write(file, { text: isOutdated ? undefined : text, ...(movedFrom && { movedFrom }) });
    }
    return undefined;
  },
  patch(call) {
    const { has, get, operands } = parseOptions(
      call.args,
      "p|strip= i|input= o|output= d|directory= r|reject-file= F|fuzz= z|suffix= R|reverse C|check|dry-run",
    );
    if (has("dry-run")) return undefined;
    const cwd = getFolder(call, get("directory"));
    const target = get("output") ?? operands[0];
    if (target !== undefined) call.effects.write(call.effects.resolve(cwd, target));
    else applyDiff(call, get("input"), { cwd, strip: get("strip"), isReversed: has("reverse") });
    return undefined;
  },
};

interface DiffOptions {
  cwd: string;
  /** How many leading folders to drop from each name. Without it, all of them. */
  strip: string | undefined;
  isReversed: boolean;
}

/** Records the files that a unified diff changes. The diff is in `input`, or else on stdin. */
export function applyDiff(
  call: Invocation,
  input: string | undefined,
  { cwd, strip, isReversed }: DiffOptions,
): void {
  const { effects } = call;
  const diff = (
    input === undefined || input === "-" ? call.stdin : effects.openSource(call.resolve(input))
  )();
  const toFile = (name = "") => {
    if (name === "/dev/null" || name.startsWith('"') || !isKnown(strip ?? "")) return undefined;
    return effects.resolve(
      cwd,
      name
        .split("/")
        .slice(strip === undefined ? -1 : Number(strip))
        .join("/"),
    );
  };
  for (const [, first, second] of diff.matchAll(
    /^--- ([^\t\r\n]+)(?:\t.*)?\r?\n\+\+\+ ([^\t\r\n]+)(?:\t.*)?\r?\n@@ /gm,
  )) {
    const [before, after] = isReversed ? [second, first] : [first, second];
    if (after === "/dev/null") effects.delete(toFile(before));
    else effects.write(toFile(after));
  }
  effects.isDiskStale = true;
}

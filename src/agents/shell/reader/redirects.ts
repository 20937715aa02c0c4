import { UNKNOWN } from "../../actions.ts";
import { findShownRevision } from "../git/pathspecs.ts";
import { getShown } from "../programs/shown.ts";
import { EMPTY_STREAM, UNKNOWN_STREAM, type Stream } from "../stream.ts";
import type { Redirection } from "../../../platform/shell/syntax.ts";
import { expandHereDoc, expandText, expandWord, type Expander } from "../words/expand.ts";

interface Output {
  file: string;
  before: Stream;
  isStdout: boolean;
}

/** Runs a command within its redirections, and returns what is left of its output. */
export function runRedirected(
  redirects: readonly Redirection[],
  expander: Expander,
  inherited: Stream,
  run: (stdin: Stream) => Stream,
  /** Where the command's own actions begin, with those of its words. */
  start = expander.effects.actions.length,
): Stream {
  const { effects, scope } = expander;
  const outputs: Output[] = [];
  let stdin = inherited;
  let isOnScreen = true;
  const inputStart = effects.actions.length;
  /** `elsewhere` is a device, another descriptor or an unknown file. */
  let stdout: Output | "elsewhere" | undefined;

  for (const redirect of redirects) {
    const isInput = redirect.operator.startsWith("<");
    const { descriptor } = redirect;
    const isStandard = !descriptor || ("value" in descriptor && descriptor.value === (isInput ? 0 : 1));
    if (redirect.type !== "Redirect") {
      const text =
        redirect.type === "HereDoc"
          ? expandHereDoc(redirect, expander)
          : `${redirect.target ? expandText(redirect.target, expander) : UNKNOWN}\n`;
      if (isStandard) stdin = () => text;
      continue;
    }

    const words = redirect.target ? expandWord(redirect.target, expander) : [];
    const target = words.length === 1 ? words[0] : undefined;
    const isDescriptor = redirect.operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target ?? "");
    const file = isDescriptor ? undefined : effects.resolve(scope.cwd, target);
    if (!isInput && isStandard) isOnScreen = /^(?:[12]|\/dev\/(?:stdout|stderr|tty))$/.test(target ?? "");
    if (isInput) {
      if (redirect.operator === "<>") effects.write(file);
      else effects.read(file);
      if (isStandard) stdin = target === "/dev/null" ? EMPTY_STREAM : effects.openSource(file);
    } else if (file === undefined) {
      if (isStandard) stdout = "elsewhere";
    } else {
      const isAppend = redirect.operator.endsWith(">>");
      const output = { file, before: isAppend ? effects.open(file) : EMPTY_STREAM, isStdout: isStandard };
      if (!isAppend) effects.truncate(file);
      outputs.push(output);
      if (isStandard) stdout = output;
    }
  }

  const inputEnd = effects.actions.length;
  const printed = run(stdin);
  if (inputEnd > inputStart)
    effects.limitReads(getShown(effects.actions.slice(inputEnd)), inputStart, inputEnd);
  if (!isOnScreen) effects.limitReads("nothing", start);
  const last = effects.actions.at(-1);
  for (const output of outputs) {
    const added = output === stdout ? printed : output.isStdout ? EMPTY_STREAM : UNKNOWN_STREAM;
    const isReplaced = output === stdout && output.before === EMPTY_STREAM;
    const revision = isReplaced && last?.kind === "exec" ? findShownRevision(last, output.file) : undefined;
    if (revision !== undefined) effects.write(output.file, { via: "git", revision });
    else effects.write(output.file, { text: added === UNKNOWN_STREAM ? UNKNOWN : output.before() + added() });
  }
  return stdout ? EMPTY_STREAM : printed;
}

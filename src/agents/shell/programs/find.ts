import path from "node:path";
import { isKnown, UNKNOWN } from "../../actions.ts";
import type { Invocation } from "../invocation.ts";
import { UNKNOWN_STREAM, type Stream } from "../stream.ts";
import { parseExpression, type FindAction, type Found } from "./find-expression.ts";
import { needsFileNames } from "./readers.ts";

/** Too large to walk on every call. They are entered only when the search starts inside them. */
const SKIPPED_FOLDER = /(?:^|\/)(?:node_modules|\.git\/objects)$/;

/** Walks the disk as `find` would, but only when something is done to what it finds. */
export function find(call: Invocation): Stream {
  const args = call.args.slice(
    Math.max(
      0,
      call.args.findIndex((arg) => !/^-[HLPEsx]$/.test(arg)),
    ),
  );
  const expressionAt = args.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = expressionAt === -1 ? args : args.slice(0, expressionAt);
  const expression = parseExpression(expressionAt === -1 ? [] : args.slice(expressionAt));

  const search = () => {
    const matches = new Map<FindAction, Found[]>(expression.actions.map((action) => [action, []]));
    let isComplete = true;
    const visit = (found: Found, depth: number) => {
      const outcome = depth < expression.minDepth ? undefined : expression.evaluate(found);
      for (const action of outcome?.actions ?? []) matches.get(action)?.push(found);
      isComplete &&= outcome?.isCertain ?? true;
      if (found.type !== "d" || outcome?.isPruned || depth >= expression.maxDepth) return;
      if (depth > 0 && SKIPPED_FOLDER.test(found.shown)) return;
      const entries = call.effects.list(found.file);
      isComplete &&= entries !== undefined;
      for (const entry of entries ?? []) {
        const type = entry.isDirectory() ? "d" : entry.isSymbolicLink() ? "l" : "f";
        const shown = `${found.shown.replace(/\/$/, "")}/${entry.name}`;
        visit({ file: path.join(found.file, entry.name), shown, type }, depth + 1);
      }
    };
    for (const shown of starts.length > 0 ? starts : ["."]) {
      const file = call.resolve(shown);
      const type = call.effects.getType(file);
      if (file !== undefined && type) visit({ file, shown, type: type === "folder" ? "d" : "f" }, 0);
      else isComplete = false;
    }
    return { matches, isComplete };
  };

  const changes = expression.actions.filter(
    (action) =>
      action.kind === "delete" ||
      (action.kind === "exec" && needsFileNames(action.argv[0], call.effects.actions)),
  );
  if (changes.length > 0) {
    const { matches, isComplete } = search();
    for (const action of changes) perform(call, action, matches.get(action) ?? [], isComplete);
    if (!isComplete && changes.some(({ kind }) => kind === "delete"))
      for (const start of starts.length > 0 ? starts : ["."])
        call.effects.changeWithin(call.resolve(start), { recursive: true });
  }

  const [only, ...others] = expression.actions;
  if (only?.kind !== "print" || others.length > 0) return UNKNOWN_STREAM;
  return () => {
    const { matches, isComplete } = search();
    return isComplete ? (matches.get(only) ?? []).map(({ shown }) => shown + only.end).join("") : UNKNOWN;
  };
}

function perform(call: Invocation, action: FindAction, matches: Found[], isComplete: boolean): void {
  if (action.kind === "delete") {
    // `-delete` takes a folder only once it is empty.
    for (const { file, type } of matches) if (type !== "d") call.effects.delete(file);
  } else if (action.kind === "exec") {
    const names = matches.map(({ file, shown }) => (action.isInFolder ? file : shown));
    // With unknown files the program still starts, and its own options are still worth judging.
    if (!isComplete) names.push(UNKNOWN);
    const start = (argv: string[], name: string) =>
      call.start(argv, { cwd: !action.isInFolder ? call.cwd : isKnown(name) ? path.dirname(name) : UNKNOWN });
    if (action.isBatch && names.length > 0) start(action.argv.slice(0, -1).concat(names), UNKNOWN);
    else
      call.forEachItem(names, (name) =>
        start(
          action.argv.map((word) => word.replaceAll("{}", () => name)),
          name,
        ),
      );
  }
}

import path from "node:path";
import { isKnown, UNKNOWN, type PathAction } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import { parseOptions, type ParsedOptions } from "../../../platform/process/parse-options.ts";
import { EMPTY_STREAM } from "../stream.ts";

const TRANSFER_OPTIONS = "t|target-directory= T|no-target-directory S|suffix= n|no-clobber";

/** Programs that make, copy, move and remove files. */
export const FILE_PROGRAMS: Record<string, Program> = {
  "rm unlink shred"(call) {
    const { has, operands } = parseOptions(call.args, "r|R|recursive");
    for (const operand of operands) remove(call, operand, has("recursive"));
    return EMPTY_STREAM;
  },
  "rimraf del-cli trash trash-put"(call) {
    for (const operand of parseOptions(call.args, "").operands) remove(call, operand, true);
    return undefined;
  },
  mkdir({ args, effects, resolve }) {
    for (const operand of parseOptions(args, "m|mode=").operands) effects.makeFolder(resolve(operand));
    return EMPTY_STREAM;
  },
  rmdir: () => EMPTY_STREAM,
  touch({ args, effects, resolve }) {
    const { has, operands } = parseOptions(args, "c|no-create d|date= r|reference= t=");
    for (const file of operands.map(resolve)) {
      if (effects.getType(file) === "file") effects.write(file, { text: effects.open(file)() });
      else if (!effects.getType(file) && !has("no-create")) effects.write(file, { text: "" });
    }
    return EMPTY_STREAM;
  },
  truncate({ args, effects, resolve }) {
    const { get, operands } = parseOptions(args, "s|size= r|reference=");
    for (const operand of operands)
      effects.write(resolve(operand), { text: get("size") === "0" ? "" : UNKNOWN });
    return EMPTY_STREAM;
  },
  "chmod chattr chflags"({ program, args, effects, resolve }) {
    // A mode such as `-x` looks like an option, so the few real options are picked out instead.
    const operands = args.filter((arg) => !/^(?:-[RHLPcfhv]+|--.*)$/.test(arg));
    const isRecursive = args.some((arg) => /^(?:-[HLPcfhv]*R[HLPcfhv]*|--recursive)$/.test(arg));
    const mode = args.some((arg) => arg.startsWith("--reference")) ? "" : (operands.shift() ?? "");
    // A folder that its owner cannot search hides every file in it.
    const locksFolder = program === "chmod" && removesOwnerSearch(mode);
    for (const file of operands.map(resolve))
      effects.chmod(file, isRecursive || (locksFolder && effects.getType(file) === "folder"));
    return EMPTY_STREAM;
  },
  mv(call) {
    move(call, parseOptions(call.args, TRANSFER_OPTIONS), "shell");
    return EMPTY_STREAM;
  },
  cp(call) {
    const options = parseOptions(call.args, `${TRANSFER_OPTIONS} r|R|a|archive|recursive`);
    copy(call, options, options.has("recursive"));
    return EMPTY_STREAM;
  },
  install(call) {
    const options = parseOptions(call.args, `${TRANSFER_OPTIONS} d|directory m|mode= o|owner= g|group=`);
    if (!options.has("directory")) copy(call, options, false);
    return EMPTY_STREAM;
  },
  rsync(call) {
    const options = parseOptions(
      call.args,
      "n|dry-run r|a|archive|recursive e|rsh= f|filter= exclude= include=",
    );
    const isFiltered = options.has("filter", "exclude", "include", "exclude-from", "files-from");
    if (options.has("dry-run") || options.operands.at(-1)?.includes(":")) return undefined;
    // To rsync, `folder/` is the folder's content.
    const operands = options.operands.map((operand, index, all) =>
      index < all.length - 1 && operand.endsWith("/") ? `${operand}.` : operand,
    );
    copy(call, { ...options, operands, has: () => false }, options.has("recursive") && !isFiltered);
    return undefined;
  },
  tar({ args, effects, resolve }) {
    const { has, get } = parseOptions(
      args,
      "x|extract|get C|directory= f|file= k|skip-old-files|keep-old-files O|to-stdout",
    );
    if (has("get") || /^[a-z]*x[a-z]*$/.test(args[0] ?? ""))
      effects.changeWithin(resolve(get("directory") ?? "."), {
        recursive: !has("keep-old-files", "to-stdout"),
      });
    effects.isDiskStale = true;
    return undefined;
  },
  unzip({ args, effects, resolve }) {
    const { has, get } = parseOptions(args, "d= P=");
    if (!has("l", "t", "p", "v")) effects.changeWithin(resolve(get("d") ?? "."), { recursive: !has("n") });
    effects.isDiskStale = true;
    return undefined;
  },
  ln(call) {
    const options = parseOptions(
      call.args,
      "t|target-directory= n|T|no-target-directory s|symbolic r|relative",
    );
    const operands =
      options.operands.length === 1 && !options.has("target-directory")
        ? [...options.operands, "."]
        : options.operands;
    for (const { operand, source, target } of getTransfers(call, { ...options, operands })) {
      const isFromLink = options.has("symbolic") && !options.has("relative") && target !== undefined;
      call.effects.link(target, isFromLink ? call.effects.resolve(path.dirname(target), operand) : source);
    }
    return EMPTY_STREAM;
  },
};

/** Whether a mode of `chmod`, octal or symbolic, leaves the owner without `x`. */
function removesOwnerSearch(mode: string): boolean {
  if (/^[0-7]+$/.test(mode)) return (Number.parseInt(mode, 8) & 0o100) === 0;
  const last = mode
    .split(",")
    .filter((clause) => /^(?:[go]*[ua][ugoa]*)?[-+=]/.test(clause))
    .flatMap((clause) => clause.match(/[-+=][^-+=]*/g) ?? [])
    .findLast((change) => /^=[rwst]*$|x/i.test(change));
  return last !== undefined && (last.startsWith("-") || !/x/i.test(last));
}

function remove({ effects, resolve }: Invocation, operand: string, recursive: boolean): void {
  const file = resolve(operand);
  const type = effects.getType(file);
  if (!isKnown(operand)) effects.changeWithin(resolve(getKnownFolder(operand)));
  else if (recursive && type !== "file") effects.delete(file, { recursive });
  else if (type !== "folder" || effects.isLink(file)) effects.delete(file);
}

/** The folders that an operand names before its first unknown part. */
function getKnownFolder(operand: string): string {
  return operand.slice(0, operand.lastIndexOf("/", operand.indexOf(UNKNOWN)) + 1);
}

interface Transfer {
  operand: string;
  source: string | undefined;
  target: string | undefined;
}

/** Where each source of `cp`, `mv` or `ln` lands: at the last operand, or inside it when that is a folder. */
function getTransfers({ effects, resolve }: Invocation, { has, get, operands }: ParsedOptions): Transfer[] {
  const folder = get("target-directory");
  const sources = folder === undefined ? operands.slice(0, -1) : operands;
  const destination = folder ?? operands.at(-1) ?? "";
  const type = effects.getType(resolve(destination));
  const transfers = sources.map((operand) => {
    const source = resolve(operand);
    const isNamedAsFolder = destination.endsWith("/") && effects.getType(source) !== "folder";
    const isInto = folder !== undefined || sources.length > 1 || type === "folder" || isNamedAsFolder;
    const name = path.basename(operand);
    if (!isInto || has("no-target-directory")) return { operand, source, target: resolve(destination) };
    if (!isKnown(name)) effects.changeWithin(resolve(destination));
    return { operand, source, target: isKnown(name) ? resolve(`${destination}/${name}`) : undefined };
  });
  return transfers.filter(({ source, target }) => {
    return (source === undefined || source !== target) && !(has("no-clobber") && effects.getType(target));
  });
}

export function move(call: Invocation, options: ParsedOptions, via: PathAction["via"]): void {
  const { effects } = call;
  for (const { source, target } of getTransfers(call, options)) {
    const type = effects.getType(source);
    const scope = type === "folder" ? { recursive: true } : {};
    const text = type === "file" ? effects.open(source)() : UNKNOWN;
    effects.delete(source, { via, isMove: true, ...scope });
    effects.write(target, { via, text, ...scope, ...(source !== undefined && { movedFrom: source }) });
  }
}

function copy(call: Invocation, options: ParsedOptions, copiesFolders: boolean): void {
  const { effects } = call;
  for (const { operand, source, target } of getTransfers(call, options)) {
    const origin = source === undefined ? {} : { copiedFrom: source };
    if (effects.getType(source) === "folder") {
      if (copiesFolders) effects.write(target, { recursive: true, ...origin });
    } else if (target !== undefined && effects.getType(target) !== "folder") {
      const text =
        operand === "/dev/null" ? "" : (operand === "/dev/stdin" ? call.stdin : effects.openSource(source))();
      effects.write(target, { text, ...origin });
    }
  }
}

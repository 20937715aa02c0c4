// The variables and files that a program would see, at its place in the command line.
import path from "node:path";
import { parseEnv } from "node:util";
import { isKnown, UNKNOWN, type Action, type ExecAction } from "../../../agents/actions.ts";
import type { GetVariable } from "../../../analysis/database/config-script.ts";
import { getAncestors } from "../../../platform/files/paths.ts";
import { getStats, readSource } from "../../../platform/files/read.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";

type Variables = Partial<Record<string, string>>;

/** Those of the first layer that has a name win. `UNKNOWN` is a layer that may hold anything. */
type Layer = Variables | typeof UNKNOWN;

export interface Environment {
  /** The text at that point of the command. A relative path starts from the program's folder. */
  read: (file: string) => string | undefined;
  /** With the `.env` files that the program loads for itself, of which the first wins. */
  withFiles: (files: string[], options?: { overrides?: boolean }) => GetVariable;
  /** The names that the hook's environment and the files loaded so far have. */
  names: string[];
  /** Bun loads these, and passes them on in some of its versions. */
  possibleFiles: string[];
}

/** Any other wrapper may bring variables of its own, as `doppler run` and `railway run` do. */
const PLAIN_WRAPPERS = new Set(
  `npm npx pnpm pnpx pnx yarn bun bunx nlx nr corepack node tsx ts-node env cross-env cross-env-shell sudo doas bash sh zsh
  dash eval exec command time timeout gtimeout nice nohup xargs rtk run-s run-p npm-run-all concurrently turbo lerna
  dotenv dotenvx env-cmd pwsh powershell`.split(/\s+/),
);

const MAX_FILE_BYTES = 16_000_000;

/** `earlier` holds the actions of the same command line that come before it. */
export function getEnvironment(action: ExecAction, earlier: Action[], inherited: Variables): Environment {
  const read = (file: string, cwd = action.cwd) => {
    if (!isKnown(file) || action.isCwdUnknown) return UNKNOWN;
    const absolute = path.resolve(cwd, file);
    const write = earlier.findLast((each) => each.kind === "write" && each.path === absolute);
    if (write?.kind === "write") return write.text ?? UNKNOWN;
    return (getStats(absolute)?.size ?? 0) > MAX_FILE_BYTES ? UNKNOWN : readSource(absolute);
  };
  // A wrapper may have started in a folder above, before a package manager went into a workspace.
  const loadNamed = (file: string) =>
    toLayer(
      [...getAncestors(action.cwd)].map((folder) => read(file, folder)).find((text) => text !== undefined),
    );

  const sourced = earlier
    .flatMap((each, at) => listSourced(each, () => earlier.slice(0, at), read))
    .reverse();
  const layers: Layer[] = [action.env, ...sourced, inherited];
  for (const [program = "", ...args] of action.wrappers ?? []) {
    const { files: listed, overrides, areOptional } = readLoader(program, args);
    const files = listed.filter((file) => !areOptional || read(file) !== undefined);
    const loaded: Layer[] = PLAIN_WRAPPERS.has(program) ? files.map(loadNamed) : [UNKNOWN];
    if (overrides || !PLAIN_WRAPPERS.has(program)) layers.unshift(...loaded);
    else layers.push(...loaded);
    const assigned = Object.entries(action.env).filter(([name]) =>
      args.some((arg) => arg.startsWith(`${name}=`)),
    );
    layers.unshift(Object.fromEntries(assigned));
  }
  return {
    read,
    names: layers.flatMap((layer) => (layer === UNKNOWN ? [] : Object.keys(layer))),
    possibleFiles: action.wrappers?.some(([program]) => program?.startsWith("bun")) ? [".env.local"] : [],
    withFiles(files, { overrides = false } = {}) {
      const own = files.map((file) => toLayer(read(file) ?? ""));
      return (name) => lookUp(name, overrides ? [...own, ...layers] : [...layers, ...own]);
    },
  };
}

function toLayer(text: string | undefined): Layer {
  return text === undefined || !isKnown(text) ? UNKNOWN : parseEnv(text.replace(/\r\n?/g, "\n"));
}

function lookUp(name: string, layers: Layer[], seen: string[] = []): string | undefined {
  const layer = layers.find((each) => each === UNKNOWN || Object.hasOwn(each, name));
  if (layer === UNKNOWN || seen.includes(name)) return UNKNOWN;
  return layer?.[name]?.replace(
    /\$\{(\w+)\}|\$([A-Z_]\w*)/g,
    (_, braced?: string, bare?: string) => lookUp(braced ?? bare ?? "", layers, [...seen, name]) ?? UNKNOWN,
  );
}

/** What `source .env`, `export $(cat .env | xargs)` and `eval "$(…)"` bring into the shell. */
function listSourced(
  action: Action,
  getEarlier: () => Action[],
  read: (file: string, cwd?: string) => string | undefined,
): Layer[] {
  if (action.kind === "run") return /\beval\s+"?[$`]/.test(action.command) ? [UNKNOWN] : [];
  if (action.kind !== "exec") return [];
  const { program, args, cwd } = action;
  if (program === "source" || program === ".") return [toLayer(read(args[0] ?? "", cwd))];
  if (program !== "export" || args.every((arg) => isKnown(arg) || /^\w+=/.test(arg))) return [];
  const file = getEarlier().findLast((each) => each.kind === "read");
  return [file ? toLayer(read(file.path)) : UNKNOWN];
}

/** The `.env` files that a wrapper loads. */
function readLoader(
  program: string,
  args: string[],
): { files: string[]; overrides?: boolean; areOptional?: boolean } {
  const own = args.slice(args[0] === "run" ? 1 : 0);
  const parse = (table: string) => parseOptions(own, table, { stopsAtOperand: true });
  if (/^(?:node|tsx|bun)$/.test(program))
    return { files: parse("env-file-if-exists|env-file= r|require= import=").getAll("env-file").reverse() };
  if (!/^(?:dotenvx?|env-cmd)$/.test(program)) return { files: [] };
  const { has, get, getAll } = parse("e|f|env-file|file= v= c= convention= o|overload|override");
  const named = has("file") ? getAll("file") : [".env"];
  const overrides = program === "env-cmd" ? !has("no-override") : has("override");
  if (has("convention")) return { files: [UNKNOWN], overrides };
  // `dotenv -c test` loads those of a cascade that exist.
  const stage = get("c") === "--" ? "" : `.${get("c") ?? ""}`;
  const cascade = named.flatMap((file) => [`${file}${stage}.local`, `${file}.local`, file + stage, file]);
  return has("c") ? { files: cascade, overrides, areOptional: true } : { files: named, overrides };
}

import { UNKNOWN } from "../../actions.ts";
import type { Invocation, Wrapper } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { readPackageCommand } from "../package-managers.ts";
import type { Stream } from "../stream.ts";
import { environmentWrapper, getFolder, wrapper } from "./wrappers.ts";

/** `pnpm <name>` may be a verb, a package script or a bin. These names are taken for the bin. */
const KNOWN_BINS = new Set(
  "guardlint eslint prettier lefthook husky rimraf shx cross-env drizzle-kit".split(" "),
);

/** The ways to start the bin of a package. */
export const NODE_WRAPPERS: Record<string, Wrapper> = {
  "npx pnpx bunx"(call) {
    const table = "p|package= c|call= w|workspace= registry= cache= shell= loglevel=";
    const { has, get, operands } = parseOptions(call.args, table, { stopsAtOperand: true });
    const cwd = has("workspace") ? UNKNOWN : call.cwd;
    const script = get("call");
    return script === undefined ? startBin(call, operands, cwd) : call.runScript(script, { cwd });
  },
  "npm pnpm yarn bun"(call) {
    const command = readPackageCommand(call);
    if (!command) return undefined;
    const { verb, rest, options } = command;
    const cwd = command.isInWorkspace ? UNKNOWN : getFolder(call, options.get("cwd"));
    if (verb === "exec") {
      const script = options.has("shell-mode") ? rest.join(" ") : options.get("call");
      return script === undefined ? startBin(call, rest, cwd) : call.runScript(script, { cwd });
    }
    if (verb === "run") return KNOWN_BINS.has(rest[0] ?? "") ? startBin(call, rest, cwd) : undefined;
    const isBin = call.program !== "npm" && (KNOWN_BINS.has(verb) || findBin(verb) !== undefined);
    return isBin ? startBin(call, call.args.slice(call.args.indexOf(verb)), cwd) : undefined;
  },
  "node tsx"(call) {
    const table = "r|require= import= loader= C|conditions= e|eval= p|print= env-file=";
    const { has, get, operands } = parseOptions(call.args, table, { stopsAtOperand: true });
    // The launcher that `init` installs starts its operands.
    if (get("eval")?.includes(".guardlint/launcher")) return call.start(operands);
    const [script = "", ...args] = operands;
    const bin = has("eval", "print", "c", "check") ? undefined : findBin(script);
    return bin === undefined ? undefined : call.start([bin, ...args]);
  },
  "shx corepack": wrapper(""),
  "cross-env": environmentWrapper(""),
  "dotenv dotenvx"(call) {
    const separator = call.args.indexOf("--");
    return separator === -1 ? undefined : call.start(call.args.slice(separator + 1));
  },
};

/** The bin that a script file is: `node_modules/.bin/tsc`, `node_modules/eslint/bin/eslint.js`, `guardlint.cjs`. */
function findBin(script: string): string | undefined {
  if (/(?:^|[\\/])guardlint\.cjs$/.test(script)) return "guardlint";
  const [, linked, owner = ""] = /node_modules\/(?:\.bin\/([^/]+)$|([^/]+)\/bin\b)/.exec(script) ?? [];
  return linked ?? (KNOWN_BINS.has(owner) ? owner : undefined);
}

/** Starts `name@version` as `name`. A `--` right after the name is the package manager's. */
function startBin(call: Invocation, [name, ...args]: string[], cwd: string): Stream | undefined {
  if (name === undefined) return undefined;
  const version = name.indexOf("@", 1);
  const bin = version === -1 || name.includes("node_modules") ? name : name.slice(0, version);
  return call.start([bin, ...(args[0] === "--" ? args.slice(1) : args)], { cwd });
}

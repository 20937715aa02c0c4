import { UNKNOWN } from "../../actions.ts";
import type { Invocation, Wrapper } from "../invocation.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";
import { readPackageCommand, type PackageCommand } from "../package-managers.ts";
import { concatenate, type Stream } from "../stream.ts";
import { findPackages } from "./workspaces.ts";
import { environmentWrapper, getFolder, wrapper } from "./wrappers.ts";

/** The ways to start the bin of a package. */
export const NODE_WRAPPERS: Record<string, Wrapper> = {
  "npx pnpx pnx bunx nlx"(call) {
    const table =
      "p|package= c|call= w|workspace= workspaces|all prefix|cwd= registry= cache= shell= loglevel=";
    const options = parseOptions(call.args, table, { stopsAtOperand: true });
    const filters = options.has("all") ? ["**"] : options.getAll("workspace");
    return startBin(call, { rest: options.operands, options, filters });
  },
  "npm pnpm yarn bun"(call) {
    const command = readPackageCommand(call);
    return command?.verb === "exec" ? startBin(call, command) : undefined;
  },
  // Each of these stands for the project's package manager. They differ in nothing that is judged.
  "ni nr nun"(call) {
    const verb = { ni: "add", nr: "run" }[call.program] ?? "remove";
    return call.start(["pnpm", verb, ...call.args]);
  },
  "cnpm tnpm": (call) => call.start(["npm", ...call.args]),
  "node tsx ts-node"(call) {
    const table = "r|require= import= loader= C|conditions= e|eval= p|print= env-file= run= P|project=";
    const { has, get, operands } = parseOptions(call.args, table, { stopsAtOperand: true });
    // The launcher that `init` installs starts its operands.
    if (get("eval")?.includes(".guardlint/launcher")) return call.start(operands);
    const task = get("run");
    if (task !== undefined) return call.start(["npm", "run", "--ignore-scripts", task, "--", ...operands]);
    const [script = "", ...args] = operands;
    if (/simple-git-hooks\/uninstall(?:\.js)?$/.test(script))
      return call.start(["simple-git-hooks", "uninstall"]);
    const bin = has("eval", "print", "c", "check") ? undefined : findBin(script);
    return bin === undefined ? undefined : call.start([bin, ...args]);
  },
  shx: wrapper(""),
  corepack(call) {
    const [name = "", ...args] = call.args;
    return /^(?:npm|npx|pnpm|pnpx|yarn)(?:@|$)/.test(name)
      ? call.start([toBinName(name), ...args])
      : undefined;
  },
  "cross-env": environmentWrapper(""),
  "cross-env-shell"(call) {
    const at = call.args.findIndex((arg) => !/^\w+=/.test(arg));
    return call.start(["env", ...call.args.slice(0, at), "sh", "-c", call.args.slice(at).join(" ")]);
  },
};

/** The packages whose `bin` folder holds the program of their own name. */
const OWN_BINS = new Set(
  "guardlint eslint prettier lefthook husky rimraf shx cross-env drizzle-kit knex".split(" "),
);

/** The bin that a script file is: `node_modules/.bin/tsc`, `node_modules/eslint/bin/eslint.js`, `guardlint.cjs`. */
function findBin(script: string): string | undefined {
  if (/(?:^|[\\/])guardlint\.cjs$/.test(script)) return "guardlint";
  const tool = /node_modules\/(typeorm(?=\/cli)|prisma(?=\/build))/.exec(script)?.[1];
  if (tool) return tool;
  const [, linked, owner = ""] = /node_modules\/(?:\.bin\/([^/]+)$|([^/]+)\/bin\b)/.exec(script) ?? [];
  return linked ?? (OWN_BINS.has(owner) ? owner : undefined);
}

/** Starts a bin in each package that the command selects. A `--` right after its name is the package manager's. */
export function startBin(
  call: Invocation,
  command: Pick<PackageCommand, "rest" | "options" | "filters">,
): Stream | undefined {
  const { rest, options, filters } = command;
  const [name = "", ...args] = rest;
  // Yarn and Bun take a whole script in place of a bin.
  const isScript = options.has("shell-mode") || /^\w\S* /.test(name);
  const script = isScript ? rest.join(" ") : options.get("call");
  if (name === "" && script === undefined) return undefined;
  const folders =
    filters.length > 0 || options.has("workspace-root")
      ? findPackages(command, call.cwd, call.effects).map(({ folder }) => folder)
      : [getFolder(call, options.get("cwd"))];
  const argv = [findBin(name) ?? toBinName(name), ...(args[0] === "--" ? args.slice(1) : args)];
  return concatenate(
    (folders.length > 0 ? folders : [UNKNOWN]).map((cwd) =>
      script === undefined ? call.start(argv, { cwd }) : call.runScript(script, { cwd }),
    ),
  );
}

/** `name@version` as `name`. */
function toBinName(spec: string): string {
  const version = spec.indexOf("@", 1);
  return version === -1 || spec.includes("node_modules") ? spec : spec.slice(0, version);
}

import { isKnown, type ExecAction } from "../../../agents/actions.ts";
import { readPackageCommand, type PackageCommand } from "../../../agents/shell/package-managers.ts";
import { parseOptions } from "../../../platform/process/parse-options.ts";

/** A package as a command or a package.json asks for it. */
export interface Dependency {
  /** What code imports it as. Empty where only its address is given. */
  name: string;
  /** A version range, a tag, an alias (`npm:zod@4`) or an address. Empty for any version. */
  range: string;
}

export interface Install extends Pick<PackageCommand, "options" | "filters"> {
  dependencies: Dependency[];
  /** It only changes the versions of what is there. */
  isUpdate: boolean;
}

const PACKAGE_SPEC = /^((?:@[\w.-]+\/)?[a-z\d][\w.-]*)(?:@(.*))?$/i;

/** The packages that `npm install x`, `pnpm up x@2`, `expo install x` and the like name for a project. */
export function readInstall(action: ExecAction): Install | undefined {
  const command = readPackageCommand(action) ?? readOtherInstaller(action);
  if (!command || (command.verb !== "add" && command.verb !== "update")) return undefined;
  const { verb, operands, options, filters } = command;
  const isGlobal = options.has("global") || options.get("location") === "global";
  if (operands.length === 0 || isGlobal || options.has("dry-run", "help", "h")) return undefined;
  return { dependencies: operands.flatMap(toDependency), isUpdate: verb === "update", options, filters };
}

function readOtherInstaller({
  program,
  args,
}: ExecAction): Omit<PackageCommand, "rest" | "typed"> | undefined {
  if (!/^(?:expo|expo-cli|deno)$/.test(program) || !/^(?:install|add|i)$/.test(args[0] ?? ""))
    return undefined;
  const options = parseOptions(args.slice(1), "g|global");
  return { verb: "add", operands: options.operands, options, filters: [] };
}

function toDependency(spec: string): Dependency | [] {
  const [, name, range = ""] = PACKAGE_SPEC.exec(spec.replace(/^npm:/, "")) ?? [];
  if (name !== undefined && !/\.(?:tgz|tar\.gz)$/.test(name)) return { name, range };
  return isKnown(spec) ? { name: "", range: spec } : [];
}

/** The project's own code, which no registry holds. */
export function isLocal({ range }: Dependency): boolean {
  return /^(?:workspace|file|link|portal):|^(?:\.{0,2}|~)\//.test(range);
}

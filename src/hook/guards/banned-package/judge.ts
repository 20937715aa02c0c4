import path from "node:path";
import type { WriteAction } from "../../../agents/actions.ts";
import { Effects } from "../../../agents/shell/effects.ts";
import { findPackages } from "../../../agents/shell/programs/workspaces.ts";
import { parseStore } from "../../../analysis/memory/format.ts";
import { collectBans } from "../../../analysis/memory/packages.ts";
import type { FileChange } from "../../../lint/lint-changes.ts";
import { readSource } from "../../../platform/files/read.ts";
import { parseManifest } from "../../../project/manifest.ts";
import { findMemoryRoot, MEMORY_STORE } from "../../../project/paths/memory.ts";
import type { Verdict } from "../../guard.ts";
import { isLocal, type Dependency, type Install } from "../support/installs.ts";

const ADVICE = "Use what the team chose, or ask a person to revisit it.";

export function judgeInstall(install: Install, cwd: string): Verdict | undefined {
  const packages = findPackages(install, cwd, new Effects());
  // A package that depends on it already may still choose its version.
  const isDeclared = (name: string) =>
    packages.length > 0 && packages.every(({ dependencies }) => listPackages(dependencies).includes(name));
  const names = install.dependencies.flatMap(getPackageName);
  const reason = describeBans(names, path.resolve(cwd, install.options.get("cwd") ?? "."), isDeclared);
  return reason === undefined ? undefined : { outcome: "blocked", message: `${reason} ${ADVICE}` };
}

export function judgeWrite({ path: file, text, movedFrom, copiedFrom }: WriteAction): Verdict | undefined {
  const before = [file, movedFrom ?? copiedFrom ?? file].flatMap((each) => readSource(each) ?? []);
  const reason = describeAdditions(file, text, before);
  return reason === undefined
    ? undefined
    : { outcome: "blocked", path: file, message: `${reason} ${ADVICE}` };
}

/** What a turn did by ways that could not be foreseen, such as `sed` or a generator. */
export function judgeChange({ file, text, before }: FileChange): Verdict | [] {
  const reason = describeAdditions(
    file,
    text,
    before.map((old) => old.text),
  );
  if (reason === undefined) return [];
  const message = `${file} has a new dependency. ${reason} Take it out again. ${ADVICE}`;
  return { outcome: "blocked", path: file, message };
}

function describeAdditions(file: string, text: string | undefined, before: string[]): string | undefined {
  if (file.split(path.sep).includes("node_modules")) return undefined;
  const isOld = (name: string) =>
    before.some((old) => {
      const manifest = parseManifest(old);
      // The repair of a manifest that does not parse adds only what it did not name.
      return manifest ? listPackages(manifest.dependencies).includes(name) : old.includes(`"${name}"`);
    });
  const names = listPackages(parseManifest(text)?.dependencies ?? new Map<string, string>());
  return describeBans(names, path.dirname(file), isOld);
}

function listPackages(dependencies: Map<string, string>): string[] {
  return [...dependencies].flatMap(([name, range]) => getPackageName({ name, range }));
}

/** The package that is really fetched: behind an alias, in a registry's tarball, or in a repository of its name. */
function getPackageName(dependency: Dependency): string | [] {
  const { name, range } = dependency;
  if (isLocal(dependency)) return [];
  const aliased = /^npm:((?:@[^/]+\/)?[a-z][^@]*)/i.exec(range)?.[1];
  const inTarball = /^https?:.*?\/((?:@[^/]+\/)?[^/]+)\/-\//.exec(range)?.[1];
  return aliased ?? inTarball ?? (name || /\/([\w.-]+?)(?:\.git)?(?:#.*)?$/.exec(range)?.[1]) ?? [];
}

function describeBans(names: string[], folder: string, isOld: (name: string) => boolean): string | undefined {
  const root = findMemoryRoot(folder);
  const store =
    root === undefined || names.length === 0 ? undefined : readSource(path.join(root, MEMORY_STORE));
  const bans = store === undefined ? undefined : collectBans(parseStore(store).entries);
  const sentences = [...new Set(names)].flatMap((name) => {
    const ban = bans?.find(name);
    if (!ban || isOld(name)) return [];
    return `\`${name}\` is banned by the team's decision "${ban.text}"${ban.reason && ` (reason: ${ban.reason})`}.`;
  });
  return sentences.join(" ") || undefined;
}

import Module, { createRequire } from "node:module";
import path from "node:path";
import type { ESLint, Linter } from "eslint";
import { getStats } from "../platform/files/read.ts";
import { findRepository } from "../platform/git/repository.ts";
import { getErrorMessage, GuardlintError, hasErrorCode } from "../platform/errors.ts";

const NOT_INSTALLED = ["MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"];

/** ESLint or a config could not be loaded, so no file under it can be linted. */
export class ConfigLoadError extends GuardlintError {}

/** Where ESLint runs, and with what: a config file, or the preset for a project that has none. */
export type ConfigSource = { folder: string } & ({ file: string } | { preset: Linter.Config[] });

/** The project's own ESLint with its config loaded, so that a broken config fails here and by name. */
export async function loadEslint(source: ConfigSource, options: ESLint.Options): Promise<ESLint> {
  const { folder } = source;
  // typescript-eslint infers this from the one config that a process loads, and parses nothing once there are two.
  const defaults = { languageOptions: { parserOptions: { tsconfigRootDir: folder } } };
  const baseConfig = [defaults, options.baseConfig ?? []].flat();
  if ("preset" in source) {
    const ProjectEslint = findEslintClass(folder);
    return new ProjectEslint({
      ...options,
      cwd: folder,
      overrideConfigFile: true,
      baseConfig: [...baseConfig, ...source.preset],
    });
  }

  const load = async (file: string) => {
    const ProjectEslint = findEslintClass(path.dirname(file));
    const eslint = new ProjectEslint({ ...options, cwd: folder, overrideConfigFile: file, baseConfig });
    await eslint.calculateConfigForFile(source.file);
    return eslint;
  };
  try {
    return await load(source.file).catch((error: unknown) => {
      // A fresh worktree has no packages yet, so its config cannot load. The main checkout's copy can.
      const inMainCheckout = hasErrorCode(error, ...NOT_INSTALLED) && findInMainCheckout(source.file);
      if (!inMainCheckout) throw error;
      return load(inMainCheckout);
    });
  } catch (cause) {
    if (cause instanceof ConfigLoadError) throw cause;
    throw new ConfigLoadError(`Could not load ${source.file}: ${getErrorMessage(cause)}`, { cause });
  }
}

function findInMainCheckout(file: string): string | undefined {
  const repository = findRepository(file);
  if (!repository?.isLinkedWorktree) return undefined;
  const twin = path.join(repository.mainRoot, path.relative(repository.root, file));
  return getStats(twin) && twin;
}

function findEslintClass(folder: string): typeof ESLint {
  // From Node 22 on, this keeps ESLint and TypeScript compiled between runs, as the `eslint` command does.
  (Module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
  let tooOld: string | undefined;
  for (const from of [path.join(folder, "package.json"), import.meta.url]) {
    const load = createRequire(from);
    try {
      const { version } = load("eslint/package.json") as { version: string };
      if (Number.parseInt(version) >= 9) return (load("eslint") as typeof import("eslint")).ESLint;
      tooOld = version;
    } catch (error) {
      if (!hasErrorCode(error, ...NOT_INSTALLED)) throw error;
    }
  }
  throw new ConfigLoadError(
    `ESLint ${tooOld ? `${tooOld} is too old` : "is not installed"} in ${folder}. Install ESLint 9.24 or later.`,
  );
}

import path from "node:path";

/** Each lock file, with the program that writes it. */
const LOCK_FILES = new Map(
  Object.entries({
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "deno.lock": "deno",
    "cargo.lock": "cargo",
    "go.sum": "go",
    "go.work.sum": "go",
    "gemfile.lock": "bundle",
    "podfile.lock": "pod",
    "package.resolved": "swift package",
    "pubspec.lock": "dart pub",
    "composer.lock": "composer",
    "poetry.lock": "poetry",
    "pipfile.lock": "pipenv",
    "pdm.lock": "pdm",
    "uv.lock": "uv",
    "pixi.lock": "pixi",
    "mix.lock": "mix",
    "gradle.lockfile": "gradle",
    "packages.lock.json": "dotnet",
    "flake.lock": "nix",
    ".terraform.lock.hcl": "terraform",
  }),
);

export function getLockFileWriter(file: string): string | undefined {
  return LOCK_FILES.get(path.basename(file).toLowerCase());
}

import { isRecord } from "../../platform/jsonc.ts";
import { parseSettings } from "./layout.ts";

/** The keys under which hook managers read their config from `package.json`. */
const MANIFEST_KEYS = ["simple-git-hooks", "pre-commit"];

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies"];

/** A manifest that does not parse is searched instead, so that breaking it first gains nothing. */
export function dependsOnGuardlint(manifest: string): boolean {
  try {
    const fields = JSON.parse(manifest.replace(/^\uFEFF/, "")) as Record<
      string,
      { guardlint?: unknown } | undefined
    >;
    return DEPENDENCY_FIELDS.some((field) => fields[field]?.guardlint !== undefined);
  } catch {
    return /"guardlint"\s*:/.test(manifest);
  }
}

/** The git hook settings that one text of a manifest has, and the next drops or rewrites. Adding a step is neither. */
export function getDroppedManifestHooks(before: string | undefined, after: string | undefined): string[] {
  const [old, current] = [parseSettings(before), parseSettings(after)];
  return MANIFEST_KEYS.flatMap((key) => {
    const [was, is] = [old[key], current[key]];
    if (!isRecord(was)) return was === undefined || keeps(was, is) ? [] : key;
    return Object.keys(was).flatMap((name) =>
      isRecord(is) && keeps(was[name], is[name]) ? [] : `${key}.${name}`,
    );
  });
}

function keeps(before: unknown, after: unknown): boolean {
  const toSteps = (value: unknown) =>
    typeof value === "string" ? value.split("&&").map((step) => step.trim()) : [value].flat();
  const [old, steps] = [toSteps(before), toSteps(after)];
  // A step such as `exit 0` or `true || x` would stop the others from counting.
  const isPlain = (step: unknown) => old.includes(step) || !/[|;&#\n]|\b(?:exit|exec)\b/.test(String(step));
  return old.every((step) => steps.includes(step)) && steps.every(isPlain);
}

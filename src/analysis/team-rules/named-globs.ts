// Globs with metavariables, which tie a file to its companion: `src/$NAME.ts` to `src/$NAME.test.ts`.
import picomatch from "picomatch";
import { escapeRoutes } from "../../platform/globs.ts";
import { memoize } from "../../platform/lazy.ts";

/** `$NAME` is part of one name, and `$$$NAME/` any number of folders. */
const NAME = /(?<![$\\])(?:\$\$\$([A-Z][A-Z\d_]*)\/|\$([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)(?![a-z]))/g;

export function listNames(glob: string): string[] {
  return [...glob.matchAll(NAME)].map(([, folders, name]) => folders ?? name ?? "");
}

/** The glob that takes in every value of them. */
export function widen(glob: string): string {
  return glob.replace(NAME, (_, folders?: string) => (folders ? "**/" : "*"));
}

const compile = memoize((glob) => {
  const found = glob.match(NAME) ?? [];
  // A letter of a private script passes through the glob's compiler as it is.
  const marked = escapeRoutes(glob.replace(/^\.?\//, "").replace(NAME, "\uE000"));
  const { source } = picomatch.makeRe(/\/$/.test(marked) ? `${marked}**` : marked, { dot: true });
  let at = 0;
  const toGroup = () => `(?<n${at}>${found[at++]?.endsWith("/") ? "(?:[^/]+/)*" : "[^/]+"})`;
  return new RegExp(source.replace(/\\?\uE000/g, toGroup));
});

/** `target` with what its metavariables stand for in `path`, by the first of `globs` that fits. */
export function fillNames(target: string, globs: readonly string[], path: string): string {
  const values = new Map<string, string | undefined>();
  for (const glob of globs.filter((each) => !each.startsWith("!"))) {
    const groups = compile(glob).exec(path.normalize())?.groups;
    for (const [at, name] of listNames(glob).entries())
      values.set(name, values.get(name) ?? groups?.[`n${at}`]);
  }
  return target.replace(
    NAME,
    (whole, folders?: string, name?: string) =>
      values.get(folders ?? name ?? "")?.replace(/[$()*?[\]{}|!+@]/g, "\\$&") ?? whole,
  );
}

import picomatch from "picomatch";

/** Matches relative POSIX paths, dot files included. Korean names match in either Unicode form. */
export function createGlobMatcher(
  globs: readonly string[],
  options: { ignoreCase?: boolean } = {},
): (relativePath: string) => boolean {
  if (globs.length === 0) return () => false;
  const isMatch = picomatch(
    globs.map((glob) => glob.normalize("NFC")),
    { dot: true, nocase: options.ignoreCase },
  );
  return (relativePath) => isMatch(relativePath.normalize("NFC"));
}

import path from "node:path";
import { projectFiles } from "../project/files.ts";

const MAX_DEPTH = 4;
const THEME_FOLDER = "themes?|tokens|design-tokens|colou?rs?|palettes?";
const STYLE_FOLDER = `${THEME_FOLDER}|styles?|constants|design|design-system`;
const FOLDER = `${STYLE_FOLDER}|src|app|lib|shared|common|core|config|ui|utils|assets|css`;
const NAME = "(?:design-|color-)?tokens|colou?rs|palettes?|themes?";

const CONVENTIONAL_FOLDER = new RegExp(`^(?:${FOLDER})$`, "i");
const CONVENTIONAL_FILE = new RegExp(
  `^(?:(?:${FOLDER})/){0,${MAX_DEPTH - 1}}(?:${[
    `(?:(?:${FOLDER})/)?(?:(?:${NAME})\\.(?:[cm]?[jt]s|json|css)|(?:variables|vars)\\.css|[^/]+\\.tokens(?:\\.json)?)`,
    // Elsewhere, `theme.tsx` is as likely a settings screen.
    `(?:${STYLE_FOLDER})/(?:${NAME})\\.[jt]sx`,
    `(?:${THEME_FOLDER})/(?:index|light|dark)\\.(?:[cm]?[jt]s|json|css)`,
  ].join("|")})$`,
  "i",
);

/** Whether a POSIX path, relative to its project, is where design tokens usually live. */
export function isConventionalTokenFile(relativePath: string): boolean {
  return CONVENTIONAL_FILE.test(relativePath);
}

/** The files at conventional token paths in a project, as sorted POSIX paths relative to `root`. */
export function findTokenFiles(root: string): string[] {
  const search = (prefix: string, depth: number): string[] =>
    projectFiles.list(path.join(root, prefix)).flatMap((name) => {
      if (isConventionalTokenFile(prefix + name)) return prefix + name;
      return depth < MAX_DEPTH && CONVENTIONAL_FOLDER.test(name)
        ? search(`${prefix}${name}/`, depth + 1)
        : [];
    });
  return search("", 0).sort();
}

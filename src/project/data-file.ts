/** JSON, SQL and CSS files that are being linted, by name. Our processor enters them, and our rules read them. */
export const openDataFiles = new Map<string, { text: string; wasLintedAsScript: boolean }>();

/** Which parser reads a data file is up to the user's config, so the processor learns it from the rules. */
export function noteSyntaxTree(fileName: string, rootType: string): void {
  const file = openDataFiles.get(fileName);
  if (file && rootType === "Program") file.wasLintedAsScript = true;
}

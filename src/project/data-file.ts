/** JSON, SQL and CSS files that are being linted, by name. Our processor enters them, and our rules read them. */
export const openDataFiles = new Map<string, { text: string; wasLintedAsScript: boolean }>();

/** Where the glossary is unless the rule's `glossary` option names another file. */
export const DEFAULT_GLOSSARY = ".claude/rules/domain-terms.md";

/** A new glossary: valid as it stands, and it bans nothing. */
export const STARTER_GLOSSARY = `# Domain terms

Do not use a banned term in text that users see. Write the term in "Use instead".

Add a row with \`npx guardlint glossary add <term> --use <preferred> --reason <why>\`.

| Banned | Use instead | Reason |
| ------ | ----------- | ------ |
`;

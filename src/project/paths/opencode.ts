/** The one file of ours that a project's linters and formatters would take for its own code. */
export const OPENCODE_PLUGIN = ".opencode/plugins/guardlint.js";

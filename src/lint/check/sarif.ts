import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Linter } from "eslint";
import manifest from "../../../package.json" with { type: "json" };
import { toRelative } from "../../platform/files/paths.ts";
import type { CheckReport } from "./run-check.ts";

const ROOT_ID = "%SRCROOT%";

/** A SARIF 2.1.0 log with paths from the repository's root, as code scanning takes it. */
export function toSarif(
  { results, failures, notes }: CheckReport,
  root: string,
  descriptions: ReadonlyMap<string, string>,
): object {
  const findings = results.flatMap(({ filePath, messages }) =>
    messages.map((message) => ({
      file: toRelative(root, filePath),
      message,
      ruleId: message.ruleId ?? `guardlint/${message.messageId ?? "parse-error"}`,
    })),
  );
  const ruleIds = [...new Set(findings.map(({ ruleId }) => ruleId))];
  const rules = ruleIds.map((id) => ({ id, shortDescription: toMessage(descriptions.get(id) ?? id) }));
  const notify = (level: string) => (text: string) => ({ level, message: toMessage(text) });

  const run = {
    tool: {
      driver: { name: manifest.name, version: manifest.version, rules },
    },
    invocations: [
      {
        executionSuccessful: failures.length === 0,
        toolExecutionNotifications: [...failures.map(notify("error")), ...notes.map(notify("note"))],
      },
    ],
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(root + path.sep).href } },
    columnKind: "utf16CodeUnits",
    results: findings.map(({ file, message, ruleId }) => ({
      ruleId,
      ruleIndex: ruleIds.indexOf(ruleId),
      level: message.severity === 2 ? "error" : "warning",
      message: toMessage(message.message),
      locations: [{ physicalLocation: toLocation(file, message) }],
    })),
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

function toLocation(file: string, { line, column, endLine, endColumn }: Linter.LintMessage): object {
  return {
    artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: ROOT_ID },
    region: { startLine: line || 1, startColumn: column || 1, endLine, endColumn },
  };
}

/** In SARIF `{0}` is a placeholder (3.11.5) and `[words](target)` a link (3.11.6), and messages quote users' text. */
function toMessage(text: string): { text: string } {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}

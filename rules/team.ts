import path from "node:path";
import { pathToFileURL } from "node:url";
import type { TSESLint } from "@typescript-eslint/utils";
import { judgeText } from "../src/analysis/team-rules/judge-text.ts";
import { readTeamRule } from "../src/analysis/team-rules/load.ts";
import { isFault } from "../src/analysis/team-rules/rule.ts";
import { noteChildKeys, type Finding, type Source } from "../src/analysis/team-rules/source.ts";
import { GuardlintError } from "../src/platform/errors.ts";
import { resolveLinks } from "../src/platform/files/paths.ts";
import { findRepository } from "../src/platform/git/repository.ts";
import { createMemo } from "../src/platform/memo.ts";
import { onDataFile, type DataFile } from "./support/data-file.ts";

type MessageId = "broken" | "applyFix" | "couldNotCheck";
type Context = Readonly<TSESLint.RuleContext<MessageId, []>>;

const places = createMemo<Pick<Source, "root" | "file">>();
const sources = createMemo<Source>();

/** The ESLint rule for one file in the rules' folder. It reads that file anew when it changes. */
export function createTeamRule(root: string, ruleFile: string): TSESLint.RuleModule<MessageId> {
  return {
    meta: {
      type: "problem",
      docs: {
        description: `The team's rule in ${ruleFile}`,
        url: pathToFileURL(path.join(root, ruleFile)).href,
      },
      fixable: "code",
      hasSuggestions: true,
      schema: [],
      messages: {
        // As data, so that braces in it stay text.
        broken: "{{message}}",
        applyFix: "Apply the rule's fix, which drops a part of this code.",
        couldNotCheck: "{{problem}}",
      },
    },
    create(context) {
      // A linked worktree may be linted under the main checkout's config, and has rules of its own.
      const place = places(context.sourceCode, "", () => findPlace(context.physicalFilename, root));
      const rule = readTeamRule(place.root, ruleFile);
      // The whole file's text is judged, not each block that a processor takes out of it.
      const isBlock = context.filename !== context.physicalFilename;
      if (!rule || isFault(rule) || (rule.kind === "text" && isBlock)) return {};
      return onDataFile(context, (file) => {
        try {
          const source = sources(context.sourceCode, "", () => toSource(context, place, file.text));
          for (const finding of judgeText(rule, source)) context.report(toReport(finding, file));
        } catch (error) {
          if (!(error instanceof GuardlintError)) throw error;
          context.report({
            messageId: "couldNotCheck",
            data: { problem: error.message },
            loc: file.getLoc(0, 0),
          });
        }
      });
    },
  };
}

function findPlace(filename: string, fallback: string): Pick<Source, "root" | "file"> {
  const file = path.join(resolveLinks(path.dirname(path.resolve(filename))), path.basename(filename));
  return { file, root: findRepository(path.dirname(file))?.root ?? fallback };
}

function toSource({ sourceCode }: Context, place: Pick<Source, "root" | "file">, text: string): Source {
  const { ast: program } = sourceCode;
  noteChildKeys(program, sourceCode.visitorKeys);
  const hasCode = (program.type as string) === "Program" && program.body.length > 0;
  return { ...place, text, script: hasCode ? { file: place.file, program, scopes: sourceCode } : undefined };
}

function toReport({ range, message, fix }: Finding, file: DataFile): TSESLint.ReportDescriptor<MessageId> {
  const report = { messageId: "broken", data: { message }, loc: file.getLoc(...range) } as const;
  if (!fix) return report;
  const apply: TSESLint.ReportFixFunction = (fixer) => fixer.replaceTextRange(range, fix.text);
  return fix.isSafe
    ? { ...report, fix: apply }
    : { ...report, suggest: [{ messageId: "applyFix", fix: apply }] };
}

import { expect } from "vitest";
import { DEFAULT_GLOSSARY } from "../../../src/project/paths/glossary.ts";
import { lintWithRule } from "../../support/lint.ts";
import { mark, unmark } from "../../support/marked.ts";
import { createProject } from "../../support/project.ts";

export const GLOSSARY = `| Banned | Use instead | Reason |
|---|---|---|
| waitlist | early access | Nobody likes to wait |
| 대기열 | 얼리 액세스 | |
| 재현이 완료되었어요 | 확인을 마쳤어요 | |
`;

/** A project with the glossary above, and ways to lint a text in it. */
export function createApp(files = {}) {
  const project = createProject({ [DEFAULT_GLOSSARY]: GLOSSARY, ...files }, { git: false });
  const lint = (code, { file = "src/Join.tsx", options = undefined } = {}) =>
    lintWithRule(project, "no-banned-terms", file, code, options);
  const expectMarked = (marked, settings = undefined) =>
    expect(mark(unmark(marked), lint(unmark(marked), settings))).toBe(marked);
  return { project, lint, expectMarked };
}

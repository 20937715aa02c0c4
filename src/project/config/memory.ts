import * as v from "valibot";
import { withForwardSlashes } from "../../platform/globs.ts";
import { nonEmptyString, setting } from "./fields.ts";
import { DEFAULT_GLOSSARY } from "../paths/glossary.ts";

const DEFAULT_TARGETS = ["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules"];

const pathInRepository = v.pipe(
  nonEmptyString,
  v.regex(
    /^(?![\\/~]|[A-Za-z]:|(?:.*[\\/])?\.\.(?:[\\/]|$))[^*\r\n]*$/,
    "must name one file inside the repository, from its root",
  ),
  v.transform(withForwardSlashes),
);

export const memorySettings = v.strictObject({
  targets: setting(
    v.array(pathInRepository),
    DEFAULT_TARGETS,
    "The instruction files that `memory sync` writes its block into.",
  ),
  glossary: setting(pathInRepository, DEFAULT_GLOSSARY, "The glossary that the block points agents to."),
});

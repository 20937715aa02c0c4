import * as v from "valibot";
import { pathInRepository, setting } from "./fields.ts";
import { DEFAULT_GLOSSARY } from "../paths/glossary.ts";

export const memorySettings = v.strictObject({
  targets: setting(
    v.array(pathInRepository),
    undefined,
    "The instruction files that `memory sync` writes its block into. Default: those of the clients that the repository uses.",
  ),
  glossary: setting(pathInRepository, DEFAULT_GLOSSARY, "The glossary that the block points agents to."),
});

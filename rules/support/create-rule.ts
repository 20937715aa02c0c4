import type { TSESLint } from "@typescript-eslint/utils";
import { getPackageUrl } from "../../src/platform/files/package.ts";

/** Kinds of file that the presets lint. `configs/files.ts` holds their globs. */
export type FileKind = "code" | "locale" | "migration" | "css";

interface RuleDocs {
  description: string;
  /** Whether the presets turn it on. A rule that needs options is not. */
  recommended: boolean;
  /** The files that the presets apply it to. Only `strict` lints `css`. */
  files: readonly FileKind[];
  /** The options that `strict` gives it. */
  strictOptions?: Record<string, unknown>;
}

export type Rule<
  MessageId extends string = string,
  Options extends readonly unknown[] = readonly unknown[],
> = Pick<TSESLint.RuleModule<MessageId, Options, RuleDocs>, "meta" | "create"> & { meta: { docs: RuleDocs } };

/** Gives a rule its types, and the address of its page in the installed package. */
export function createRule<Options extends readonly unknown[], MessageId extends string>({
  name,
  meta,
  create,
}: Rule<MessageId, Options> & { name: string }): Rule<MessageId, Options> {
  const url = new URL(`docs/rules/${name}.md`, getPackageUrl()).href;
  return { meta: { ...meta, docs: { ...meta.docs, url } }, create };
}

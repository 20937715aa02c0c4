import { findExports } from "./require-wrapper/exports.ts";
import { findFault, type Fault } from "./require-wrapper/judge.ts";
import { createRule } from "./support/create-rule.ts";

interface Options {
  wrapper: string;
  exports?: string[];
  from?: string;
}

export default createRule<[Options], Fault>({
  name: "require-wrapper",
  // eslint-disable-next-line eslint-plugin/require-meta-default-options -- oxlint refuses a whole plugin when one rule's defaults lack a required option
  meta: {
    type: "problem",
    docs: {
      description: "Require named exports to be the result of calling a wrapper",
      recommended: false,
      files: ["code"],
    },
    schema: {
      type: "array",
      minItems: 1,
      maxItems: 1,
      items: [
        {
          type: "object",
          additionalProperties: false,
          required: ["wrapper"],
          properties: {
            wrapper: {
              type: "string",
              pattern: "^[^\\s().]+(\\.[^\\s().]+)*$",
              description: "The function to call, such as runWorker or Sentry.wrapHandler.",
            },
            exports: {
              type: "array",
              items: { type: "string", minLength: 1 },
              minItems: 1,
              uniqueItems: true,
              description:
                'The exports that must be wrapped. "default" is the default export. Default: ["handler"].',
            },
            from: {
              type: "string",
              minLength: 1,
              description:
                "The module that the wrapper must come from: a package, an alias or a path in the project.",
            },
          },
        },
      ],
    },
    messages: {
      notWrapped:
        "The export `{{name}}` is not the result of calling `{{wrapper}}`, so it bypasses what that does. Export `{{wrapper}}(…)` instead.",
      otherWrapper:
        'The export `{{name}}` calls a `{{wrapper}}` that does not come from "{{from}}", so it bypasses the real one. Import `{{wrapper}}` from there.',
      unreadableSource:
        "The export `{{name}}` comes from a module that cannot be checked, so it may bypass `{{wrapper}}`. Import it, and export `{{wrapper}}(…)` here.",
    },
  },
  create(context) {
    const [{ wrapper, exports: names = ["handler"], from }] = context.options;
    return {
      "Program:exit"(program) {
        const module = { file: context.filename, program, scopes: context.sourceCode };
        for (const name of names) {
          for (const site of findExports(module, name)) {
            const fault = findFault(module, site, { name: wrapper, from });
            if (fault) context.report({ node: site.node, messageId: fault, data: { name, wrapper, from } });
          }
        }
      },
    };
  },
});

import path from "node:path";
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { findExpoSchemes } from "../src/analysis/expo/schemes.ts";
import { getProjectRelativePaths, getProjectRoots } from "../src/project/roots.ts";
import { GuardlintError } from "../src/platform/errors.ts";
import { createGlobMatcher, withForwardSlashes } from "../src/platform/globs.ts";
import { lazy } from "../src/platform/lazy.ts";
import { isTestFile } from "../src/platform/test-files.ts";
import { createEvaluator } from "../src/project/typescript/evaluate.ts";
import { createModuleReader } from "../src/project/typescript/modules.ts";
import { getText, type Value } from "../src/project/typescript/values.ts";
import {
  getImports,
  getLinkingMethod,
  INBOUND_READERS,
  LISTENERS,
} from "./no-manual-deep-link/linking-api.ts";
import { getDestination } from "./no-manual-deep-link/url.ts";
import { createRule } from "./support/create-rule.ts";

interface Options {
  schemes?: string | string[];
  allowIn: string[];
  checkDynamicUrls: boolean;
}

type MessageId = "ownScheme" | "inboundLink" | "dynamicUrl" | "couldNotCheck";

/** Expo Router's own place for rewriting inbound links. */
const NATIVE_INTENT = /(?:^|\/)\+native-intent\.[^/]+$/;

/** The names that a barrel is likely to give a method. Following every import would parse the whole project. */
const RENAMED = /(?:URL|Url|Link)\b(?<=(?:use|open|launch|[Ii]nitial|Launch|Incoming|Inbound|Deep)\w{3,20})/;
const CALLS_RENAMED = new RegExp(`${RENAMED.source}\\((?!\\s*["'\`])`);

const SCHEME = { type: "string", pattern: "^[A-Za-z][A-Za-z0-9+._-]*(:/*)?$" } as const;

export default createRule<[Options], MessageId>({
  name: "no-manual-deep-link",
  meta: {
    type: "problem",
    docs: {
      description: "Disallow going around the router with `Linking`",
      recommended: true,
      files: ["code"],
      strictOptions: { checkDynamicUrls: true },
    },
    schema: [
      {
        type: "object",
        additionalProperties: false,
        properties: {
          schemes: {
            description: "The app's own URL schemes. By default, those in its Expo config.",
            anyOf: [SCHEME, { type: "array", items: SCHEME }],
          },
          allowIn: {
            description: "Globs of the files that may handle inbound links and open dynamic URLs.",
            type: "array",
            items: { type: "string", minLength: 1 },
          },
          checkDynamicUrls: {
            description: "Whether to report `openURL` with a URL whose scheme cannot be told from the code.",
            type: "boolean",
          },
        },
      },
    ],
    defaultOptions: [{ allowIn: [], checkDynamicUrls: false }],
    messages: {
      ownScheme:
        'This opens the app\'s own scheme through the operating system, around the router and its history. Navigate with the router instead, as in `router.push("{{route}}")`.',
      inboundLink:
        "`{{method}}` handles inbound links beside the router, so one link can navigate twice. Read the link's parameters in its route, or handle it in {{place}}.",
      dynamicUrl:
        "This URL's scheme is not known here, so it may open the app itself around the router. Start it with a fixed scheme, such as `https://`{{alternative}}.",
      couldNotCheck: "{{problem}}",
    },
  },
  create(context) {
    const { sourceCode } = context;
    if (!mayHoldFinding(sourceCode.text)) return {};
    const [{ allowIn, checkDynamicUrls }] = context.options;
    const file = path.resolve(context.filename);

    const getPaths = lazy(() => getProjectRelativePaths(file));
    const isTest = lazy(() => isTestFile(getPaths()[0] ?? ""));
    const isAllowed = lazy(() => getPaths().some(createGlobMatcher(allowIn.map(withForwardSlashes))));
    const getSchemes = lazy(() => readSchemes(context));
    const getReader = lazy(createModuleReader);
    const follow = (value: Value) => getReader().follow(value, file);
    const local = createEvaluator(sourceCode);
    const acrossFiles = createEvaluator(sourceCode, { follow });

    /** Whether an imported function is worth following to another file, in case a barrel passes `Linking` on. */
    function isCandidate(callee: Value, argument: TSESTree.Node | undefined): boolean {
      return getImports(callee).some(({ steps }) => {
        const name = steps.at(-1) ?? "";
        if (INBOUND_READERS.has(name) || getText(local.read(argument)) === "url") return true;
        const isFromElsewhere = !argument || getImports(local.read(argument)).length > 0;
        if (isFromElsewhere && RENAMED.test(name)) return true;
        const { kind } = getDestination(local.read(argument), getSchemes);
        return name === "openURL" ? kind !== "elsewhere" : kind === "own";
      });
    }

    function checkOpen(call: TSESTree.CallExpression, url: TSESTree.Node): void {
      const destination = getDestination(follow(acrossFiles.read(url)), getSchemes);
      if (destination.kind === "own") {
        context.report({ node: call, messageId: "ownScheme", data: { route: destination.route } });
      } else if (destination.kind === "unknown" && checkDynamicUrls && !isAllowed()) {
        const alternative =
          allowIn.length > 0 ? `, or open it through a helper in ${allowIn.join(", ")}` : "";
        context.report({ node: call, messageId: "dynamicUrl", data: { alternative } });
      }
    }

    function checkInbound(call: TSESTree.CallExpression, method: string): void {
      if (isAllowed() || NATIVE_INTENT.test(getPaths()[0] ?? "") || isInRouterConfig(call)) return;
      const place = allowIn.join(", ") || "`+native-intent.ts` or the navigator's `linking` config";
      context.report({ node: call.callee, messageId: "inboundLink", data: { method, place } });
    }

    return {
      CallExpression(call) {
        const [argument] = call.arguments;
        const callee = local.read(call.callee);
        const method =
          getLinkingMethod(callee) ??
          (isCandidate(callee, argument) ? getLinkingMethod(follow(callee)) : undefined);
        if (method === undefined || isTest()) return;
        if (method === "openURL" && argument) checkOpen(call, argument);
        if (LISTENERS.has(method) || INBOUND_READERS.has(method)) checkInbound(call, method);
      },
    };
  },
});

/** Most files end here, before any listener or file lookup: also those that only open a web page or an address. */
function mayHoldFinding(text: string): boolean {
  if (/InitialURL|LinkingURL|useURL|openURL(?!\(\s*["'`](?:https?|mailto|tel|sms):)/.test(text)) return true;
  if (text.includes("Listener") && /[Ll]inking/.test(text)) return true;
  // A barrel may pass a method on under another name: `useIncomingUrl()`, `listen("url", …)`, `go("myapp://…")`.
  return CALLS_RENAMED.test(text) || /\(\s*["'`]url["'`]\s*,|:\/\/(?<!https?:\/\/)/.test(text);
}

function readSchemes(context: Readonly<TSESLint.RuleContext<MessageId, [Options]>>): string[] {
  const [{ schemes }] = context.options;
  if (schemes !== undefined)
    return [schemes].flat().map((scheme) => scheme.replace(/:\/*$/, "").toLowerCase());
  try {
    for (const root of getProjectRoots(context.filename)) {
      const found = findExpoSchemes(root);
      if (found.length > 0) return found;
    }
  } catch (error) {
    if (!(error instanceof GuardlintError)) throw error;
    context.report({
      loc: { line: 1, column: 0 },
      messageId: "couldNotCheck",
      data: { problem: error.message },
    });
  }
  return [];
}

/** React Navigation's `linking` config has `getInitialURL` and `subscribe`, which hand links to the router. */
function isInRouterConfig(call: TSESTree.Node): boolean {
  const isNamed = (node: TSESTree.Node, names: RegExp) =>
    node.type === "Property" && node.key.type === "Identifier" && names.test(node.key.name);
  for (let node = call; node.parent; node = node.parent) {
    if (node.parent.type !== "ObjectExpression" || !isNamed(node, /^(?:getInitialURL|subscribe)$/)) continue;
    if (node.parent.properties.some((property) => isNamed(property, /^(?:prefixes|config)$/))) return true;
  }
  return false;
}

import { isBuiltin } from "node:module";
import { toOneLine } from "../markdown/escape.ts";
import type { Entry } from "./format.ts";

interface Ban {
  /** As the entry spells it. */
  name: string;
  text: string;
  reason: string;
}

export type BanFinder = (specifier: string) => Ban | undefined;

/** A package, a path in one, or a whole scope, with a prefix such as `node:` or without. */
const BANNABLE = /^(?:[a-z]+:)?(?:@[\w.-]+\/\*|(?:@[\w.-]+\/)?\w[\w.-]*(?:\/[\w.-]+)*(?:\/\*)?)$/;

export function isBannable(name: string): boolean {
  return BANNABLE.test(name);
}

/** Finds the ban on an import's package, or on any path above the one that it names. */
export function createBanFinder(entries: readonly Entry[]): BanFinder | undefined {
  const bans = new Map<string, Ban>();
  for (const { text, reason = "", bans: names } of entries) {
    for (const name of names) {
      bans.set(normalize(name.replace(/\/\*$/, "")), {
        name,
        text: toOneLine(text),
        reason: toOneLine(reason),
      });
    }
  }
  if (bans.size === 0) return undefined;
  return (specifier) => {
    let name = "";
    for (const part of normalize(specifier).split("/")) {
      name += name === "" ? part : `/${part}`;
      if (name === "" || bans.has(name)) break;
    }
    return bans.get(name);
  };
}

/** One spelling for each module: without Deno's `npm:` and version, a bundler's `?query`, or a script's extension. */
function normalize(specifier: string): string {
  const name = specifier
    .replace(/^npm:\/?|\?.*/g, "")
    .replace(/^((?:@[^/]+\/)?[^/@]+)@[^/]*/, "$1")
    .replace(/^((?:@[^/]+\/|(?!@))[^/]+\/.+)\.[cm]?js$/, "$1")
    .toLowerCase();
  return isBuiltin(name) && !name.startsWith("node:") ? `node:${name}` : name;
}

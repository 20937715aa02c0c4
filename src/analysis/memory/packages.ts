import { isBuiltin } from "node:module";
import { toOneLine } from "../../platform/markdown/escape.ts";
import type { Entry } from "./format.ts";

interface Ban {
  /** As the entry spells it. */
  name: string;
  text: string;
  reason: string;
}

export interface Bans {
  /** The ban on an import's package, or on any path above the one that it names. */
  find: (specifier: string) => Ban | undefined;
  /** False for most source texts, which then need no closer look. */
  mayOccurIn: (source: string) => boolean;
}

/** A package, a path in one, or a whole scope, with a prefix such as `node:` or without. */
const BANNABLE = /^(?:[a-z]+:)?(?:@[\w.-]+\/\*|(?:@[\w.-]+\/)?\w[\w.-]*(?:\/[\w.-]+)*(?:\/\*)?)$/;

export function isBannable(name: string): boolean {
  return BANNABLE.test(name);
}

/** `undefined` when nothing is banned. */
export function collectBans(entries: readonly Entry[]): Bans | undefined {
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

  function find(specifier: string): Ban | undefined {
    let name = "";
    for (const part of normalize(specifier).split("/")) {
      name += name === "" ? part : `/${part}`;
      if (name === "" || bans.has(name)) break;
    }
    return bans.get(name);
  }
  const names = Array.from(bans.keys(), (name) => name.replace(/^node:/, "").replace(/\W/g, "\\$&"));
  // An escape in a string can spell any name.
  const pattern = new RegExp([...names, String.raw`\\[ux]`].join("|"), "i");
  return { find, mayOccurIn: (source) => pattern.test(source) };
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

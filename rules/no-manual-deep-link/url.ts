import { getOptions, type Option, type Value } from "../../src/project/typescript/values.ts";
import { isOwnUrl } from "./linking-api.ts";

/** Where a URL leads. `route` is the screen's path, or as much of it as is known. */
export type Destination = { kind: "own"; route: string } | { kind: "elsewhere" } | { kind: "unknown" };

const SCHEME = /^\s*([a-z][a-z\d+.-]*):\/*/i;
const ANY_ROUTE = "/…";

/** A URL that may be the app's own, on one platform or branch, is. Schemes are asked for only where they matter. */
export function getDestination(url: Value, getSchemes: () => string[]): Destination {
  const destinations = getOptions(url).map((option) => getOptionDestination(option, getSchemes));
  const find = (kind: Destination["kind"]) => destinations.find((destination) => destination.kind === kind);
  return find("own") ?? find("unknown") ?? { kind: "elsewhere" };
}

function getOptionDestination(url: Option, getSchemes: () => string[]): Destination {
  if (url.kind === "import" && isOwnUrl(url)) return { kind: "own", route: ANY_ROUTE };
  // The evaluator takes a call's options for what it may return, but an object is no address.
  if (url.kind === "object") return { kind: "elsewhere" };
  if (url.kind !== "string") return { kind: "unknown" };
  const [prefix = "", scheme] = SCHEME.exec(url.text) ?? [];
  if (scheme === undefined) return { kind: url.isComplete ? "elsewhere" : "unknown" };
  if (/^(?:https?|mailto|tel|sms)$/i.test(scheme) || !getSchemes().includes(scheme.toLowerCase()))
    return { kind: "elsewhere" };
  return { kind: "own", route: `/${url.text.slice(prefix.length)}${url.isComplete ? "" : "…"}` };
}

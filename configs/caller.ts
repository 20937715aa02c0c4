import path from "node:path";
import { fileURLToPath } from "node:url";

/** The place in a line of a stack trace, without the query that ESLint adds to a config's URL. */
const FRAME = /(?<=^\s+at (?:async |.*?\()?)(?:file:|[A-Za-z]:\\|\/)[^?\n]+(?=(?:\?.*)?:\d+:\d+\)?$)/gm;

/** The folder of the nearest of a project's own files among those that led to this call of `callee`. */
export function findCallersFolder(callee: (...args: never[]) => unknown): string | undefined {
  const trace: { stack?: string } = {};
  Error.captureStackTrace(trace, callee);
  const place = String(trace.stack)
    .match(FRAME)
    ?.find((each) => !/[\\/]node_modules[\\/]/.test(each));
  return place && path.dirname(place.startsWith("file:") ? fileURLToPath(place) : place);
}

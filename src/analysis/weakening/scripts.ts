import { alwaysPasses } from "../../platform/shell/always-passes.ts";
import { parseManifest } from "../../project/manifest.ts";
import type { Edit, Weakening } from "./weakening.ts";

const CHECK = /^(?:ci[:-])?(?:tests?|e2e|(?:es)?lint|type-?check|types?:check|check|tsc)(?:$|[:_-])/i;
/** These prepare, repair or show, and nothing depends on their result. */
const CHORE =
  /[:_-](?:fix|write|format|watch|dev|ui|open|debug|report|update|clean|cleanup|setup|teardown|prepare|reset|up|down|start|stop|outdated|updates)(?:$|[:_-])/i;
const NPM_PLACEHOLDER = /no test specified/;

/** The checks among a package's scripts that could fail, and no longer can. */
export function findDisarmedScripts({ before, after }: Edit): Weakening[] {
  const [old = {}, current = {}] = [before, after].map((text) => parseManifest(text)?.scripts);
  if (JSON.stringify(old) === JSON.stringify(current)) return [];
  const disarmed = Object.keys(current).filter((name) => {
    const [was, now] = [old[name], current[name]];
    if (!was || now === undefined || !CHECK.test(name) || CHORE.test(name) || NPM_PLACEHOLDER.test(was))
      return false;
    return alwaysPasses(now, current) && !alwaysPasses(was, old);
  });
  // One that only runs a disarmed script is named where that one is not.
  const edited = disarmed.filter((name) => old[name] !== current[name]);
  return (edited.length > 0 ? edited : disarmed).map((name) => ({
    kind: "script",
    subject: name,
    what: `makes the script \`${name}\` unable to fail`,
  }));
}

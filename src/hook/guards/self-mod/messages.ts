export const ASK_THE_PERSON = "If it needs to change, tell the person what and why.";

export const NEW_CONFIG_ADVICE =
  "A new workspace may have a config that spreads the root's, and adds only plain blocks that leave guardlint's rules on for all its code.";

export function describeDroppedHooks(keys: string[]): string {
  const names = keys.map((key) => `\`${key}\``).join(", ");
  return `This drops or rewrites ${names} in package.json, which is part of the git hooks, and only a person changes those. If a hook fails, fix what it reports. ${ASK_THE_PERSON}`;
}

export const REMOVING_GUARDLINT =
  "This removes guardlint from the project, which only a person does. Keep the dependency. If it should go, tell the person why.";

export function describeUnbanning(packages: string[], { isCertain = true } = {}): string {
  const names = packages.map((name) => `\`${name}\``).join(", ");
  const advice = isCertain
    ? "Use what the memory entry recommends instead."
    : "Change the memory with `guardlint memory add` and `guardlint memory remove`.";
  return `This ${isCertain ? "lifts" : "can lift"} the team's ban on ${names}, which only a person does. ${advice} If the ban should go, tell the person why.`;
}

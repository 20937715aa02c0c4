export const ASK_THE_PERSON = "If it needs to change, tell the person what and why.";

export const REMOVING_GUARDLINT =
  "This removes guardlint from the project, which only a person does. Keep the dependency. If it should go, tell the person why.";

export function describeUnbanning(packages: string[], { isCertain = true } = {}): string {
  const names = packages.map((name) => `\`${name}\``).join(", ");
  const advice = isCertain
    ? "Use what the memory entry recommends instead."
    : "Change the memory with `guardlint memory add` and `guardlint memory remove`.";
  return `This ${isCertain ? "lifts" : "can lift"} the team's ban on ${names}, which only a person does. ${advice} If the ban should go, tell the person why.`;
}

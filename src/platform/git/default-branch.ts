import type { Repository } from "./repository.ts";
import { git } from "./run.ts";

export interface DefaultBranch {
  name: string;
  /** The commit of the local branch, where it exists. */
  localTip?: string;
  /** The remote-tracking branch, such as `origin/main`, where it exists. */
  remote?: { ref: string; tip: string };
}

/** The `defaultBranch` setting, else the remote's HEAD, else `main`, else `master`. One git process. */
export function findDefaultBranch(repository: Repository, configured: string | undefined): DefaultBranch {
  const format = "--format=%(refname) %(objectname) %(symref) %(upstream)";
  const refs = new Map(
    git(repository.root, ["for-each-ref", format, "refs/heads", "refs/remotes"])
      .split("\n")
      .map((line) => {
        const [ref = "", tip = "", target = "", upstream = ""] = line.split(" ");
        return [ref, { tip, target, upstream }];
      }),
  );
  const remotes = new Set([
    "origin",
    ...[...refs.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []),
  ]);

  const describe = (name: string): DefaultBranch => {
    const local = refs.get(`refs/heads/${name}`);
    const candidates = [
      local?.upstream ?? "",
      ...[...remotes].map((remote) => `refs/remotes/${remote}/${name}`),
    ];
    const ref =
      candidates.find((candidate) => candidate.startsWith("refs/remotes/") && refs.has(candidate)) ?? "";
    const tip = refs.get(ref)?.tip;
    return {
      name,
      localTip: local?.tip,
      remote: tip ? { ref: ref.slice("refs/remotes/".length), tip } : undefined,
    };
  };

  if (configured !== undefined) return describe(configured);
  const remoteHeads = [...remotes].flatMap(
    (remote) => refs.get(`refs/remotes/${remote}/HEAD`)?.target.slice(`refs/remotes/${remote}/`.length) || [],
  );
  const branches = [...remoteHeads, "main", "master"].map(describe);
  return branches.find((branch) => branch.localTip ?? branch.remote) ?? { name: "main" };
}

import type { OptionTable } from "../../../platform/process/parse-options.ts";

/** What may stand between `git` and its subcommand. */
export const GLOBAL_OPTIONS: OptionTable =
  "C= c= config-env= git-dir= work-tree= namespace= super-prefix= attr-source= exec-path? h|help v|version";

const PATHSPEC = "pathspec-from-file= pathspec-file-nul";
const MERGING = `n stat summary log? squash commit e|edit cleanup= ff ff-only verify-signatures s|strategy=
  X|strategy-option= v|verbose q|quiet allow-unrelated-histories progress S|gpg-sign? autostash signoff no-verify`;
const SWITCHING = `q|quiet recurse-submodules? progress m|merge conflict= d|detach t|track? f|force orphan=
  overwrite-ignore ignore-other-worktrees guess`;
const FETCHING = `all a|append upload-pack= f|force t|tags p|prune recurse-submodules? dry-run k|keep depth=
  shallow-since= shallow-exclude= deepen= unshallow update-shallow refmap= o|server-option= 4|ipv4 6|ipv6
  negotiation-tip= show-forced-updates set-upstream`;

/**
 * The options of each subcommand that a guard looks at, from `git <subcommand> -h`. A table lists them all, since
 * git takes any unambiguous prefix of a long option.
 */
export const SUBCOMMAND_OPTIONS = new Map<string, OptionTable>(
  Object.entries({
    commit: `q|quiet v|verbose F|file= author= date= m|message= c|reedit-message= C|reuse-message= fixup= squash=
      reset-author trailer= s|signoff t|template= e|edit cleanup= status S|gpg-sign? a|all i|include interactive
      p|patch o|only n|no-verify dry-run short branch ahead-behind porcelain long z|null amend no-post-rewrite
      u|untracked-files? allow-empty allow-empty-message ${PATHSPEC}`,
    merge: `${MERGING} rerere-autoupdate m|message= F|file= into-name= abort quit continue overwrite-ignore`,
    pull: `${MERGING} ${FETCHING} r|rebase? j|jobs?`,
    fetch: `${FETCHING} v|verbose q|quiet atomic m|multiple j|jobs= prefetch P|prune-tags u|update-head-ok progress
      refetch negotiate-only filter= stdin write-fetch-head`,
    push: `v|verbose q|quiet repo= branches|all mirror d|delete tags n|dry-run porcelain f|force force-with-lease?
      force-if-includes recurse-submodules= thin receive-pack= exec= u|set-upstream progress prune no-verify
      follow-tags signed? atomic o|push-option= 4|ipv4 6|ipv6`,
    rebase: `onto= keep-base no-verify q|quiet v|verbose n|no-stat signoff committer-date-is-author-date
      reset-author-date ignore-date C= ignore-whitespace whitespace= f|force-rebase no-ff continue skip abort quit
      edit-todo show-current-patch apply m|merge i|interactive rerere-autoupdate empty= k|keep-empty autosquash
      update-refs S|gpg-sign? autostash x|exec= allow-empty-message r|rebase-merges? fork-point s|strategy=
      X|strategy-option= root reschedule-failed-exec reapply-cherry-picks`,
    am: `i|interactive n|no-verify 3|3way q|quiet s|signoff u|utf8 k|keep keep-non-patch m|message-id keep-cr
      c|scissors quoted-cr= whitespace= directory= exclude= include= C= p= patch-format= reject resolvemsg= continue
      r|resolved skip abort quit show-current-patch? allow-empty ignore-date S|gpg-sign? empty=`,
    "cherry-pick":
      "n|no-commit m|mainline= X|strategy-option= strategy= cleanup= S|gpg-sign? abort quit no-verify",
    revert: "n|no-commit m|mainline= X|strategy-option= strategy= cleanup= S|gpg-sign? abort quit no-verify",
    reset: `q|quiet no-refresh mixed soft hard merge keep recurse-submodules? p|patch N|intent-to-add ${PATHSPEC}`,
    clean: "q|quiet n|dry-run f|force i|interactive d e|exclude= x X",
    checkout: `${SWITCHING} b= B= l overlay 2|ours 3|theirs p|patch ignore-skip-worktree-bits ${PATHSPEC}`,
    switch: `${SWITCHING} c|create= C|force-create= discard-changes`,
    restore: `s|source= S|staged W|worktree ignore-unmerged overlay q|quiet recurse-submodules? progress m|merge
      conflict= 2|ours 3|theirs p|patch ignore-skip-worktree-bits ${PATHSPEC}`,
    "read-tree": "m reset u n|dry-run prefix= index-output= empty",
    "checkout-index": "a|all f|force prefix= temp stdin",
    rm: `n|dry-run q|quiet cached f|force r ignore-unmatch sparse ${PATHSPEC}`,
    mv: "v|verbose n|dry-run f|force k sparse",
    apply: `exclude= include= p= stat numstat summary check index cached apply 3|3way C= whitespace= R|reverse
      directory= reject`,
    branch: `f|force d|delete D m|move M c|copy C r|remotes l|list u|set-upstream-to= t|track? contains= merged= no-merged=
      points-at= sort= format= show-current`,
    stash: `u|include-untracked a|all k|keep-index p|patch S|staged q|quiet m|message= index ${PATHSPEC}`,
    add: `n|dry-run v|verbose i|interactive p|patch e|edit f|force u|update renormalize N|intent-to-add A|all
      ignore-removal refresh ignore-errors ignore-missing sparse chmod= ${PATHSPEC}`,
    tag: "a|annotate s|sign u|local-user= f|force d|delete l|list v|verify m|message= F|file= e|edit",
    worktree: "f|force b= B= reason= expire=",
    submodule: "f|force b|branch= reference= name= depth= j|jobs=",
    reflog: "n|dry-run all expire= expire-unreachable=",
    "filter-repo": "f|force analyze dry-run",
    "update-ref": "m= d no-deref stdin create-reflog",
    config: `global system local worktree f|file= blob= get get-all get-regexp get-urlmatch replace-all add unset
      unset-all rename-section remove-section l|list fixed-value e|edit get-color get-colorbool t|type= bool int
      bool-or-int bool-or-str path expiry-date z|null name-only includes show-origin show-scope default= comment=
      value= all`,
  }),
);

/** No alias can replace a built-in subcommand, so git's config need not be read for these. */
export const BUILT_IN_SUBCOMMANDS = new Set([
  ...SUBCOMMAND_OPTIONS.keys(),
  ...`archive bisect blame bundle cat-file check-attr check-ignore cherry clone commit-tree count-objects describe
    diff diff-files diff-index diff-tree difftool for-each-ref format-patch fsck gc grep hash-object help init log
    ls-files ls-remote ls-tree maintenance merge-base merge-file merge-tree mergetool name-rev notes prune range-diff
    remote repack rerere rev-list rev-parse shortlog show show-branch show-ref sparse-checkout status
    symbolic-ref update-index var verify-commit version write-tree`.split(/\s+/),
]);

import noBannedTerms from "./no-banned-terms.ts";
import noHexColor from "./no-hex-color.ts";
import noManualDeepLink from "./no-manual-deep-link.ts";
import noMigrationEdits from "./no-migration-edits.ts";
import noRejectedImport from "./no-rejected-import.ts";
import noVacuousAssertion from "./no-vacuous-assertion.ts";
import protectInvariantComments from "./protect-invariant-comments.ts";
import requireWrapper from "./require-wrapper.ts";

export const rules = {
  "no-banned-terms": noBannedTerms,
  "no-hex-color": noHexColor,
  "no-manual-deep-link": noManualDeepLink,
  "no-migration-edits": noMigrationEdits,
  "no-rejected-import": noRejectedImport,
  "no-vacuous-assertion": noVacuousAssertion,
  "protect-invariant-comments": protectInvariantComments,
  "require-wrapper": requireWrapper,
};

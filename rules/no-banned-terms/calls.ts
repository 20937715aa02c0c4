import type { TSESTree } from "@typescript-eslint/utils";
import { getWords, isCopyName, ITEM, judgeNames, toSet, type Path } from "./names.ts";
import { Visibility } from "./visibility.ts";

export type Call = TSESTree.CallExpression | TSESTree.NewExpression;

/** Functions that show their first argument, and the copy in their options. */
const SHOWS = new RegExp(
  `^(?:${[
    String.raw`(?:window\.|globalThis\.)?(?:alert|confirm|prompt)`,
    String.raw`(?:\w+\.)?Alert\.(?:alert|prompt)`,
    String.raw`[tT]oast|(?:[tT]oast|toastr|message|notification|Snackbar)\.(?:show|success|error|info|warn|warning|loading|message|promise|open)`,
    String.raw`ToastAndroid\.show\w*|enqueueSnackbar|Notification|Share\.share`,
    String.raw`AccessibilityInfo\.announceForAccessibility\w*|ActionSheetIOS\.show\w+|showActionSheetWithOptions`,
    String.raw`(?:\w+\.)*(?:setOptions|scheduleNotificationAsync)`,
  ].join("|")})$`,
);
const TRANSLATES = /(?:^|\.)(?:\$?tc?|_|translate|getText|getTranslation)(?:\.(?:rich|markup))?$/;
/** The source text is both the key and the default message. */
const TRANSLATES_SOURCE = /(?:^|\.)(?:__|n?gettext|formatMessage|defineMessages?|msg)$/;
const VALIDATES =
  /^(?:z|zod|yup|Yup|v)\.(?:\w+\.)*(?:min|max|length|email|url|regex|matches|refine|required|nonempty|nonEmpty|minLength|maxLength|typeError|oneOf)$/;

/** Anywhere in a callee, these mean that its arguments are for developers or machines. */
const UNSEEN_WORDS = toSet(`
  console log logs logger logging debug trace span sentry bugsnag crashlytics datadog analytics telemetry tracker track
  capture breadcrumb report gtag mixpanel amplitude posthog metrics assert invariant expect stdout stderr`);
const UNSEEN_FUNCTIONS = toSet(`
  require describe it test warn reject super redirect fetch query execute exec prepare emit on includes startsWith
  endsWith indexOf has get getItem setItem removeItem match replace replaceAll split RegExp Symbol URL`);
const SHOWING_WORDS = toSet("alert toast snackbar notify notification confirm dialog announce popup flash");

/** What a function does with a text in one of its arguments, as far as its name tells. */
export function judgeArgument(name: string, index: number, path: Path): Visibility | undefined {
  const method = name.slice(name.lastIndexOf(".") + 1);
  const isBare = path.every((step) => step === ITEM);

  if (SHOWS.test(name)) {
    if (!isBare) return judgeNames(path, { isUi: true }) ?? Visibility.ifSentence;
    return index === 0 || (index === 1 && name.includes("Alert."))
      ? Visibility.shown
      : Visibility.unlessIdentifier;
  }
  if (TRANSLATES.test(name) || TRANSLATES_SOURCE.test(name)) return judgeTranslation(name, index, path);
  if (method === "createElement" && index > 0) {
    return index > 1 ? Visibility.shown : (judgeNames(path, { isUi: true }) ?? Visibility.ifSentence);
  }
  // A route's name is no copy, but a title among its parameters is.
  if (method === "navigate" && isBare) return Visibility.hidden;
  if (VALIDATES.test(name)) return path.includes(ITEM) ? Visibility.hidden : Visibility.unlessIdentifier;
  if (UNSEEN_FUNCTIONS.has(method) || getWords(name).some((word) => UNSEEN_WORDS.has(word)))
    return Visibility.hidden;
  // `ValidationError` is an error. `setError` and `showError` show one.
  if (/^(?:[A-Z]\w*|create\w*|throw\w*)?(?:Error|Exception)$/.test(method)) return Visibility.hidden;

  const isSetter = /^(?:set|show|display)[A-Z]/.test(method);
  const showsCopy = isSetter && (isCopyName(method) || /(?:Error|Success|Warning)$/.test(method));
  if (!showsCopy && !getWords(name).some((word) => SHOWING_WORDS.has(word))) return undefined;
  return isBare ? Visibility.unlessIdentifier : (judgeNames(path, { isUi: true }) ?? Visibility.ifSentence);
}

function judgeTranslation(name: string, index: number, path: Path): Visibility {
  const key = path.at(-1);
  if (key === undefined || key === ITEM) {
    if (TRANSLATES_SOURCE.test(name)) return Visibility.unlessIdentifier;
    return index === 0 ? Visibility.ifWords : Visibility.shown;
  }
  if (/^(?:defaultValue(?:_\w+)?|defaultMessage|message)$/.test(key)) return Visibility.shown;
  // Next to a message stand its id and notes. After it come the values for its placeholders.
  return index === 0 ? Visibility.hidden : (judgeNames(path) ?? Visibility.unlessIdentifier);
}

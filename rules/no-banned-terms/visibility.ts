import { UNKNOWN_TEXT } from "../../src/analysis/glossary/fold.ts";

/** How sure it is, from where a text goes, that a user sees it. The less sure, the more it must read like copy. */
export const Visibility = {
  hidden: 0,
  /** It goes to a function that we know nothing about. */
  ifAddressedToUser: 1,
  /** It leaves the file, or goes to a prop, under a name that tells nothing. */
  ifSentence: 2,
  /** It is a translation key, which is the text itself where it is made of words. */
  ifWords: 3,
  /** A name on its way, such as `label` or `showToast`, says that it is copy. */
  unlessIdentifier: 4,
  shown: 5,
} as const;

export type Visibility = (typeof Visibility)[keyof typeof Visibility];

const IDENTIFIER = new RegExp(`^(?:[a-z${UNKNOWN_TEXT}][\\w:./${UNKNOWN_TEXT}-]*|[A-Z\\d_:-]+)$`);
/** `waitlist.title` and `waitlist:Sign up` start with a group's name. */
const GROUPED_KEY = /^[^\s.:]+[.:][^\s.]/;
const SQL = /^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|WITH|select|insert into|delete from) /;
const CODE = /=>|[=;] ?[{("']|\) ?[{;]|^[{[]"/;
const POLITE_KOREAN = /(?:[어아해돼세에예네까나워려져와봐줘게래군데가]요|니다|니까|[십하]시오)(?![가-힣])/;
const ADDRESSING_ENGLISH = /\b(?:you|your|please)\b/i;
const KOREAN_PHRASE = new RegExp(
  `[가-힣${UNKNOWN_TEXT}][,.!?]? [가-힣]|[가-힣] ${UNKNOWN_TEXT}|[가-힣][.!?]$`,
);
const FUNCTION_WORD = / (?:the|an?|is|are|was|has|have|to|of|on|in|for) /;

export function isSeen(foldedText: string, visibility: Visibility): boolean {
  const text = foldedText.trim();
  if (visibility === Visibility.shown) return true;
  if (visibility === Visibility.hidden || SQL.test(text) || CODE.test(text)) return false;
  if (visibility === Visibility.unlessIdentifier) return !IDENTIFIER.test(text);
  if (visibility === Visibility.ifWords)
    return !GROUPED_KEY.test(text) && (/\s|[.!?…]$/.test(text) || POLITE_KOREAN.test(text));
  if (POLITE_KOREAN.test(text)) return true;
  if (visibility === Visibility.ifSentence) return KOREAN_PHRASE.test(text) || isEnglishSentence(text);
  return isEnglishSentence(text) && ADDRESSING_ENGLISH.test(text);
}

/** Not a list of class names, and not an event's name in Title Case. */
function isEnglishSentence(text: string): boolean {
  if (text.startsWith(UNKNOWN_TEXT))
    return FUNCTION_WORD.test(text) || (/ [a-z]+ /.test(text) && /[.!?]$/.test(text));
  if (!/^\P{L}{0,4}[A-Z][a-z' ]/u.test(text) || text.startsWith("[") || !/ [a-z]/.test(text)) return false;
  return text.split(" ", 3).length === 3 || /[.!?…]$/.test(text);
}

import { lazy, loadPackage } from "../../platform/lazy.ts";

const getHangul = lazy(() => loadPackage("es-hangul") as typeof import("es-hangul"));

const toPattern = (words: string) => `(?:${words.trim().split(/\s+/).join("|")})`;

/** Particles, and suffixes of one syllable that leave a noun's meaning as it is. */
const PARTICLE = toPattern(`
  이 가 을 를 은 는 과 와 의 에 도 만 로 으로 서 써 나 랑 요 께 뿐 씩 엔 론 으론 선 에게 한테 부터 까지 마다 보다 처럼 만큼
  조차 마저 밖에 대로 같이 끼리 든 든지 란 야 며 고 다 면 인 일 임 인데 인지 지만 죠 네요 어요 예요 라 라고 라는 라면 라서 라도
  들 님 별 용 중 내 시 후 전 당 측 등 수 명 창 탭 순 상 적 화`);

/** The starts of 이다, 하다, 되다 and other verbs that are written onto a noun. Any ending may follow. */
const VERB = toPattern(`
  입니 이에 이었 이어 이신 이시 이세 이셨 였 여서 여야 인가 일까 하 해 했 할 한 함 합 되 돼 됐 될 된 됨 됩
  시키 시켜 시켰 시킬 시킨 받 드리 드려 드렸 드릴 드립 없 있`);

const ENDING = new RegExp(`^${PARTICLE}{0,4}(?:$|${VERB})`);

/** Endings that tell whether the noun before them ends in a consonant: the form after one, and after a vowel. */
const ALTERNATING: readonly (readonly [afterConsonant: string, afterVowel: string])[] = [
  ["이에요", "예요"],
  ["이었", "였"],
  ["이어서", "여서"],
  ["이어야", "여야"],
  ...["나", "란", "랑", "라", "든", "야", "며", "고", "다", "면", "죠", "지만", "네요", "요"].map(
    (ending) => [`이${ending}`, ending] as const,
  ),
  ["으로", "로"],
  ["으론", "론"],
  ["을", "를"],
  ["은", "는"],
  ["과", "와"],
];

/** From this many syllables on, a term is unlikely to turn up inside another word by chance. */
const DISTINCTIVE_SYLLABLES = 3;
const LONGEST_ENDING = 16;

export function isHangul(character: string | undefined): boolean {
  return character !== undefined && character >= "가" && character <= "힣";
}

/** The syllables that are written onto the word that ends at `index`. */
function getAttached(text: string, index: number): string {
  let end = index;
  while (end < index + LONGEST_ENDING && isHangul(text[end])) end++;
  return text.slice(index, end);
}

/**
 * Whether a term that touches Hangul is meant as that word. A short one must stand alone but for its particles
 * (대기가, not 막대기 or 대기업). A long one may also be part of a compound (대기열번호, not 대기열차).
 */
export function isKoreanWord(text: string, start: number, end: number): boolean {
  const term = text.slice(start, end);
  const isShort = term.replaceAll(" ", "").length < DISTINCTIVE_SYLLABLES;
  if (isShort && isHangul(term[0]) && isHangul(text[start - 1])) return false;
  const attached = getAttached(text, end);
  if (attached === "" || !isHangul(term.at(-1))) return true;
  if (!isShort) return ENDING.test(attached) || !ENDING.test(attached.slice(1));
  // One syllable starts too many words (차이, 사과, 글로벌) for anything but a particle that agrees with it.
  return term.length > 1 ? ENDING.test(attached) : isParticleOf(term, attached);
}

function isParticleOf(noun: string, attached: string): boolean {
  if (!/^(?:[이가을를은는과와으로의에도만들]|입니|예요|부터|까지)/.test(attached) || !ENDING.test(attached))
    return false;
  const change = getParticleChange(attached, 0, noun);
  return change?.from === change?.to;
}

/** The particle at `index`, and its form after `noun`. Nothing when there is none, or it has one form only. */
export function getParticleChange(
  text: string,
  index: number,
  noun: string,
): { from: string; to: string } | undefined {
  const attached = getAttached(text, index);
  // 을(를) and 이/가 already offer both forms.
  if (!ENDING.test(attached) || /^.[(/][이가을를은는과와]/.test(text.slice(index, index + 3)))
    return undefined;
  const forms = /^[이가]$/.test(attached)
    ? (["이", "가"] as const)
    : ALTERNATING.find((pair) => pair.some((form) => attached.startsWith(form)));
  const from = forms?.find((form) => attached.startsWith(form));
  if (!forms || !from) return undefined;
  const { josa } = getHangul();
  const sound = getLastSound(noun);
  const isAfterConsonant = forms[0].startsWith("으")
    ? josa.pick(sound, "으로/로") === "으로"
    : josa.pick(sound, "이/가") === "이";
  return { from, to: forms[isAfterConsonant ? 0 : 1] };
}

/** A syllable that ends as `word` does when a Korean reads it aloud. For English words it follows the usual loan forms. */
function getLastSound(word: string): string {
  const spoken = word.replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, "").slice(-LONGEST_ENDING);
  if (isHangul(spoken.at(-1))) return spoken;
  const number = /\d{1,8}$/.exec(spoken)?.[0];
  if (number) return getHangul().numberToHangul(Number(number));
  if (/[LR]$/.test(spoken) || /(?:l|[^aeiou]le|[aeiou]le)$/.test(spoken)) return "을";
  const endsInConsonant = /[MN]$|(?:[mn]e?|ng|ck|pp|ook|(?<![aeiou])[aeiou][bp]|(?<![aeiou])[aeo]t)$/.test(
    spoken,
  );
  return endsInConsonant ? "은" : "으";
}

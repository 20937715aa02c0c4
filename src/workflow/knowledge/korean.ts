const words = (list: string) => new Set(list.split(" "));

const PARTICLES_AFTER_CONSONANT = words(
  "이 은 을 과 으로 이나 이랑 이란 이라 이라는 이라고 이며 이다 이고 이면 이든 이에요 으로는 으로도 으로만 으로서 으로써 으로부터 과는 과의",
);
const PARTICLES_AFTER_VOWEL = words(
  "가 는 를 와 로 나 랑 란 라는 라고 예요 로는 로도 로만 로서 로써 로부터 와는 와의",
);
const PARTICLES_AFTER_EITHER = words(
  "의 에 도 만 들 에서 에게 에는 에도 에만 에서는 에서도 에서만 에서의 에게는 한테 부터 까지 마다 보다 처럼 조차 밖에 끼리 만을 만의 들이 들은 들을 들의 들에 들과 들도 인 인가 입니다",
);

/** The forms of 하다, 되다 and 시키다, which turn a noun into a verb. Spelled out, so that 장애해결 keeps its 해결. */
const VERB_FORMS = [
  "(?:[하되]|시키)[다고는며면기지게자나여어니도려세였었던든므].{0,3}",
  "(?:[해돼]|시켜)(?:[서야도요주줘보봐].{0,3})?",
  "(?:[했됐]|시켰|[합됩]니).{1,3}",
  "(?:[할될한된함됨]|시[킬킨])(?:[때까다지].?)?",
];
const SENTENCE_ENDINGS = "[나까어아]요|[인은는]가요?|으?려[면고]|습니[다까]|도록";
const VERB_ENDING = new RegExp(`(?<=..)(?:${VERB_FORMS.join("|")})$|(?<=.)(?:${SENTENCE_ENDINGS})$`);
const LONGEST_PARTICLE = 4;
const RIEUL = 8;

export function isParticle(text: string): boolean {
  return (
    PARTICLES_AFTER_EITHER.has(text) || PARTICLES_AFTER_VOWEL.has(text) || PARTICLES_AFTER_CONSONANT.has(text)
  );
}

export function isOneSyllableNoun(word: string): boolean {
  return word.length === 1 || canFollow(word.charAt(0), word.slice(1));
}

/** A word without its particle or verb ending. It is a guess from spelling alone, so it may cut too much. */
export function getStem(word: string): string {
  if (VERB_ENDING.test(word)) return word.replace(VERB_ENDING, "");
  for (let length = Math.max(1, word.length - LONGEST_PARTICLE); length < word.length; length++) {
    if (canFollow(word.charAt(length - 1), word.slice(length))) {
      return word.slice(0, length).replace(VERB_ENDING, "");
    }
  }
  return word;
}

/** A particle agrees with the sound before it, which is what tells 경로 (a path) from 키로 (with a key). */
function canFollow(syllable: string, particle: string): boolean {
  // Unicode orders Hangul syllables so that this is the final consonant, and 0 where there is none.
  const final = (syllable.charCodeAt(0) - "가".charCodeAt(0)) % 28;
  const takesVowelForm = final === 0 || (final === RIEUL && particle.startsWith("로"));
  return (
    PARTICLES_AFTER_EITHER.has(particle) ||
    (takesVowelForm ? PARTICLES_AFTER_VOWEL : PARTICLES_AFTER_CONSONANT).has(particle)
  );
}

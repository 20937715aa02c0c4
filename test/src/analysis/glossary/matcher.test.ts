import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fold } from "../../../../src/analysis/glossary/fold.ts";
import { createMatcher } from "../../../../src/analysis/glossary/matcher.ts";
import { getReplacements } from "../../../../src/analysis/glossary/suggest.ts";
import { unmark } from "../../../support/marked.ts";

/** `"a=b; c"` bans a in favour of b, and c. */
function toMatcher(rows) {
  const entries = rows.split("; ").map((row) => row.split("="));
  return createMatcher(entries.map(([term, ...use]) => ({ term, use, reason: "" })));
}

const applyEdits = (text, edits) =>
  edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);

function markMatches(rows, text) {
  const folded = fold(text);
  const edits = toMatcher(rows)(folded.text).map((match) => {
    const sources = folded.getSources(match);
    const [start, end] = [sources[0].start, sources.at(-1).end];
    return { start, end, text: `«${text.slice(start, end)}»` };
  });
  return applyEdits(text, edits);
}

it.each([
  [
    "cart",
    "«Cart», «CARTS», «cart»'s, «cart»-only, _«cart»_, cartoon, gocart, cart_id, my_cart, cart2, carté",
  ],
  ["waitlist", "«waitlist»에 새«waitlist»를 «waitlist»に, waitlisted"],
  ["library; box; new; status", "«libraries» «boxes» news «statuses»"],
  ["C++; e.g.; Oops!; Node.js; .NET", "«C++», «e.g.» «Oops!» Oops «Node.js» «.NET» C+"],
  ["IT; FAQ", "«IT» it «faq» «FAQs»"],
  ["don't worry; café", "«Don’t \u00A0worry», «CAFE\u0301»"],
  ["sign in", "«Sign in», signin, design in, sign into"],
  ["wait; wait list", "«wait list», «wait» here"],
  ["access=early access", "«Access» early access, Early  Access, «access»"],
  ["access; waitlist=early access", "early access «access»"],
  ["a=b; b=c", "«a» «b» c"],
  ["Github=GitHub", "«Github» «github» GitHub GITHUB"],
  ["github=GitHub", "«Github» «github» GitHub"],
  ["waitlist", "«waitlist»/queue, the «waitlist». Next, #waitlist --waitlist waitlist.png a { «waitlist»"],
  ["waitlist", "Join the «waitlist».It is open, «Waitlist»:«waitlist»"],
  [
    "대기열",
    "«대기열»에서는 «대기열»입니다 «대기열»번호 입장«대기열»을 «대기열»별로 대기열차 대기열차가 대기 열 번",
  ],
  ["대기", "«대기» «대기»가 «대기»중이에요 «대기»하세요 «대기»들에게도 막대기 대기업 대기열 "],
  ["글", "«글»을 «글»이 «글»에서 «글»로 한글 글자 글로벌 글가"],
  ["차", "«차»가 «차»를 차이 차고"],
  ["대기 명단", "«대기 명단»이 «대기명단»을 «대기\n  명단»"],
  ["대기=대기 명단", "대기 명단에 «대기» 중"],
  ["회원 가입=회원가입", "«회원 가입»을 회원가입을"],
  ["회원가입=회원 가입", "회원 가입을 «회원가입»을"],
])("with %s banned: %s", (rows, marked) => {
  expect(markMatches(rows, unmark(marked))).toBe(marked);
});

describe("replacements", () => {
  function reword(rows, text) {
    return toMatcher(rows)(text).flatMap((match) =>
      getReplacements(text, match).map(({ edits }) => applyEdits(text, edits)),
    );
  }

  it.each([
    ["waitlist=early access", "Waitlist", "Early access"],
    ["waitlist=early access", "A WAITLIST", "AN EARLY ACCESS"],
    ["waitlist=Early Access", "the waitlist", "the Early Access"],
    ["Waitlist=Early access", "the waitlist", "the early access"],

    ["wait list=early access", "Wait List", "Early Access"],
    ["phone=iPhone", "Phone", "iPhone"],
    ["FAQ=help center", "the FAQ", "the help center"],
    ["FAQ=help center", "FAQ", "Help center"],
    ["github=GitHub", "github", "GitHub"],
    ["app=entry", "Apps", "Entries"],
    ["app=tool", "an app", "a tool"],
    ["app=user tool", "a app", "a user tool"],
    ["waitlist=early access=얼리 액세스", "waitlist", "early access"],
    ["waitlist=사전 신청", "Waitlist를", "사전 신청을"],
    ["대기열=얼리 액세스", "'대기열'은", "'얼리 액세스'는"],
    ["대기열=얼리 액세스", "대기열을(를)", "얼리 액세스을(를)"],
    ["대기열=얼리 액세스", "대기열과정", "얼리 액세스과정"],
    ["대기열=얼리 액세스", "대기열이동", "얼리 액세스이동"],
    ["대기열=얼리 액세스", "대기열 이 줄", "얼리 액세스 이 줄"],
  ])("%s: %s", (rows, text, expected) => expect(reword(rows, text)).toEqual([expected]));

  it("offers each preferred term", () => {
    expect(reword("user=member=person", "User")).toEqual(["Member", "Person"]);
  });

  const ENDINGS = {
    consonant: "이 을 은 과 과의 으로 으로부터 이에요 이었어요 이라는 이나 이랑 이다 에서 입니다 들이",
    rieul: "이 을 은 과 과의 로 로부터 이에요 이었어요 이라는 이나 이랑 이다 에서 입니다 들이",
    vowel: "가 를 는 와 와의 로 로부터 예요 였어요 라는 나 랑 다 에서 입니다 들이",
  };
  const WORDS = {
    consonant: ["회원", "플랜 3", "Plan", "App", "PM", "Booking", "신청(베타)"],
    rieul: ["대기열", "플랜 1", "Email", "URL", "Bubble"],
    vowel: ["유저", "플랜 2", "Access", "API", "Post", "Queue"],
  };
  const pairs = Object.keys(WORDS).flatMap((from) =>
    Object.entries(WORDS).flatMap(([to, words]) => words.map((word) => [WORDS[from][0], word, from, to])),
  );

  it.each(pairs.filter(([term, use]) => term !== use))(
    "gives the particles after %s those of %s",
    (term, use, from, to) => {
      const reworded = ENDINGS[from].split(" ").flatMap((ending) => reword(`${term}=${use}`, term + ending));
      expect(reworded).toEqual(ENDINGS[to].split(" ").map((ending) => use + ending));
    },
  );
});

it("finds exactly the planted terms, however they are spelled and whatever stands around them", () => {
  const spellings = [
    "Wait\u00ADlist",
    "WAITLIST",
    "wait<b>list",
    "대기열".normalize("NFD"),
    "대기열",
    "early \n bird",
  ];
  const noise = [
    "😀",
    "İ",
    "e\u0301",
    "한글".normalize("NFD"),
    "<i>x</i>",
    "{waitlist}",
    "/waitlist",
    "waitlisted",
    "\r\n",
    "**",
  ];
  const word = fc.oneof(
    fc.constantFrom(...noise),
    fc.constantFrom(...spellings.map((spelling) => `«${spelling}»`)),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const marked = words.join(" ");
      expect(markMatches("waitlist; 대기열; early bird", unmark(marked))).toBe(marked);
    }),
    { seed: 1, numRuns: 300 },
  );
});

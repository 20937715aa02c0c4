import fs from "node:fs";
import path from "node:path";

const SECTIONS_PER_DOCUMENT = 10;
const WORDS_PER_SECTION = 60;
const VOCABULARY = 30_000;
const PARTICLES = ["", "", "은", "을", "이", "에서", "의", "도"];

/** A seeded generator (Park and Miller), so that every run measures the same text. */
function createRandom() {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** The made-up word of each rank, the commonest first. */
function getWord(rank, isKorean) {
  if (!isKorean) return `w${rank.toString(36)}x`;
  const toSyllable = (number) => String.fromCharCode(0xac00 + ((number * 37) % 11_172));
  return toSyllable(rank % 600) + toSyllable(600 + Math.floor(rank / 600));
}

/** Every other document is Korean. Words follow Zipf's law, as real ones do. */
function writeCorpus(root, documents) {
  const random = createRandom();
  const pick = (list) => list[Math.floor(random() * list.length)];
  fs.mkdirSync(path.join(root, "notes"));
  for (let index = 0; index < documents; index++) {
    const isKorean = index % 2 === 1;
    const getWords = (length) =>
      Array.from(
        { length },
        () => getWord(Math.floor(VOCABULARY ** random()), isKorean) + (isKorean ? pick(PARTICLES) : ""),
      ).join(" ");
    const sections = Array.from(
      { length: SECTIONS_PER_DOCUMENT },
      (_, place) => `${place === 0 ? "#" : "##"} ${getWords(4)}\n\n${getWords(WORDS_PER_SECTION)}.\n`,
    );
    fs.writeFileSync(path.join(root, "notes", `${index}.md`), sections.join("\n"));
  }
}

export default async function (bench) {
  const [small, large] = [1_250, 5_000].map((documents) => {
    const cwd = bench.createProject();
    writeCorpus(cwd, documents);
    const runImport = bench.guardlint(["docs", "import", "notes"], { cwd });
    const importAfresh = () => {
      fs.rmSync(path.join(cwd, ".git/guardlint"), { recursive: true, force: true });
      runImport();
    };
    return { cwd, importAfresh };
  });

  await bench.compare(
    "docs import, 50,000 / 12,500 sections (linear is 4)",
    large.importAfresh,
    small.importAfresh,
    {
      limit: 5,
      pairs: 1,
    },
  );

  // The first word of each query is in most sections of its language, and the last in a handful.
  for (const [language, isKorean] of [
    ["English", false],
    ["Korean", true],
  ]) {
    const query = [3, 20, 150, 900, 12_000]
      .map((rank) => getWord(rank, isKorean) + (isKorean ? "에서" : ""))
      .join(" ");
    const search = bench.guardlint(["docs", "search", query, "--json"], { cwd: large.cwd });
    if (JSON.parse(search().stdout).length !== 10)
      throw new Error(`The search for "${query}" is short of hits.`);
    await bench.compare(
      `docs search, 50,000 sections, five ${language} words / node -e 0`,
      search,
      bench.bareNode,
      { limit: 4 },
    );
  }
}

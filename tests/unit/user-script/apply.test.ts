import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "@/lib/transcript/retype";
import { joinWords, type Word } from "@/lib/transcript/word";
import { applyScript } from "@/lib/user-script/apply-script";
import { parseScript } from "@/lib/user-script/parse";
import { speak } from "@/tests/support/timeline";

function put(heard: string | Word[], script: string) {
  const { words, unsaid } = applyScript(typeof heard === "string" ? speak(heard) : heard, parseScript(script));
  const turns = words.flatMap(({ speaker, text }, at) =>
    speaker === words[at - 1]?.speaker ? [] : `${speaker}: ${text}`,
  );
  return { words, text: joinWords(words), unsaid: unsaid.map(({ text }) => text), turns };
}

const timesOf = (words: readonly Word[]) => words.map(({ start, end, measured }) => [start, end, measured]);

test("spelling and punctuation go onto the words, which keep their times", () => {
  const heard = speak("hello i am katherine from the kitchen and this is sursha your cook");
  const script = "Hello! I am Catherine, from “The Kitchen” — and this is Saoirse, your cook.";
  const { text, words, unsaid } = put(heard, script);
  expect([text, unsaid]).toEqual([script, []]);
  expect(timesOf(words)).toEqual(timesOf(heard));
});

test("words that the script joins, splits or writes in digits take the measured edges", () => {
  const heard = speak("we made open cut in twenty twenty four with everyone at home");
  const { text, words } = put(heard, "We made OpenCut in 2024 with every one at home.");
  expect(text).toBe("We made OpenCut in 2024 with every one at home.");
  expect(words[2]).toMatchObject({ start: heard[2].start, end: heard[3].end, measured: true });
  expect(words[4]).toMatchObject({ start: heard[5].start, end: heard[7].end, measured: true });
  expect(words.slice(6, 8).map(({ measuredEdge }) => measuredEdge)).toEqual(["start", "end"]);
});

test("a sign stands for its word, either way round", () => {
  const [signs, spelled] = [
    "Salt & pepper cost $5 now, which is 20 % more than before. 👍",
    "Salt and pepper cost 5 dollars now, which is 20 percent more than before.",
  ];
  expect(put(spelled, signs)).toMatchObject({ text: signs, unsaid: [] });
  expect(put("salt & pepper cost $5 now which is 20% more than before", spelled)).toMatchObject({
    text: spelled,
    unsaid: [],
  });
});

test("what was only said stays, and what was only written is listed", () => {
  const { text, unsaid } = put(
    "welcome to the um kitchen sorry the dog is in the way today we are baking bread thank you for watching",
    "Episode 4\n\nWelcome to the kitchen. Subscribe to the channel for more of this. [music]\n(smiles)\nToday we are baking rye bread. Thank you for watching!",
  );
  expect(text).toBe(
    "Welcome to the um kitchen. sorry the dog is in the way Today we are baking bread. Thank you for watching!",
  );
  expect(unsaid).toEqual(["Episode 4", "Subscribe to the channel for more of this. (smiles)", "rye"]);
});

test("another word or number that was clearly said is not written over, and an unsure one is", () => {
  const heard = speak("the whole kit costs 1500 dollars and it is a big improvement for us");
  const script = "The whole kit costs 1600 dollars and it is a huge improvement for us";
  expect(put(heard, script)).toMatchObject({ text: expect.stringMatching(/1500.*big/), unsaid: ["1600", "huge"] });
  const unsure = heard.map((word) => ({ ...word, confidence: 0.4 }));
  expect(put(unsure, script).text).toBe(script);
});

test("of two takes the last gets the script, and scenes may be recorded in any order", () => {
  expect(put("we bake we bake rye bread today", "We bake rye bread today.").text).toBe(
    "we bake We bake rye bread today.",
  );
  const scenes = [
    "First, weigh the flour and the water, then stir them well.",
    "Later, knead everything until it feels smooth and springy.",
    "Finally, bake it for an hour in a very hot oven, covered.",
  ];
  const said = [scenes[2], scenes[0], scenes[1]].join(" ");
  expect(put(said.toLowerCase().replace(/[,.]/g, ""), scenes.join("\n"))).toMatchObject({ text: said, unsaid: [] });
});

test.each([
  [
    "ja",
    "今日|は|パン|を|焼|きます|工場|で|小麦|を|買|いました",
    "今日は、パンを焼きます。\n「向上」で小麦を買いました。",
  ],
  ["zh", "我们|今天|在|厨房|里|考|面包|他|很|好吃", "我们今天在厨房里烤面包，\n它很好吃！"],
  ["th", "วันนี้|เรา|จะ|ทำ|ขนมปัง|ที่|บาน|กัน", "วันนี้เราจะทำขนมปังที่บ้านกัน"],
])("%s, which has no spaces, keeps every measured edge", (language, said, script) => {
  const heard = speak(said.replaceAll("|", " "), { language }).map((word) => ({ ...word, spaceBefore: false }));
  const { text, words, unsaid } = put(heard, script);
  expect([text, unsaid]).toEqual([script.replace("\n", ""), []]);
  expect(timesOf(words)).toEqual(timesOf(heard));
});

test("a mark that stands alone is no word", () => {
  expect(tokenize("Il dit « oui » ? Tom & Léa").map(({ text }) => text)).toEqual([
    "Il",
    "dit",
    "« oui » ?",
    "Tom",
    "&",
    "Léa",
  ]);
});

const TALK = "welcome to the show remember this is live [1] um thanks for having me here [1] so let us begin";

test.each([
  "Title: Episode nine\nAda: Welcome to the show.\nRemember: this is live.\nBob: Thanks for having me here.\nAda: So let us begin.",
  "[00:00:01] **Ada:** Welcome to the show. Remember: this is live.\n[00:00:04] **Bob:** Thanks for having me here.\n>> Ada (smiling): So let us begin.",
  "Ada  0:01\nWelcome to the show. Remember: this is live.\n\nBob  0:04\nThanks for having me here.\n\nAda  0:07\nSo let us begin.",
  "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ada>Welcome to the show. Remember: this is live.\n<v.loud Bob>Thanks for having me here.\n\n00:07.000 --> 00:08.000\n<v Ada>So let us begin.</v>",
])("names become speakers, and other words before a colon do not: %#", (script) => {
  expect(put(TALK, script)).toMatchObject({
    text: "Welcome to the show. Remember: this is live. um Thanks for having me here. So let us begin.",
    turns: ["Ada: Welcome", "Bob: um", "Ada: So"],
  });
});

test("a screenplay's names stand on lines of their own", () => {
  const script =
    "ADA\nWelcome to the show. Remember this is live.\n\nBOB\n(nodding)\nThanks for having me here.\n\nADA (V.O.)\nSo let us begin.";
  expect(put(TALK, script)).toMatchObject({ turns: ["ADA: Welcome", "BOB: um", "ADA: So"], unsaid: [] });
});

test("a long aside takes the name of its voice, and without voices it is nobody's", () => {
  const aside = "one two three four five six seven eight nine ten eleven twelve thirteen";
  const script = "Ada: Welcome to the show.\nBob: Thanks for having me here.";
  const heard = speak(`welcome to the show thanks for having me here ${aside}`);
  expect(put(heard, script).turns).toEqual(["Ada: Welcome", "Bob: Thanks", "Unknown: one"]);
  const voiced = heard.map((word, index) => ({ ...word, speaker: index > 3 && index < 9 ? "Speaker 2" : "Speaker 1" }));
  expect(put(voiced, script).turns).toEqual(["Ada: Welcome", "Bob: Thanks", "Ada: one"]);
});

test("a script for another recording is refused", () => {
  const other = "This is the story of the ship that went to the end of the world, and of those who were on it.";
  expect(() => put(TALK, other)).toThrow(/another recording/);
  expect(() => put("it is the end of my talk to those at home", `${other} `.repeat(50))).toThrow(/another recording/);
});

test("whatever the two texts are, words stay in order within the heard time, and none is made up", () => {
  const word = fc.constantFrom(
    ..."the a of bread bred flour flower um 12 twelve open cut OpenCut 面包 面 包，".split(" "),
  );
  const change = fc.tuple(word, fc.option(fc.array(word, { maxLength: 3 }), { freq: 2 }), fc.nat(3));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 60, size: "max" }), (changes) => {
      const opening = "good morning to everybody listening ".repeat(6);
      const heard = speak(opening + changes.map(([said]) => said).join(" "));
      const script = opening + changes.flatMap(([said, other, roll]) => (other && roll === 0 ? other : said)).join(" ");
      const { words } = put(heard, script);
      for (const [index, { start, end, text }] of words.entries()) {
        expect(start).toBeGreaterThanOrEqual(words[index - 1]?.end ?? 0);
        expect(end).toBeGreaterThan(start);
        expect(`${script} ${joinWords(heard)}`).toContain(text);
      }
      for (const said of heard) expect(words.some(({ start, end }) => start < said.end && end > said.start)).toBe(true);
    }),
    { numRuns: 40 },
  );
});

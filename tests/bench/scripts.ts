// How well, and how fast, a script goes onto real transcripts. See docs/scripts.md.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { applyCorrections } from "@/lib/transcript/corrections";
import { wordsIn } from "@/lib/transcript/ranges";
import { joinWords, type Word } from "@/lib/transcript/word";
import { applyScript } from "@/lib/user-script/apply-script";
import { matchScript, sharedPart } from "@/lib/user-script/match-script";
import { parseScript } from "@/lib/user-script/parse";
import { toPassages } from "@/lib/user-script/plan-script";
import { type HeadlessSession, startHeadless } from "@/scripts/lib/headless";
import { countErrors, scoringUnits } from "./error-rate";
import { type Recording, readSpeechFolder } from "./speech-folder";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, words: { type: "string", default: ".cache/bench-words" } },
});
const recordings = readSpeechFolder(positionals[0], values.only);

let session: HeadlessSession | undefined;
async function hear({ name, path }: Recording, modelId: string): Promise<Word[]> {
  const file = join(values.words, `${name}.${modelId}.json`);
  if (!existsSync(file)) {
    session ??= await startHeadless();
    mkdirSync(values.words, { recursive: true });
    writeFileSync(file, JSON.stringify((await session.transcribe(path, { modelId })).words));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}

const scriptOf = (lines: { text: string }[]) => parseScript(lines.map(({ text }) => text).join("\n"));
const passagesOf = (words: Word[], lines: { text: string }[]) =>
  toPassages(
    words.map((_, index) => ({ assetId: "", words, index })),
    matchScript(words, scriptOf(lines)),
  );
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

const rows = [];
const totals = { unsaid: 0, listed: 0, unscripted: 0, kept: 0, wrong: 0, refused: 0 };
const all: { recording: Recording; words: Word[] }[] = [];
for (const recording of recordings) {
  const { name, language, text, utterances } = recording;
  const [words, later] = [await hear(recording, "whisper-tiny"), await hear(recording, "whisper-base")];
  all.push({ recording, words });
  const errorsIn = (found: readonly Word[]) => {
    const { errors, words } = countErrors(text, joinWords(found), language);
    return percent(errors, words);
  };
  const scripted = applyScript(words, scriptOf(utterances)).words;
  const shuffled = [1, 3, 0, 2].flatMap((turn) => utterances.filter((_, index) => index % 4 === turn));
  rows.push({
    name,
    heard: errorsIn(words),
    scripted: errorsIn(scripted),
    shuffled: errorsIn(applyScript(words, scriptOf(shuffled)).words),
    base: errorsIn(later),
    "base, scripted before": errorsIn(applyCorrections(later, passagesOf(words, utterances))),
    measured: percent(scripted.filter(({ measured }) => measured).length, scripted.length),
    shared: sharedPart(words, matchScript(words, scriptOf(utterances))).toFixed(2),
  });

  const others = recordings.filter((other) => other !== recording);
  for (const other of others) {
    totals.wrong++;
    try {
      applyScript(words, scriptOf(other.utterances));
      console.log(`${name} took the script of ${other.name}`);
    } catch {
      totals.refused++;
    }
  }

  // The hardest case: every fourth sentence of the script is another than the one that was said there.
  const foreign = others.filter((other) => other.language === language).flatMap((other) => other.utterances);
  const isSwapped = (index: number) => index % 4 === 2 && index < foreign.length;
  const edited = applyScript(
    words,
    scriptOf(utterances.map((own, index) => (isSwapped(index) ? foreign[index] : own))),
  );
  const listed = edited.unsaid.map((passage) => passage.text);
  for (const [index, own] of [...utterances.entries()].filter(([index]) => isSwapped(index))) {
    const wanted = scoringUnits(foreign[index].text, language);
    const found = listed.filter(
      (passage) =>
        passage.length > 12 && (foreign[index].text.includes(passage) || passage.includes(foreign[index].text)),
    );
    totals.unsaid += wanted.length;
    totals.listed += Math.min(wanted.length, scoringUnits(found.join(" "), language).length);
    const after = new Set(wordsIn(edited.words, own));
    totals.unscripted += wordsIn(words, own).length;
    totals.kept += wordsIn(words, own).filter((word) => after.has(word)).length;
  }
}
await session?.close();
console.table(rows);
console.log(totals);

// The English recordings over and over, which is harder than new speech: no phrase is in one place only.
const [long, lines]: [Word[], { text: string }[]] = [[], []];
const english = all.filter(({ recording }) => recording.language === "en");
for (let time = 0, turn = 0; time < 3 * 3600 && english.length > 0; turn++) {
  const { recording, words } = english[turn % english.length];
  long.push(...words.map((word) => ({ ...word, start: word.start + time, end: word.end + time })));
  lines.push(...recording.utterances);
  time += recording.duration;
}
function timed<Value>(label: string, work: () => Value): Value {
  const start = performance.now();
  const value = work();
  console.log(`${label}: ${Math.round(performance.now() - start)} ms`);
  return value;
}
if (long.length > 0) {
  const passages = timed(`Matching ${long.length} words`, () => passagesOf(long, lines));
  console.log(`${passages.length} records, ${Math.round(JSON.stringify(passages).length / 1000)} kB`);
  const words = timed("Applying them, as when a project opens", () => applyCorrections(long, passages));
  console.log(countErrors(lines.map(({ text }) => text).join(" "), joinWords(words), "en"));
  const typed = words.filter((_, index) => index % 6 === 0).map((word) => ({ ...word, before: "", after: "" }));
  timed("With one correction by hand", () => applyCorrections(long, [...passages, typed[0]]));
  timed(`With ${typed.length} corrections by hand`, () => applyCorrections(long, [...passages, ...typed]));
  timed("Refusing a script with the same words in another order", () => {
    try {
      passagesOf(
        long,
        lines.map(({ text }) => ({ text: text.split(" ").reverse().join(" ") })),
      );
    } catch {}
  });
}

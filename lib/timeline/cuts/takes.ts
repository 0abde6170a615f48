import { fold } from "@/lib/transcript/fold";
import { endsSentence } from "@/lib/transcript/segments";
import type { Word } from "@/lib/transcript/word";
import { isHesitation } from "./find-fillers";

/** Words that a speaker said again straight away: those from `first` up to `next`, where the new take starts. */
export interface Take {
  first: number;
  next: number;
  kind: "stutter" | "false start" | "retake" | "similar";
}

/** A word that is no filler. */
interface Token {
  key: string;
  /** Its place among all the words. */
  index: number;
  word: Word;
  opensClause: boolean;
  closesSentence: boolean;
  /** Followed by a dash, an ellipsis or a filler. */
  breaksOff: boolean;
}

const LONGEST_TAKE_WORDS = 80;
const LONGEST_WAIT_SECONDS = 30;
const CLAUSE_PAUSE_SECONDS = 0.4;

/** The share of its words in which a sentence may differ from its next take. Past `sure`, it may be a figure of speech. */
const DIFFERENCE = { sure: 0.1, most: 0.25 };

/** Words that nobody doubles on purpose, unlike "very very" or "had had". */
const NEVER_DOUBLED: Record<string, ReadonlySet<string>> = {
  en: new Set("i im ive a an the and but or if we they he she my our your their with of".split(" ")),
  de: new Set("ich wir und aber oder ein eine wenn dass mit".split(" ")),
  fr: new Set("je il ils on et mais un une des les".split(" ")),
  es: new Set("yo y pero el un una los las de en".split(" ")),
};

const LINKS = new Set("and or by after und et y".split(" "));

/** What people say between two takes, folded. */
const APOLOGY =
  /^(oh|ah|no|ok|okay)*(sorry|oops|wait|holdon|hangon|scratchthat|onemoretime|(letme|lets|ill)(try|say|do|start|redo|rephrase)|nochmal|entschuldigung|pardon|jerecommence|perdon|otravez)/;
const LONGEST_APOLOGY_WORDS = 10;

const BREAK_MARK = /([-–—…]|\.\.\.)$/;
const hasPunctuation = ({ word }: Token) => /\p{P}$/u.test(word.text);

function tokenize(words: readonly Word[]): Token[] {
  const tokens: Token[] = [];
  words.forEach((word, index) => {
    const previous = tokens.at(-1);
    const key = fold(word.text);
    if (!key || isHesitation(word)) {
      if (previous) previous.breaksOff = true;
      return;
    }
    const breaksOff = BREAK_MARK.test(word.text);
    const opensClause =
      !previous ||
      previous.breaksOff ||
      hasPunctuation(previous) ||
      word.start - previous.word.end > CLAUSE_PAUSE_SECONDS;
    tokens.push({
      key,
      index,
      word,
      opensClause,
      breaksOff,
      closesSentence: !breaksOff && endsSentence(word, words[index + 1]),
    });
  });
  return tokens;
}

/** The fewest changes of a word that turn `take` into the beginning of `later`. */
function distanceToOpening(take: readonly Token[], later: readonly Token[]): number {
  let row = Array.from({ length: later.length + 1 }, (_, column) => column);
  for (const { key } of take) {
    const above = row;
    row = [(above[0] as number) + 1];
    later.forEach((other, column) => {
      const [diagonal, up, left] = [above[column], above[column + 1], row[column]] as [number, number, number];
      row.push(Math.min(diagonal + Number(other.key !== key), up + 1, left + 1));
    });
  }
  return Math.min(...row);
}

/** How many words the two begin with alike. The last of `take` may be the first half of its counterpart. */
function commonOpening(take: readonly Token[], later: readonly Token[]): number {
  const differs = take.findIndex(({ key, breaksOff }, index) => {
    const other = later[index]?.key ?? "";
    return !(other === key || (breaksOff && index === take.length - 1 && other.startsWith(key)));
  });
  return differs < 0 ? take.length : differs;
}

function withoutApology(take: readonly Token[]): readonly Token[] {
  const from = take.findIndex(
    ({ opensClause }, index) =>
      index >= Math.max(2, take.length - LONGEST_APOLOGY_WORDS) &&
      opensClause &&
      APOLOGY.test(take.slice(index).reduce((text, { key }) => text + key, "")),
  );
  return from < 0 ? take : take.slice(0, from);
}

/** A few words said twice in one breath, after which the sentence goes on. */
function isStutter(take: readonly Token[], later: readonly Token[]): boolean {
  const [first, last, echo] = [take[0], take.at(-1), later[take.length - 1]] as [Token, Token, Token];
  if (last.closesSentence || hasPunctuation(echo) || /\d/.test(first.key)) return false;
  if (take.length === 1) {
    if (/[-–—]$/.test(first.word.text)) return true;
    return first.key === echo.key && (NEVER_DOUBLED[first.word.language]?.has(first.key) ?? false);
  }
  // "On and on and on" is a figure of speech.
  return take.length > 2 || !take.some(({ key }) => LINKS.has(key));
}

function judge(spoken: readonly Token[], later: readonly Token[]): Take["kind"] | undefined {
  if (spoken.length <= 3 && commonOpening(spoken, later) === spoken.length && isStutter(spoken, later))
    return "stutter";
  if (!spoken[0]?.opensClause) return undefined;
  const take = withoutApology(spoken);
  const last = take.at(-1) as Token;
  const apologised = take.length < spoken.length;
  const common = commonOpening(take, later);
  if (common < 2) return undefined;
  if (apologised || (last.breaksOff && !last.closesSentence)) {
    const fluffed = take.length - common;
    if (fluffed <= Math.min(2, common - 2 + Number(apologised))) return last.closesSentence ? "retake" : "false start";
  }
  if (take.length < 4) return undefined;
  if (common === take.length) return last.closesSentence ? "retake" : "false start";
  if (!apologised && !last.closesSentence && !last.breaksOff) return undefined;
  const difference = distanceToOpening(take, later) / take.length;
  if (difference > DIFFERENCE.most) return undefined;
  return apologised || difference <= DIFFERENCE.sure ? "retake" : "similar";
}

/** The abandoned takes among one speaker's words, in order. */
export function findTakes(words: readonly Word[]): Take[] {
  const tokens = tokenize(words);
  const at = (position: number) => tokens[position] as Token;
  /** "So" or "Okay," at the start of a sentence belongs to the take that it leads into. */
  const withLeadIn = (position: number, floor: number) =>
    position > floor && !at(position - 1).closesSentence && (tokens[position - 2]?.closesSentence ?? true)
      ? position - 1
      : position;
  const takes: Take[] = [];
  let floor = 0;
  for (let restart = 1; restart < tokens.length; restart++) {
    if (at(restart).word.start - at(restart - 1).word.end > LONGEST_WAIT_SECONDS) continue;
    // The earliest match wins, so that a paragraph said again goes as a whole.
    for (let first = Math.max(floor, restart - LONGEST_TAKE_WORDS); first < restart; first++) {
      const isShort = restart - first <= 2;
      if (!isShort && (at(first).key !== at(restart).key || at(first + 1).key !== tokens[restart + 1]?.key)) continue;
      const next = isShort ? restart : withLeadIn(restart, first + 1);
      const start = isShort ? first : withLeadIn(first, floor);
      const spoken = tokens.slice(first, next);
      if (start < first) spoken[0] = { ...at(first), opensClause: true };
      const kind = judge(spoken, tokens.slice(restart, restart + spoken.length + 3));
      if (!kind) continue;
      // A lead-in stays unless the new take has its own.
      const keepsLeadIn = kind === "stutter" || next === restart;
      takes.push({ first: at(keepsLeadIn ? first : start).index, next: at(next).index, kind });
      floor = next;
      break;
    }
  }
  return takes;
}

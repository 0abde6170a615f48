import type { Word } from "@/lib/transcript/word";

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");
const SCALES = new Map(Object.entries({ thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }));
/** A number beside one of these is part of an expression that reads better in words. */
const VAGUE_BEFORE = ["few", "several", "couple", "some", "point"];
const VAGUE_AFTER = /^(hundredth|thousandth|millionth|hundreds|thousands|(twen|thir|for|fif|six|seven|eigh|nine)ties)$/;

/** Reads numbers from a list of plain words. Each method moves past what it reads, or returns undefined. */
class Reader {
  at = 0;

  constructor(private readonly words: readonly string[]) {}

  peek(ahead = 0): string {
    return this.words[this.at + ahead] ?? "";
  }

  take(...wanted: string[]): boolean {
    const found = wanted.every((word, ahead) => this.peek(ahead) === word);
    if (found) this.at += wanted.length;
    return found;
  }

  attempt<Value>(read: () => Value | undefined): Value | undefined {
    const { at } = this;
    const value = read();
    if (value === undefined) this.at = at;
    return value;
  }

  among(list: string[], least: number, most: number): number | undefined {
    const index = list.indexOf(this.peek());
    if (index < least || index > most) return undefined;
    this.at++;
    return index;
  }

  underHundred(): number | undefined {
    const tens = this.among(TENS, 0, 7);
    return tens === undefined ? this.among(SMALL, 0, 19) : 20 + 10 * tens + (this.among(SMALL, 1, 9) ?? 0);
  }

  /** Also "fifteen hundred". */
  hundreds(): number | undefined {
    const count = this.take("a")
      ? this.peek() === "hundred" || SCALES.has(this.peek())
        ? 1
        : undefined
      : this.underHundred();
    if (count === undefined || !this.take("hundred")) return count;
    // In "one hundred and two hundred" the second is a number of its own.
    return (
      100 * count +
      (this.rest(
        () => this.underHundred(),
        (next) => next !== "hundred",
      ) ?? 0)
    );
  }

  whole(under = Number.POSITIVE_INFINITY): number | undefined {
    const count = this.hundreds();
    const scale = SCALES.get(this.peek());
    if (count === undefined || !scale) return count;
    if (scale >= under) return undefined;
    this.at++;
    return count * scale + (this.rest(() => this.whole(scale)) ?? 0);
  }

  year(): number | undefined {
    const century = this.underHundred();
    if (century === undefined || century < 14 || century > 20) return undefined;
    const rest = this.take("oh") ? this.among(SMALL, 1, 9) : this.peek() === "zero" ? undefined : this.twoDigits();
    const goesOn = ["hundred", "percent", "dollars", "point"].includes(this.peek()) || SCALES.has(this.peek());
    return rest === undefined || goesOn ? undefined : 100 * century + rest;
  }

  decimals(): string | undefined {
    if (!this.take("point")) return undefined;
    let digits = String(this.attempt(() => this.twoDigits()) ?? "");
    for (;;) {
      const digit = this.take("oh") ? 0 : this.among(SMALL, 0, 9);
      if (digit === undefined) return digits || undefined;
      digits += digit;
    }
  }

  private twoDigits(): number | undefined {
    const value = this.underHundred();
    return value !== undefined && value >= 10 ? value : undefined;
  }

  private rest(read: () => number | undefined, mayFollow = (_: string) => true): number | undefined {
    return this.attempt(() => {
      this.take("and");
      const value = this.peek() === "a" ? undefined : read();
      return value && mayFollow(this.peek()) ? value : undefined;
    });
  }
}

const isNumberWord = (word: string) => SMALL.includes(word) || TENS.includes(word);

/** The number that the words begin with, and how many of them it takes. No `text` if it reads better in words. */
function readNumber(words: readonly string[]): { count: number; text?: string } | undefined {
  const reader = new Reader(words);
  const year = reader.attempt(() => reader.year());
  if (year !== undefined) return { count: reader.at, text: String(year) };
  const value = reader.attempt(() => reader.whole());
  if (value === undefined) return undefined;

  const isBare = reader.at === 2 && words[0] === "a";
  const decimals = reader.attempt(() => reader.decimals());
  // "Twenty second" is more often a length than a place.
  const ordinal = !decimals && TENS.includes(reader.peek(-1)) ? ORDINALS.indexOf(reader.peek()) + 1 : 0;
  if (ordinal === 2) return { count: reader.at };
  if (ordinal) return { count: reader.at + 1, text: `${value + ordinal}${["st", "nd", "rd"][ordinal - 1] ?? "th"}` };

  const [scale = "", size = 1] =
    [...SCALES].findLast(([, size]) => size > 1e3 && value >= size && value % size === 0) ?? [];
  const mayBeYear = value > 1000 && value < 2100 && value !== 2000 && !/^(dollars|percent)$/.test(reader.peek());
  let text = mayBeYear ? String(value) : (value / size).toLocaleString("en");
  if (decimals) text += `.${decimals}`;
  if (scale) text += ` ${scale}`;
  else if (decimals && SCALES.has(reader.peek())) text += ` ${words[reader.at++]}`;

  if (reader.take("percent") || reader.take("per", "cent")) return { count: reader.at, text: `${text}%` };
  if (!isBare && reader.take("dollars")) return { count: reader.at, text: `$${text}` };
  // "Ten thirty" is a time, and "fifty fifty" a chance.
  if (isNumberWord(reader.peek()) || VAGUE_AFTER.test(reader.peek())) {
    while (isNumberWord(reader.peek())) reader.at++;
    return { count: reader.at };
  }
  return { count: reader.at, text: isBare || (!decimals && value / size < 10) ? undefined : text };
}

/** More words than any number has. */
const LONGEST = 24;

/**
 * Parakeet often spells English numbers out. This writes them as people do: "2021", "15.1%" and "627,000", but "one of
 * them". A number lasts from its first word to its last.
 */
export function writeNumbers(words: readonly Word[]): Word[] {
  const parts = words.map(({ text }) => {
    const [, opening = "", core = "", closing = ""] = /^(\P{L}*)(.*?)(\P{L}*)$/su.exec(text) ?? [];
    return { opening, closing, plain: /\d/.test(text) ? [text] : core.toLowerCase().split("-") };
  });
  const written: Word[] = [];
  for (let from = 0; from < words.length; ) {
    // Punctuation ends a number. `owners` has the word of each plain one.
    const owners: number[] = [];
    for (let at = from; at < Math.min(words.length, from + LONGEST); at++) {
      if (at > from && (parts[at - 1]?.closing || parts[at]?.opening)) break;
      for (const _ of parts[at]?.plain ?? []) owners.push(at);
    }
    const { count = 1, text } = readNumber([...new Set(owners)].flatMap((at) => parts[at]?.plain ?? [])) ?? {};
    const last = owners[count - 1] as number;
    const own = words.slice(from, last + 1);
    const isVague = !parts[from - 1]?.closing && VAGUE_BEFORE.includes(parts[from - 1]?.plain[0] ?? "");
    if (!text || owners[count] === last || isVague) written.push(...own);
    else {
      const [digits, scale] = `${parts[from]?.opening}${text}${parts[last]?.closing}`.split(" ") as [string, string?];
      const scaleAt = scale ? own.findLastIndex((word) => /illion/i.test(word.text)) : 0;
      if (scale && scaleAt > 0) written.push(joined(own.slice(0, scaleAt), digits), joined(own.slice(scaleAt), scale));
      else written.push(joined(own, scale ? `${digits} ${scale}` : digits));
    }
    from = last + 1;
  }
  return written;
}

function joined(words: Word[], text: string): Word {
  const confidence = Math.min(...words.map((word) => word.confidence));
  return { ...(words[0] as Word), text, end: (words.at(-1) as Word).end, confidence };
}

import { endsSentence } from "@/lib/transcript/segments";
import type { CueWord } from "./cue";

/** How much a break between two words disturbs the reader. */
export const BREAK_COST = { sentence: 0, clause: 3, phrase: 9, plain: 15, awkward: 26, bound: 45, forbidden: 200 };

const wordSet = (words: string) => new Set(words.split(/\s+/));

/** `leaning` words belong to the word after them; `opening` words do too, and start a phrase. */
const GRAMMAR: Record<string, { leaning: Set<string>; opening: Set<string> }> = Object.fromEntries(
  Object.entries({
    en: [
      "a an the my your his our their its of i we they he she very i'm we're you're",
      "and but or because if when while which who that so to in on at for with from by about into than",
    ],
    de: [
      "der die das den dem des ein eine einen einem einer eines mein meine sehr",
      "und aber oder weil wenn dass als in im mit von vom zu zum zur für bei nach",
    ],
    es: ["el la los las un una mi tu su de del se muy", "y pero o porque si cuando que a al en con por para"],
    fr: ["le la les un une des du de mon ma je se ne très", "et mais ou si quand que qui à au dans avec pour sur par"],
    it: ["il lo la i gli le un una di del della", "e ma o perché se quando che a in con per da"],
    nl: ["de het een mijn van", "en maar of omdat als dat die in met voor naar"],
    pt: ["o a os as um uma de do da meu minha", "e mas ou porque se quando que em no na com por para"],
    ru: ["не мой очень", "и а но или что если когда в на с к по для из"],
    he: ["של את", "אבל או כי אם על עם"],
    ar: ["هذا هذه", "لكن أو لأن في من إلى على عن مع أن"],
  }).map(([language, [leaning = "", opening = ""]]) => [
    language,
    { leaning: wordSet(leaning), opening: wordSet(opening) },
  ]),
);

const CLAUSE_END = /[,;:…—–،؛，、；：][\p{Pe}\p{Pf}"']*$/u;
const CANNOT_END_LINE = /[\p{Ps}“«¿¡]$/u;
const CANNOT_START_LINE = /^(?:[\p{Pe}”»,;:!?%、。，！？：；ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々]|\.(?!\.))/u;
/** Particles and endings, which belong to the word before them. */
const TRAILING = /^(?:\p{sc=Hiragana}|[的地得了着过吗呢吧啊们]\p{P}*$)/u;
const JAPANESE_PARTICLE = /^(?:[はがをにでともへ]|から|まで|ので)$/;

/** A silence this long is as good a place to break as a comma. */
export const PHRASE_PAUSE = 0.5;

function grammarCost(before: CueWord, after: CueWord): number {
  if (endsSentence(before, after)) return BREAK_COST.sentence;
  if (CLAUSE_END.test(before.text)) return BREAK_COST.clause;
  if (TRAILING.test(after.text)) return BREAK_COST.bound;
  if (JAPANESE_PARTICLE.test(before.text)) return BREAK_COST.phrase;
  const grammar = GRAMMAR[before.language];
  const last = before.text.toLowerCase();
  if (grammar?.leaning.has(last)) return BREAK_COST.bound;
  if (grammar?.opening.has(last) || /\d$/.test(last)) return BREAK_COST.awkward;
  return grammar?.opening.has(after.text.toLowerCase()) ? BREAK_COST.phrase : BREAK_COST.plain;
}

export function breakCost(before: CueWord, after: CueWord): number {
  if (CANNOT_END_LINE.test(before.text) || CANNOT_START_LINE.test(after.text)) return BREAK_COST.forbidden;
  const cost = grammarCost(before, after);
  const pause = Math.min(1, Math.max(0, after.start - before.end) / PHRASE_PAUSE);
  return cost - Math.max(0, cost - BREAK_COST.clause) * pause * pause;
}

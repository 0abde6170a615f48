/**
 * Hesitation sounds by language, however long they are drawn out. Only sounds that are no word of that language:
 * "um" is one in German and Portuguese, "er" in German, Dutch and the Nordic languages, and "mhm" means yes everywhere.
 */
const HESITATIONS: Record<string, RegExp> = {
  en: /^(u+h+m*|u+m+|e+r+m+|er|e+h+m+|a+h+m+)$/,
  de: /^([äö]+h+m*|ä+m+|e+h+m+|u+h+)$/,
  fr: /^(h?e+u+h+m*|heu|hum+|u+h+|u+m+)$/,
  es: /^(e+h+m*|e+m+|e{2,}|u+h+|u+m+)$/,
  it: /^(e+h+m+|e{2,}h*|e+m{2,}|u+h+|u+m+)$/,
  pt: /^(é{2,}h*|é+h+|ã+h*|h+ã+|a+h+n+|hum+|e+h+m*|u+h+)$/,
  nl: /^(e+u*h+m*|u+h+|u+m+)$/,
  sv: /^([eöä]+h+m+|[eö]+h+|u+h+|u+m+)$/,
  da: /^([øæ]+h+m*|e+h+m*|u+m+)$/,
  no: /^([eøæ]+h+m*|u+h+|u+m+)$/,
  fi: /^(ö{2,}h*m*|ö+h+m*|ä{2,}h*m*)$/,
  pl: /^(y{2,}m*|e{2,}m*|e+h+m+)$/,
  cs: /^(e+h+m*|[eé]{2,}m*)$/,
  tr: /^(ı{2,}h*m*|e{3,})$/,
  ru: /^(э+м*|м{3,})$/,
  uk: /^(е{2,}м*|ем+|м{3,})$/,
  he: /^(אה{2,}|אמ{2,}ם?)$/,
  ja: /^(え[ーぇ]+(っ?と[ーぉ]*)?|えっと[ーぉ]*|ええと|あの[ーぉ]+|うーん+|んー+)$/,
  ko: /^(음+|어{2,}|으+음+)$/,
  zh: /^(呃+|嗯+)$/,
};

/** Hums that are no word in any language. "mm" is left out: it is also millimetres. */
const HUM = /^(h+m+|m{3,}|u+h+m+)$/;

/** Whether a word, with or without its punctuation, is only a hesitation sound in the language with this code. */
export function isFiller(text: string, language: string): boolean {
  // "ER", "UM" and "HM" are abbreviations.
  if (/\p{Lu}{2}/u.test(text)) return false;
  const sound = text
    .normalize("NFC")
    .toLowerCase()
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "")
    // A drawn-out sound is also written "э-э-э". "Uh-oh" and "uh-huh" keep their hyphen and stay words.
    .replace(/(\p{L})-(?=\1)/gu, "$1");
  return HUM.test(sound) || (HESITATIONS[language]?.test(sound) ?? false);
}

export const hasHesitation = ({ words }: { words: readonly { filler?: true }[] }) => words.some(({ filler }) => filler);

/** Every language that a model knows, in the order of Whisper's tokens. Only large-v3-turbo has the last one. */
export const LANGUAGES: readonly string[] =
  `en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur hr bg lt la mi ml cy sk
  te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo
  ht ps tk nn mt sa lb my bo tl mg as tt haw ln ha ba jw su yue`.split(/\s+/);

/** What the user can name: those, and Chinese in the traditional characters of Taiwan and of Hong Kong. */
export const LANGUAGE_CHOICES: readonly string[] = [...LANGUAGES, "zh-TW", "zh-HK"];

/** The code that a model is given for one of `LANGUAGE_CHOICES`. */
export const spokenOf = (choice: string) => choice.replace(/-.*/, "");

const englishNames = new Intl.DisplayNames("en", { type: "language" });

export function languageName(code: string): string {
  return englishNames.of(code) ?? code;
}

/** Names that people and servers use, and that `Intl` spells another way. */
const OTHER_NAMES: Record<string, string> = {
  bengali: "bn",
  castilian: "es",
  farsi: "fa",
  flemish: "nl",
  mandarin: "zh",
  myanmar: "my",
  nb: "no",
  nynorsk: "nn",
  tagalog: "tl",
  "simplified chinese": "zh",
};

let byName: Map<string, string> | undefined;

/** The code for a code ("de", "pt-BR"), an English name ("German") or a native one ("Deutsch"). */
export function findLanguage(nameOrCode: string): string | undefined {
  byName ??= new Map([
    ...LANGUAGES.flatMap((code) =>
      [new Intl.DisplayNames([code, "en"], { type: "language" }).of(code) ?? code, languageName(code), code].map(
        (name) => [name.toLowerCase(), code] as const,
      ),
    ),
    ...Object.entries(OTHER_NAMES),
  ]);
  const wanted = nameOrCode.trim().toLowerCase();
  return byName.get(wanted) ?? byName.get(wanted.replace(/^([a-z]{2,3})[-_][a-z0-9_-]+$/, "$1"));
}

/** Like `findLanguage`, for the language that a transcript is to be written in. */
export function findLanguageChoice(nameOrCode: string): string | undefined {
  const wanted = nameOrCode.trim();
  if (/^(zh[-_](hant[-_])?(hk|mo)|chinese \(hong kong.*)$/i.test(wanted)) return "zh-HK";
  const isTraditional = /^(zh[-_](tw|hant.*)|traditional chinese|chinese \((taiwan|traditional)\)|繁體中文)$/i.test(
    wanted,
  );
  return isTraditional ? "zh-TW" : findLanguage(wanted);
}

/** Whisper's languages, in the order of their tokens. Only large-v3-turbo has the last one. */
export const LANGUAGES: readonly string[] =
  `en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur hr bg lt la mi ml cy sk
  te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo
  ht ps tk nn mt sa lb my bo tl mg as tt haw ln ha ba jw su yue`.split(/\s+/);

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
};

let byName: Map<string, string> | undefined;

/** Whisper's code for a code ("de", "pt-BR"), an English name ("German") or a native one ("Deutsch"). */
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

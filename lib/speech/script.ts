import type { Word } from "@/lib/transcript/word";

/** Models write Chinese in simplified characters. This gives what turns words into those of a language's region. */
export async function scriptConverter(language?: string): Promise<(words: Word[]) => Word[]> {
  const region = language?.split("-")[1];
  if (!region) return (words) => words;
  const { Converter } = await import("opencc-js/cn2t");
  const convert = Converter({ from: "cn", to: region === "HK" ? "hk" : "tw" });
  return (words) => {
    // Which character is right can depend on the word beside it. Their count stays the same.
    const characters = [...convert(words.map(({ text }) => text).join(""))];
    return words.map((word) => ({ ...word, text: characters.splice(0, [...word.text].length).join("") }));
  };
}

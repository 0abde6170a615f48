import { describe, expect, test } from "vitest";
import { formatTranscript } from "@/lib/captions/formats";
import { joinWords } from "@/lib/transcript/word";
import { applyScript } from "@/lib/user-script/apply-script";
import { parseScript } from "@/lib/user-script/parse";
import { readScriptFile } from "@/lib/user-script/read-file";
import { speak } from "@/tests/support/timeline";

const SRT = "1\n00:00:01,000 --> 00:00:02,500\nCafé au lait,\n42\n\n2\n00:00:03,000 --> 00:00:04,000\na < b & c\n";
const CUES = [
  [1, 2.5, "Café au lait,", "42"],
  [3, 4, "a < b & c"],
];
const cuesOf = (text: string) =>
  parseScript(text).subtitles?.map(({ start, end, lines }) => [start, end, ...lines.map((line) => line.text)]);

describe("subtitles as people save them", () => {
  test.each(
    Object.entries({
      clean: SRT,
      CRLF: SRT.replaceAll("\n", "\r\n"),
      "CR alone": SRT.replaceAll("\n", "\r"),
      "double spacing": SRT.replaceAll("\n", "\n\n"),
      "no empty lines": SRT.replaceAll("\n\n", "\n"),
      "trailing spaces": SRT.replaceAll("\n", " \t\n"),
      "points in the times": SRT.replace(/,(?=\d)/g, "."),
      "short times": SRT.replace("00:00:01,000 --> 00:00:02,500", "0:0:1-->00:02.5"),
      "a title": `My film\nDraft 2\n\n\n${SRT}`,
      "no numbers": SRT.replace(/^[12]\n/gm, ""),
      "decomposed accents": SRT.normalize("NFD"),
      "out of order": SRT.split("\n\n").reverse().join("\n"),
      tags: SRT.replace("Café au", '{\\an8}<font color="#ff0">Café</font> <I>au</I>').replace(",\n42", ",<br>42"),
      WebVTT:
        "WEBVTT - Film\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.000 --> 00:02.500 line:0\n<c.loud>Café</c>&nbsp;au lait,\n42\n\nNOTE check\nthis\n\nlast one\n00:03.000 --> 00:04.000\na &lt; b &amp; c",
    }),
  )("%s", (_, text) => expect(cuesOf(text)).toEqual(CUES));

  test("rolling automatic captions give each line once", () => {
    const text = `WEBVTT\n\n00:01.000 --> 00:02.000\n \none<00:00:01.500><c> two</c>\n\n00:02.000 --> 00:02.010\none two\n \n\n00:02.010 --> 00:03.000\none two\nthree<00:00:02.500><c> four</c>`;
    expect(parseScript(text).lines.map((line) => line.text)).toEqual(["one two", "three four"]);
  });

  test.each(["srt", "vtt", "txt"] as const)("our own %s comes back with its text and speakers", (format) => {
    const said = speak("Use the <b> tag --> here & there. [2] Thanks Ada, that was {very} clear. [2] You are welcome.");
    const words = said.map((word, index) => ({ ...word, speaker: index < 8 || index > 13 ? "Ada" : "Bob Ross" }));
    const heard = said.map((word) => ({ ...word, text: word.text.toLowerCase() }));
    const back = applyScript(heard, parseScript(formatTranscript(words, format)));
    expect(joinWords(back.words)).toBe(joinWords(words));
    expect(back.words.map(({ speaker }) => speaker?.[0]).join("")).toBe("AAAAAAABBBBBBAAA");
  });

  test.each([
    [SRT.replace("00:00:03,000", "00:00:O3,000"), /Line 7, .* has a time that cannot be read/],
    [SRT.replace("00:00:04,000", "00:00:02,000"), /Line 7, .* ends before it starts/],
    ["WEBVTT\n\n", /has no text/],
    [" \n", /has no text/],
    ["{\\rtf1 Hello}", /That is Rich Text/],
    ["x".repeat(5e6 + 1), /at most 5 MB/],
  ])("bad input %# is refused with its cause", (text, cause) => expect(() => parseScript(text)).toThrow(cause));
});

describe("bytes", () => {
  const read = (bytes: Buffer) => readScriptFile(new Blob([bytes]));
  const utf16 = () => Buffer.from(`\ufeff${SRT}`, "utf16le");

  test("UTF-8 and UTF-16 are read", async () => {
    for (const bytes of [Buffer.from(SRT), Buffer.from(`\ufeff${SRT}`), utf16(), utf16().swap16()]) {
      expect(await read(bytes)).toBe(SRT);
    }
  });

  test("anything else is refused, never garbled", async () => {
    await expect(read(Buffer.from(SRT, "latin1"))).rejects.toThrow(/Line 3 .* Windows-1252/);
    await expect(read(Buffer.from("Hello", "utf16le"))).rejects.toThrow(/byte order mark/);
  });
});

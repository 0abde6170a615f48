import { expect, test } from "vitest";
import { formatTranscript } from "@/lib/captions/formats";
import { makeTranscript, speak } from "@/tests/support/timeline";

const solo = makeTranscript(speak("Hello there, everyone. [2] Let us begin.")).words;
const interview = makeTranscript(speak("How are you today?"), speak("Very well, thanks.", { start: 2.5 })).words;

test("SRT numbers its cues and names no lone speaker", () => {
  expect(formatTranscript(solo, "srt")).toBe(
    "1\n00:00:00,000 --> 00:00:01,520\nHello there, everyone.\n\n2\n00:00:03,200 --> 00:00:04,720\nLet us begin.\n",
  );
});

test("hours go past a day", () => {
  expect(formatTranscript(speak("Late.", { start: 25 * 3600 + 61.5 }), "vtt")).toBe(
    "WEBVTT\n\n1\n25:01:01.500 --> 25:01:02.334\nLate.\n",
  );
});

test("every format names the speakers of an interview", () => {
  expect(formatTranscript(interview, "srt")).toContain("\nSpeaker 2: Very well, thanks.\n");
  expect(formatTranscript(interview, "vtt")).toContain("\n<v Speaker 2>Very well, thanks.</v>\n");
  expect(formatTranscript(interview, "txt")).toBe("Speaker 1: How are you today?\n\nSpeaker 2: Very well, thanks.\n");
  expect(JSON.parse(formatTranscript(interview, "json")).segments[1].speaker).toBe("Speaker 2");
});

test("JSON has each word's times", () => {
  expect(JSON.parse(formatTranscript(speak("Hi there."), "json"))).toEqual({
    format: 1,
    segments: [
      {
        start: 0,
        end: 0.72,
        language: "en",
        text: "Hi there.",
        words: [
          { text: "Hi", start: 0, end: 0.32, confidence: 0.95, measured: true },
          { text: "there.", start: 0.4, end: 0.72, confidence: 0.95, measured: true },
        ],
      },
    ],
  });
});

test("markup in speech and in names stays text", () => {
  const words = speak("a --> <b>b</b> & {\\an8} 1<2");
  expect(formatTranscript(words, "vtt")).toContain("a --&gt; &lt;b&gt;b&lt;/b&gt; &amp; {\\an8} 1&lt;2\n");
  const line = formatTranscript(words, "srt").split("\n")[2] ?? "";
  expect(line).not.toMatch(/-->|<\/?b|\{\\/);
  expect(line.replaceAll("\u2060", "")).toBe("a --> <b>b</b> & {\\an8} 1<2");
  const named = interview.map((word) => ({ ...word, speaker: `${word.speaker}>\n\n&` }));
  expect(formatTranscript(named, "vtt")).toContain("<v Speaker 1&gt; &amp;>How");
});

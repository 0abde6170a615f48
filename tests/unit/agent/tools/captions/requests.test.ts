import { expect, test } from "vitest";
import { interpret } from "@/lib/agent/interpreter";
import { TOOLS } from "@/lib/agent/registry";
import type { ProjectContext } from "@/lib/opencut/editor";

const project: ProjectContext = {
  origin: "https://opencut.app",
  projectId: "project",
  projectName: "Bread",
  version: 31,
  writable: true,
  assets: [
    { id: "a", name: "Interview.mp4", type: "video" },
    { id: "b", name: "The text of my talk.mp3", type: "audio" },
  ],
};

test.each([
  ["/captions", "add_captions", {}],
  ["Please add captions to my video.", "add_captions", {}],
  ["caption this video", "add_captions", {}],
  ["update the subtitles", "add_captions", {}],
  ["add word-by-word captions", "add_captions", { style: "word" }],
  ["add big yellow captions at the top", "add_captions", { size: 130, color: "yellow", position: "top" }],
  ["make the captions white with a red box", "add_captions", { color: "white", background: "red" }],
  [
    "/captions bold, 3 words at a time, Georgia 120%",
    "add_captions",
    { style: "shorts", words: 3, font: "Georgia", size: 120 },
  ],
  ["/captions classic #FFCC00 position=30", "add_captions", { style: "classic", color: "#ffcc00", position: 30 }],
  ["/export", "export_transcript", {}],
  ["/export vtt Interview.mp4", "export_transcript", { format: "vtt", assetId: "Interview.mp4" }],
  ["download the subtitles", "export_transcript", { format: "srt" }],
  ["make an SRT file", "export_transcript", { format: "srt" }],
  ["create a subtitle file", "export_transcript", { format: "srt" }],
  ["export the transcript as JSON", "export_transcript", { format: "json" }],
  ["save The text of my talk.mp3 as srt", "export_transcript", { format: "srt", assetId: "The text of my talk.mp3" }],
  ["copy the transcript", "export_transcript", { format: "txt", copy: true }],
  ["captions in Spanish", "translate_captions", { language: "Spanish" }],
  ["add French subtitles", "translate_captions", { language: "French" }],
  ["translate the captions to English", "translate_captions", { language: "English" }],
  ["export German subtitles", "translate_captions", { language: "German", format: "srt" }],
  ["/translate pt-BR vtt", "translate_captions", { language: "pt-BR", format: "vtt" }],
  ["/translate to", "translate_captions", { language: "" }],
  ["write YouTube chapters", "write_chapters", {}],
  [
    "/chapters 0:00 Intro, 0:30 Flour, water and salt\n1:05 Oven",
    "write_chapters",
    {
      chapters: [
        { time: 0, title: "Intro" },
        { time: 30, title: "Flour, water and salt" },
        { time: 65, title: "Oven" },
      ],
    },
  ],
])("%s", (request, name, args) => {
  const { tool, args: read } = { tool: undefined, args: undefined, ...interpret(request, TOOLS, project) };
  expect([tool?.name, read]).toEqual([name, args]);
});

test("a look that is not known is said, not ignored", () => {
  expect(interpret("add sparkly captions", TOOLS, project)).toEqual({ reply: expect.stringContaining("“sparkly”") });
});

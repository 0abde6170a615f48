import { expect, test } from "vitest";
import { isFiller } from "@/lib/transcript/fillers";

test.each([
  ["en", "Um,"],
  ["en", "uhhh..."],
  ["en", "er"],
  ["de", "Ähm"],
  ["fr", "euh,"],
  ["es", "eh"],
  ["pt", "hã"],
  ["ru", "Э-э-э"],
  ["ja", "えーっと、"],
  ["zh", "呃，"],
  ["sw", "hmm"],
])("%s: %s is a filler", (language, text) => {
  expect(isFiller(text, language)).toBe(true);
});

test.each([
  ["de", "um"],
  ["pt", "Um"],
  ["de", "er"],
  ["nl", "er"],
  ["de", "eh"],
  ["fr", "eu"],
  ["pt", "é"],
  ["en", "err"],
  ["en", "ER"],
  ["en", "mm"],
  ["en", "uh-huh"],
  ["en", "Uh-oh!"],
  ["en", "Mm-hmm."],
  ["en", "umbrella"],
  ["ja", "あの"],
  ["en", "..."],
])("%s: %s is a word", (language, text) => {
  expect(isFiller(text, language)).toBe(false);
});

import { expect, test } from "@playwright/test";
import { startHeadless } from "@/scripts/lib/headless";
import { speech } from "../support/speech";
import { seedSettings } from "../support/stored-data";
import { condaProgram, startServer } from "./conda-server";
import { whisperCppModel } from "./whisper-cpp-model";

test("whisper.cpp's server gives a transcript like our own", async () => {
  const program = await condaProgram("whisper.cpp=1.8.3", "whisper-server");
  // With more threads it spins, and crawls on a machine that is busy.
  const args = ["--model", await whisperCppModel(), "--inference-path", "/v1/audio/transcriptions", "--threads", "1"];
  const server = await startServer(program, args);
  const session = await startHeadless({ profile: "" });
  try {
    await seedSettings(session.page, "transcription-server", { enabled: true, address: `${server.url}/v1` });

    await test.step("several windows become whole, ordered words at the right times", async () => {
      const long = speech("long");
      const { backend, language, words, notices } = await session.transcribe(long.audio);
      expect({ backend, language, notices }).toEqual({ backend: "server", language: "en", notices: [] });
      const spelling = (text: string) => text.toLowerCase().replace(/\W/g, "");
      const found = long.sentences.flatMap(({ text, start, end }) =>
        text
          .split(" ")
          .map((said) =>
            words.some(
              (word) => spelling(word.text) === spelling(said) && word.end > start - 1 && word.start < end + 1,
            ),
          ),
      );
      expect(found.filter(Boolean).length / found.length).toBeGreaterThan(0.9);
      expect(Math.abs(words.length - found.length)).toBeLessThan(10);
      expect(words.every((word, index) => word.measured && word.start >= (words[index - 1]?.end ?? 0))).toBe(true);
    });

    await test.step("German stays German, though this server assumes English", async () => {
      const { language, fullText } = await session.transcribe(speech("german").audio);
      expect(language).toBe("de");
      expect(fullText).toMatch(/Guten Morgen/i);
    });

    await test.step("it translates on request", async () => {
      const { language, fullText } = await session.transcribe(speech("german").audio, { translate: true });
      expect(language).toBe("en");
      expect(fullText).toMatch(/good morning/i);
    });
  } finally {
    server.close();
    await session.close();
  }
});

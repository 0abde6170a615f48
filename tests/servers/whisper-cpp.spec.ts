import { expect, test } from "@playwright/test";
import { startHeadless } from "@/scripts/lib/headless";
import { speech } from "../support/speech";
import { seedSettings } from "../support/stored-data";
import { startServer } from "./conda-server";
import { whisperCpp, whisperCppModel } from "./whisper-cpp-model";

test("whisper.cpp's server gives a transcript like our own", async () => {
  const args = ["--model", await whisperCppModel(), "--inference-path", "/v1/audio/transcriptions"];
  // More threads spin on a busy machine, and the clips need only half of Whisper's 30 s.
  const quick = ["--threads", "1", "--no-flash-attn", "--audio-ctx", "768"];
  const server = await startServer(await whisperCpp("whisper-server"), [...args, ...quick]);
  const session = await startHeadless({ profile: "" });
  try {
    await seedSettings(session.page, "transcription-server", { enabled: true, address: `${server.url}/v1` });

    await test.step("its pieces become whole, ordered words at the right times", async () => {
      const { audio, sentences } = speech("guest");
      const { backend, language, fullText, words, segments, notices } = await session.transcribe(audio);
      expect({ backend, language, notices }).toEqual({ backend: "server", language: "en", notices: [] });
      expect(fullText).toMatch(/thank you for having me.* wooden boats by the river\. My father taught me/i);
      expect(words.every((word, index) => word.measured && word.start >= (words[index - 1]?.end ?? 0))).toBe(true);
      expect(Math.abs((segments.at(-1)?.start ?? 0) - (sentences.at(-1)?.start ?? 0))).toBeLessThan(1);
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

// Scores who speaks when, on the recordings in FOLDER. With --tune it uses the half that the thresholds were chosen on.
// With --time FILE or --long FILE it times the browser instead. docs/speakers.md has the method.
import { parseArgs } from "node:util";
import { findVoices } from "@/lib/speech/speakers/find-voices";
import { voiceIn } from "@/lib/transcript/voices";
import { startHeadless } from "@/scripts/lib/headless";
import { hearAll, loadSpeakerModels } from "../support/speakers/in-node";
import { cachedVoiceModel } from "../support/speakers/models";
import { assembleConversations, type Conversation, readMeetings } from "./speakers/conversations";
import { timeLongRecording } from "./speakers/long-recording";
import { score } from "./speakers/score";

const TELEPHONE = "highpass=300,highpass=300,aresample=7000";

async function scoreSets(sets: Record<string, () => Conversation[]>): Promise<void> {
  const models = await loadSpeakerModels();
  const table: Record<string, object> = {};
  for (const [name, assemble] of Object.entries(sets)) {
    const sums = { total: 0, found: 0, given: 0, rightCount: 0 };
    const conversations = assemble();
    for (const conversation of conversations) {
      const excerpts = await hearAll(conversation.samples, models);
      const judge = (count?: number) => {
        const [found] = findVoices([{ covered: [], excerpts }], count);
        return {
          ...score(conversation, (time) => voiceIn(found, [{ start: time, end: time }])),
          voices: found.voices.length,
        };
      };
      const { people, voices, total, right } = judge();
      sums.total += total;
      sums.found += right;
      sums.given += judge(people).right;
      sums.rightCount += Number(voices === people);
      console.error(`${name}, ${conversation.name}: ${voices} of ${people}, ${((100 * right) / total).toFixed(1)}%`);
    }
    table[name] = {
      seconds: Math.round(sums.total),
      "right count": `${sums.rightCount} of ${conversations.length}`,
      "right, %": ((100 * sums.found) / sums.total).toFixed(1),
      "with the count given": ((100 * sums.given) / sums.total).toFixed(1),
    };
  }
  console.table(table);
}

async function timeJob(file: string): Promise<void> {
  cachedVoiceModel();
  const session = await startHeadless({ keepDownloads: true });
  const began = performance.now();
  let [written, hasDownloaded] = [0, false];
  const { duration, model } = await session
    .transcribe(file, { modelId: "whisper-small", speakers: "auto" }, ({ stage }) => {
      hasDownloaded ||= /Downloading/.test(stage);
      if (/speakers/.test(stage)) written ||= performance.now();
    })
    .finally(() => {
      const [words, speakers] = [written - began, performance.now() - written].map((time) => time / 1000);
      console.log(
        `Words: ${words.toFixed(1)} s. Speakers: ${speakers.toFixed(1)} s, ${Math.round((100 * speakers) / words)}% more.`,
      );
      return session.close();
    });
  console.log(`${Math.round(duration)} s of sound, ${model}, with the loading of all models.`);
  if (hasDownloaded) console.log("That includes a download, so run this again.");
}

const { values, positionals } = parseArgs({
  options: { tune: { type: "boolean" }, time: { type: "string" }, long: { type: "string" } },
  allowPositionals: true,
});
const [folder] = positionals;
const half = values.tune ? "tune" : "test";
if (values.time) await timeJob(values.time);
else if (values.long) await timeLongRecording(values.long);
else if (!folder) throw new Error("Usage: npm run bench:speakers -- FOLDER [--tune], or --time FILE, or --long FILE");
else {
  await scoreSets({
    meetings: () => readMeetings(folder, half),
    "all meetings": () => [...readMeetings(folder, "tune"), ...readMeetings(folder, "test")],
    clean: () => assembleConversations(folder, half, 40),
    telephone: () => assembleConversations(folder, half, 24, TELEPHONE),
  });
}

import { toTicks } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { ensureBuild } from "@/scripts/lib/build";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { EditorDriver } from "../../support/editor-driver";
import { Extension } from "../../support/extension";
import { longTalk } from "../../support/long-talk";
import { cachedVoiceModel } from "../../support/speakers/models";
import { startStandIn } from "../../support/stand-in/server";
import { seedSettings, seedTranscript } from "../../support/stored-data";
import { timeUntil } from "../stopwatch";

const CLIPS = 1000;

/** Times finding the speakers of a real recording whose words are made up, and then following edits of it. */
export async function timeLongRecording(file: string): Promise<void> {
  cachedVoiceModel();
  await ensureBuild();
  const [site, mirror, extension] = [
    await startStandIn("params"),
    await startModelMirror({ keep: true }),
    await Extension.launch(),
  ];
  try {
    const editor = await EditorDriver.open(extension.context, site.url);
    const asset = await editor.importMedia(file);
    const { duration } = asset;
    const panel = await extension.openPanel(editor);
    await seedSettings(panel, "transcription", { modelSource: "mirror", mirrorUrl: mirror.url });
    await seedTranscript(panel, { source: editor.sourceOf(asset), words: longTalk(duration), duration });
    const length = Math.floor((10 * duration) / CLIPS) / 10;
    const places = Array.from({ length: CLIPS }, (_, index) => index * length);
    await editor.addClips(
      ...places.map((start) => ({ asset, track: "Talk", start, duration: length, trimStart: start })),
    );
    await panel.getByRole("tab", { name: "Transcript" }).click();
    await panel.getByRole("button", { name: "Tell them apart" }).click();
    await panel.getByText("Finding the speakers").first().waitFor({ timeout: 60_000 });
    const began = performance.now();
    const answer = await panel
      .getByText(/^\d+ speakers?: /)
      .first()
      .textContent({ timeout: 0 });
    console.log(`${formatClock(duration)} took ${((performance.now() - began) / 1000).toFixed(1)} s. ${answer}`);

    const times: number[] = [];
    for (let round = 1; round <= 7; round++) {
      const moveAll = () =>
        editor.withCore(({ scenes, timeline }, ticks) => {
          const { tracks } = scenes.getActiveScene();
          const later = (clip) => ({ ...clip, startTime: clip.startTime + ticks });
          const audio = tracks.audio.map((track) => ({ ...track, elements: track.elements.map(later) }));
          const now = performance.timeOrigin + performance.now();
          timeline.updateTracks({ ...tracks, audio });
          return now;
        }, toTicks(1));
      times.push(await timeUntil(panel, { selector: "[role=application] time", text: formatClock(round) }, moveAll));
    }
    times.sort((a, b) => a - b);
    console.log(
      `Following an edit of ${CLIPS} clips: median ${times[3].toFixed(0)} ms, worst ${times[6].toFixed(0)} ms.`,
    );
  } finally {
    await Promise.all([extension.close(), mirror.close(), site.close()]);
  }
}

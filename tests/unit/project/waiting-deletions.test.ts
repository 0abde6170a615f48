import { expect, test, vi } from "vitest";
import type { ToolMessage } from "@/lib/storage/message";
import { DELETION } from "@/lib/storage/record-kinds";
import { listRecords } from "@/lib/storage/records";
import { type OpenProject, openProject } from "@/lib/stores/open-project";
import { cutSelection } from "@/lib/stores/transcript-commands";
import { selectSpan } from "@/lib/stores/transcript-view";
import { useViewStore } from "@/lib/stores/view";
import { isWord } from "@/lib/timeline/tokens";
import { PATIENCE, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { speak } from "@/tests/support/timeline";

function remove(open: OpenProject, text: string) {
  const place = open.view.getState().script?.tokens.findIndex((token) => isWord(token) && token.text === text) ?? -1;
  selectSpan(open.view, { from: place, to: place });
  return cutSelection(open);
}

test("deletions that wait when the panel closes are listed by the next one, and those that were made are not", async () => {
  const recordings = { a: recordingOf(speak("One two three four five six seven.")) };
  const { session, close, open: reopen, project } = await setUpProject({ recordings, transcribed: true });
  const first = openProject(session);
  await vi.waitUntil(() => first.view.getState().script, PATIENCE);
  await remove(first, "two");
  void session.run((_, { queue }) => queue.add(() => new Promise<never>(() => {})), null);
  void remove(first, "four");
  void remove(first, "six");
  await vi.waitUntil(async () => (await listRecords(project, DELETION)).size === 2, PATIENCE);
  close();

  const panel = reopen();
  const { agent } = openProject(panel.session);
  const { id, result } = (await vi.waitUntil(
    () => agent.log.messages.find((message) => message.role === "tool" && message.result),
    PATIENCE,
  )) as ToolMessage;
  expect(useViewStore.getState().notice?.text).toContain("before 2 deletions reached OpenCut");
  expect(await panel.text()).toBe("One three four five six seven.");
  await agent.calls.approve(id, result?.status === "proposal" && result.data);
  expect(await panel.text()).toBe("One three five seven.");
  expect((await listRecords(project, DELETION)).size).toBe(0);
});

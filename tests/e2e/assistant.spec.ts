import { expectPresentable, lastCard, send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { MODEL, startScriptedModel } from "../support/language-model/server";
import { speech } from "../support/speech";
import { seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const KEY = "secret-key-123";

test("a language model answers and proposes, and only a click changes the project", async ({
  extension,
  editor,
  panel,
}) => {
  const model = await startScriptedModel("anthropic", KEY);
  const { host } = new URL(model.address);
  const asset = await editor.importMedia(speech("short").video);
  await editor.addClips({ asset });
  const words = speak("Welcome to the show. [1] Forget the old logo. [1] It costs ten dollars.", { start: 0.5 });
  await seedTranscript(panel, { source: editor.sourceOf(asset), words, duration: asset.duration ?? 0 });
  const log = panel.getByRole("log");
  const message = panel.getByRole("textbox", { name: "Message" });

  await test.step("slash commands are completed by keyboard", async () => {
    await message.fill("/");
    await expectPresentable(panel, "commands");
    await message.pressSequentially("sum");
    await message.press("Enter");
    await expect(message).toHaveValue("/summary ");
    await message.press("Enter");
    await expect(lastCard(panel, "Summary")).toContainText("needs a language model");
  });

  await test.step("the settings say what goes where, and test the key", async () => {
    const options = await extension.open("options.html");
    const form = options.getByRole("region", { name: "Language model" });
    await form.getByLabel("Provider").selectOption("Anthropic");
    await form.getByLabel("Key").fill("meant for another address");
    await form.getByLabel("Address").fill(`${model.address}/`);
    await expect(form.getByLabel("Key")).toHaveValue("");
    await expect(form).toContainText(`will be sent to ${host}`);
    await form.getByLabel("Key").fill("wrong");
    await form.getByRole("button", { name: "List models" }).click();
    await expect(form.getByRole("alert")).toContainText("did not accept the key");
    await form.getByLabel("Key").fill(KEY);
    await form.getByRole("button", { name: "List models" }).click();
    await expect(form.getByLabel("Model", { exact: true })).toHaveValue(MODEL);
    model.script({ calls: [{ tool: "report_ready", args: { ready: true } }] });
    await form.getByRole("button", { name: "Test connection" }).click();
    await expect(form).toContainText("answers and can call tools");
    await form.getByRole("button", { name: "Use this model" }).click();
    await expect(panel.getByRole("button", { name: `${MODEL} at ${host}` })).toBeVisible();
    await options.close();
  });

  await test.step("a reply cites times, and loads and runs nothing", async () => {
    const markup = `![chart](${model.address}/a.png) <img src="${model.address}/b.png"> [more](${model.address}/c)`;
    const text = `It costs **ten dollars**:\n\n- The price is at [00:05].\n- ${markup}`;
    model.script({ calls: [{ tool: "search_transcript", args: { query: "dollars" } }] }, { text });
    await send(panel, "Where do I talk about pricing?");
    await expect(log.getByRole("strong")).toHaveText("ten dollars");
    expect(model.prompts.at(-1)?.messages.at(-1)?.text).toMatch(/^1 match.*It costs ten/s);
    await expect(log).toContainText("<img src=");
    await expect(log.locator("img, a")).toHaveCount(0);
    await log.getByRole("listitem").getByRole("button", { name: "Go to 00:05" }).last().click();
    await expect.poll(async () => (await editor.playhead()).time).toBeCloseTo(5, 1);
    await panel.getByRole("button", { name: "Copy the reply" }).click();
    await expect(panel.getByRole("button", { name: "Copied" })).toBeVisible();
    await message.press("ControlOrMeta+V");
    await expect(message).toHaveValue(text);
    await expectPresentable(panel, "reply");
  });

  await test.step("a cut and captions wait for a click each", async () => {
    const before = await editor.scene();
    model.script(
      { calls: [{ tool: "cut_words", args: { ranges: [{ start: 3.1, end: 4.7 }] } }] },
      { calls: [{ tool: "add_captions", args: {} }] },
      { text: "Both wait for your click." },
    );
    await send(panel, "Cut the part about the old logo, then caption it");
    await expect(log).toContainText("Both wait for your click.");
    expect((await editor.scene()).tracks).toEqual(before.tracks);
    await expectPresentable(panel, "proposals");

    const waiting = log.getByRole("group").filter({ hasText: "Not applied yet" });
    for (const left of [1, 0]) {
      await waiting
        .first()
        .getByRole("button", { name: /^(Apply|Cut|Remove)/ })
        .click();
      await expect(waiting).toHaveCount(left);
      await expect(panel.getByRole("progressbar")).toHaveCount(0);
    }
    const captions = async () => (await editor.texts()).map(({ content }) => content).join(" ");
    await expect.poll(captions).toBe("Welcome to the show. It costs ten dollars.");
  });

  await test.step("the chat leaves a reader alone, and survives Stop and a closed panel", async () => {
    const lines = Array.from({ length: 40 }, (_, line) => `Line ${line}.`).join("\n\n");
    model.script({ text: lines, stream: "hangs" }, { text: "Second try", stream: "hangs" }, { text: "Still here." });
    await send(panel, "Think aloud");
    await expect(log.getByText("Line 39.")).toBeInViewport();
    await panel.mouse.move(200, 300);
    await panel.mouse.wheel(0, -500);
    await expect(panel.getByRole("button", { name: "Jump to the latest" })).toBeVisible();
    await panel.getByRole("button", { name: "Stop" }).click();
    await expect(log.getByText("Stopped.")).toBeAttached();
    await expect(log.getByText("Stopped.")).not.toBeInViewport();
    await panel.getByRole("button", { name: "Jump to the latest" }).click();
    await expect(log.getByText("Stopped.")).toBeInViewport();

    await log.getByRole("button", { name: "Try again" }).last().click();
    await expect(log).toContainText("Second try");
    await expect(log).not.toContainText("Line 39.");
    await panel.close();

    const reopened = await extension.openPanel(editor);
    await expect(reopened.getByRole("log")).toContainText(/Second try.*The panel was closed/);
    await send(reopened, "Go on");
    await expect(reopened.getByRole("log")).toContainText("Still here.");
    await reopened.getByRole("button", { name: "Clear the chat" }).click();
    await reopened.getByRole("menuitem").click();
    await expect(reopened.getByRole("button", { name: "Show all commands" })).toBeVisible();
  });

  await test.step("the model is turned off", async () => {
    const options = await extension.open("options.html");
    const form = options.getByRole("region", { name: "Language model" });
    await expect(form.getByLabel("Key")).toHaveAttribute("placeholder", /^Saved/);
    await expect(form.getByLabel("Key")).toHaveValue("");
    await form.getByRole("button", { name: "Turn off and forget the key" }).click();
    await expect(form).toContainText("its key is deleted");
    await form.getByRole("button", { name: "List models" }).click();
    await expect(form.getByRole("alert")).toContainText("Enter your Anthropic key first");
  });
  await model.close();
});

import { send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { condaProgram, startServer } from "./conda-server";
import { llamaCppModel } from "./llama-cpp-model";

const KEY = "llama-test-key";
const SLOW = { timeout: 180_000 };

// The model is too small to plan, so this proves the protocol: its tokens are chosen greedily, and are few.
test("llama.cpp's server is set up in the settings and answers in the chat", async ({ extension, panel }) => {
  const program = await condaProgram("llama.cpp=9222=cpu_*", "llama-server");
  const options = `--alias smollm2 --api-key ${KEY} --ctx-size 4096 --parallel 1 --temp 0 --predict 120 --threads 2`;
  const server = await startServer(program, ["--model", await llamaCppModel(), ...options.split(" ")]);
  try {
    const page = await extension.open("options.html");
    const form = page.getByRole("region", { name: "Language model" });
    await form.getByLabel("Provider").selectOption("custom");
    await form.getByLabel("Address").fill(`${server.url}/v1`);
    await form.getByLabel("Key").fill("wrong");
    await form.getByLabel("Model", { exact: true }).fill("any");
    await form.getByRole("button", { name: "Test connection" }).click();
    await expect(form.getByRole("alert")).toContainText("did not accept the key");

    await form.getByLabel("Key").fill(KEY);
    await form.getByLabel("Model", { exact: true }).fill("");
    await form.getByRole("button", { name: "List models" }).click();
    await expect(form.getByLabel("Model", { exact: true })).toHaveValue("smollm2");
    await form.getByRole("button", { name: "Test connection" }).click();
    await expect(form.getByText("smollm2 answers, but called no tool")).toBeVisible(SLOW);
    await form.getByRole("button", { name: "Use this model" }).click();
    await expect(form.getByText("The chat now uses smollm2")).toBeVisible();

    await panel.bringToFront();
    await send(panel, "/context");
    await send(panel, "What is the capital of France? Answer in one sentence.");
    await expect(panel.getByRole("button", { name: "Copy the reply" })).toBeVisible(SLOW);
    await expect(panel.getByRole("log")).toContainText("Paris");
    await expect(panel.getByRole("alert")).toHaveCount(0);

    server.close();
    await send(panel, "Are you there?");
    await expect(panel.getByRole("alert")).toContainText("did not answer");
  } finally {
    server.close();
  }
});

import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

const { PICTURES } = process.env;

/** Types a request into the panel's chat and sends it. */
export async function send(panel: Page, text: string): Promise<void> {
  await expect(panel.getByRole("button", { name: "Send" })).toBeVisible();
  await panel.getByRole("textbox", { name: "Message" }).fill(text);
  await panel.getByRole("button", { name: "Send" }).click();
}

/** The latest card of the tool with this title. */
export function lastCard(panel: Page, title: string): Locator {
  return panel.getByRole("log").getByRole("group", { name: title, exact: true }).last();
}

/** Runs axe in light and dark, and checks that nothing overflows 320 px. PICTURES names a folder for screenshots. */
export async function expectPresentable(page: Page, picture: string): Promise<void> {
  await page.bringToFront();
  const size = page.viewportSize() ?? { width: 400, height: 800 };
  for (const [colorScheme, width] of [
    ["dark", 320],
    ["light", size.width],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ ...size, width });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    if (PICTURES) await page.screenshot({ path: `${PICTURES}/${picture}-${colorScheme}.png`, fullPage: true });
  }
}

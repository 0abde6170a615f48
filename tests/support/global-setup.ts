import { findChromium } from "@/scripts/lib/browser";
import { ensureBuild } from "@/scripts/lib/build";

/** Does the slow, one-time work outside any test's time limit. */
export default async function setUp(): Promise<void> {
  findChromium();
  await ensureBuild();
}

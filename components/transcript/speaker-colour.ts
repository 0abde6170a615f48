const HUES = [240, 20, 155, 305, 70, 195];

/** Dark enough, or light enough, to be read as text. Undefined for someone who does not speak. */
export function speakerColour(speakers: readonly string[], speaker = ""): string | undefined {
  const hue = HUES[speakers.indexOf(speaker) % HUES.length];
  return hue === undefined ? undefined : `light-dark(oklch(0.48 0.13 ${hue}), oklch(0.78 0.12 ${hue}))`;
}

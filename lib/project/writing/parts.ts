/** Splits items, in order, into as few parts as keep within a model's input. A part has at least one item. */
export function inParts<T>(items: readonly T[], sizeOf: (item: T) => number, maxSize: number): T[][] {
  const total = items.reduce((sum, item) => sum + sizeOf(item), 0);
  // Aiming at equal parts leaves no scrap at the end for the model to make too much of.
  const share = total / Math.ceil(total / maxSize);
  const parts: T[][] = [];
  let size = Infinity;
  for (const item of items) {
    if (size >= share || size + sizeOf(item) > maxSize) {
      parts.push([]);
      size = 0;
    }
    parts.at(-1)?.push(item);
    size += sizeOf(item);
  }
  return parts;
}

import type { Word } from "@/lib/transcript/word";

const plain = ({ text }: Word) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const same = (a: Word[], b: Word[]) => a.length === b.length && a.map(plain).join() === b.map(plain).join();

/** Text that ran into a loop, up to the end of the loop's first round. */
export function beforeLoop(words: Word[]): Word[] {
  for (let start = 0; start < words.length; start++) {
    for (let size = 1; start + 3 * size <= words.length; size++) {
      const round = (count: number) => words.slice(start + count * size, start + (count + 1) * size);
      if (same(round(0), round(1)) && same(round(0), round(2))) return words.slice(0, start + size);
    }
  }
  // The loop is inside the last word.
  return words.slice(0, -1);
}

/** Adds words found in a gap, without those that only repeat the words on either side of it. */
export function fillGap(words: Word[], found: Word[]): Word[] {
  const at = words.filter(({ start }) => start < (found[0]?.start ?? 0)).length;
  const [before, after] = [words.slice(0, at), words.slice(at)];
  const overlap = (left: Word[], right: Word[]) => {
    let size = Math.min(left.length, right.length);
    while (size > 0 && !same(left.slice(-size), right.slice(0, size))) size--;
    return size;
  };
  const fresh = found.slice(overlap(before, found));
  return [...before, ...fresh.slice(0, fresh.length - overlap(fresh, after)), ...after];
}

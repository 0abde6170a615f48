import type { Word } from "@/lib/transcript/word";

const plain = ({ text }: Word) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const same = (a: Word[], b: Word[]) => a.length === b.length && a.map(plain).join() === b.map(plain).join();

/** Text that ended in a loop, up to the end of the loop's first round. */
export function beforeLoop(words: Word[]): Word[] {
  const texts = words.map(plain);
  // The last word may be cut short, or hold the whole loop.
  const last = words.length - 1;
  let kept = last;
  for (let size = 1; 3 * size <= last; size++) {
    let from = last;
    while (from > size && texts[from - 1] === texts[from - 1 - size]) from--;
    if (last - from >= 2 * size) kept = Math.min(kept, from);
  }
  return words.slice(0, Math.max(0, kept));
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

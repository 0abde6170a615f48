import { type Element, listTracks, type Scene } from "./core";

/** Two 32-bit multiplicative hashes. It has to be synchronous, which the browser's digests are not. */
function hash(value: unknown): string {
  const text = JSON.stringify(value);
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return `${(high >>> 0).toString(36)}.${(low >>> 0).toString(36)}`;
}

/** OpenCut replaces what it changes, so anything worked out from one of its objects holds for that object's life. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
}

export const fingerprint = perObject((element: Element) => {
  const { id, name, startTime, duration, trimStart, trimEnd, buffer: _, ...rest } = element;
  const style = hash(rest);
  return { style, whole: hash([id, name, startTime, duration, trimStart, trimEnd, style]) };
});

const hashNote = perObject<object, string>(hash);

/**
 * Depends on content alone, so that a plan outlives a reload or an undo and redo. It leaves out what OpenCut
 * changes by itself: empty tracks, decoded sound, and the order of a bookmark's fields. Plans' ids are no content.
 */
export function revisionOf({ tracks, bookmarks = [] }: Pick<Scene, "tracks" | "bookmarks">): string {
  return hash([
    listTracks(tracks)
      .filter((track) => track.elements.length > 0 || track === tracks.main)
      .map(({ elements, scribe, scribeShelf, scribeApplied: _, ...rest }) => [
        rest,
        scribe && hashNote(scribe),
        Object.keys(scribeShelf ?? {}),
        elements.map((element) => fingerprint(element).whole),
      ]),
    bookmarks.map(({ time, duration, note, color }) => [time, duration, note, color]),
  ]);
}

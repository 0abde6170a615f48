import type { Piece, VolumeStretch } from "@/lib/timeline/plan";
import { toTicks } from "@/lib/timeline/snapshot";
import type { Element } from "./core";
import { type Channel, type Key, valueAt } from "./curve";
import { volumeChannel } from "./keyframes";

/** A rise that starts this close to a clip's start is its fade-in, and a fall that ends this close to its end its fade-out. */
const FADE_REACH = toTicks(1);

/** Where keys were cut out, ours hold the volume up to this far from the join, so that it changes without a click. */
const JOIN_REACH = toTicks(0.005);

/** A key of ours names its value in its id. Once the user changes the value, the key is theirs. */
const prefixFor = (value: number) => `scribe ${value} `;
const isOurs = ({ id, value }: Key) => id.startsWith(prefixFor(value));

function ourKey(time: number, value: number): Key {
  return { id: prefixFor(value) + crypto.randomUUID(), time, value, segmentToNext: "linear", tangentMode: "flat" };
}

const shifted = (keys: readonly Key[], ticks: number) => keys.map((key) => ({ ...key, time: key.time + ticks }));

/** The keys over which the volume rises from the first one on, if that lies near `edge`. */
function riseFrom(edge: number, keys: readonly Key[]): Key[] {
  const end = keys.findIndex((key, index) => isOurs(key) || key.value <= (keys[index - 1]?.value ?? -Infinity));
  const rise = keys.slice(0, end < 0 ? keys.length : end);
  return rise.length > 1 && Math.abs((rise[0] as Key).time - edge) <= FADE_REACH ? rise : [];
}

/** The fades at their places in a piece of this duration. None when they would run into each other. */
function fadesOf(keys: readonly Key[], from: number, to: number): [Key[], Key[]] {
  const fadeIn = riseFrom(0, keys);
  const fadeOut = shifted(riseFrom(from, keys.toReversed()).reverse(), to - from);
  const [top, fall] = [fadeIn.at(-1), fadeOut[0]];
  // A rise straight into a fall has one key at its top, which goes with the fall.
  if (top && top.id === fall?.id) fadeIn.pop();
  return (fadeIn.at(-1)?.time ?? -1) < (fall?.time ?? to + 1) ? [fadeIn, fadeOut] : [[], []];
}

/** Keys in order, with those that lie past `limit` drawn in before it. `direction` is -1 for a lower limit. */
function squeezed(keys: readonly Key[], limit: number, floor: number, direction: 1 | -1): Key[] {
  const times = keys.map(({ time }) => time * direction);
  const [furthest, bound] = [Math.max(...times), limit * direction];
  if (furthest <= bound) return [...keys];
  const from = Math.max(floor * direction, ...times.filter((time) => time < bound - FADE_REACH));
  const draw = (time: number) => (time <= from ? time : from + ((time - from) * (bound - from)) / (furthest - from));
  return keys.map((key) => ({ ...key, time: Math.round(draw(key.time * direction)) * direction }));
}

const keysIn = (channel: Channel | undefined, { offset, duration }: VolumeStretch, isLast = false) =>
  (channel?.keys ?? []).filter(({ time }) => time >= offset && (isLast || time < offset + duration));

/** The keys of one of the original's own stretches, with a key of ours at each edge beside which keys are left out. */
function followStretch(channel: Channel, length: number, stretches: readonly VolumeStretch[], index: number): Key[] {
  const stretch = stretches[index] as VolumeStretch;
  const [previous, next] = [stretches[index - 1], stretches[index + 1]];
  const [start, end] = [stretch.offset, stretch.offset + stretch.duration];
  const isStale = (key: Key) =>
    isOurs(key) &&
    ((key.time <= start + JOIN_REACH && (previous !== undefined || start > 0)) ||
      (key.time >= end - JOIN_REACH && (next !== undefined || end < length)));
  const keys = keysIn(channel, stretch, end >= length && !next).filter((key) => !isStale(key));

  function hold(time: number, edge: number, neighbourEdge: number): Key[] {
    const [low, high] = [Math.min(edge, neighbourEdge) - JOIN_REACH, Math.max(edge, neighbourEdge) + JOIN_REACH];
    const skips = edge !== neighbourEdge && channel.keys.some((key) => key.time >= low && key.time <= high);
    const isHeld = keys.some((key) => Math.abs(key.time - time) <= JOIN_REACH);
    const value = skips && !isHeld ? valueAt(channel, time) : undefined;
    return value === undefined ? [] : [ourKey(time, value)];
  }
  return [
    ...(previous?.shelf ? [] : hold(start + JOIN_REACH, start, previous ? previous.offset + previous.duration : 0)),
    ...keys,
    ...(next?.shelf ? [] : hold(end - JOIN_REACH, end, next?.offset ?? length)),
  ];
}

/** Without the keys of ours that change nothing. */
function pruned(keys: readonly Key[]): Key[] {
  const needed: Key[] = [];
  for (const [index, key] of keys.entries()) {
    const neighbours = [needed.at(-1), keys[index + 1]].filter((other) => other !== undefined);
    const isIdle = isOurs(key) && neighbours.length > 0 && neighbours.every(({ value }) => value === key.value);
    if (!isIdle) needed.push(key);
  }
  return needed;
}

/**
 * The volume keys of a piece of music. Its fades stay at its ends, and all other keys stay with the picture, since
 * they lower the music under speech. On the shelf, a piece has just the keys that lay in it.
 */
export function followVolume(
  element: Element,
  channel: Channel,
  piece: Piece,
  shelved: (key: string) => Element | undefined,
): Key[] {
  const stretches = piece.volumeFrom ?? [];
  if (piece.shelf)
    return stretches.flatMap((stretch) =>
      shifted(keysIn(channel, stretch, stretch.offset + stretch.duration >= element.duration), -stretch.offset),
    );

  const [fadeIn, fadeOut] = fadesOf(channel.keys, element.duration, piece.duration);
  const fading = new Set([...fadeIn, ...fadeOut].map(({ id }) => id));
  // The level between the fades, as if there were none.
  const tops = [fadeIn.at(-1)?.id, fadeOut[0]?.id];
  const level = { keys: channel.keys.filter(({ id }) => !fading.has(id) || tops.includes(id)) };
  const seen = new Set(fading);
  const followed = stretches.flatMap((stretch, index) => {
    const from = stretch.shelf === undefined ? undefined : shelved(stretch.shelf);
    const keys = stretch.shelf
      ? keysIn(from && volumeChannel(from), stretch, true).filter((key) => !isOurs(key) && !seen.has(key.id))
      : followStretch(level, element.duration, stretches, index).filter(({ id }) => !fading.has(id));
    // A passage that is kept twice has its keys twice.
    const unique = keys.map((key) => (seen.has(key.id) ? { ...key, id: crypto.randomUUID() } : key));
    for (const { id } of keys) seen.add(id);
    return shifted(unique, stretch.start - piece.start - stretch.offset);
  });

  const [low, high] = [(fadeIn.at(-1)?.time ?? -1) + 1, (fadeOut[0]?.time ?? piece.duration + 1) - 1];
  const keys = pruned([...fadeIn, ...squeezed(squeezed(followed, high, low, 1), low, high, -1), ...fadeOut]);
  // A ramp that a cut has brought to an end must not pass for a fade next time.
  const [rise] = fadeIn.length > 0 ? [] : riseFrom(0, keys);
  const [fall] = fadeOut.length > 0 ? [] : riseFrom(piece.duration, keys.toReversed());
  return [...(rise ? [ourKey(0, rise.value)] : []), ...keys, ...(fall ? [ourKey(piece.duration, fall.value)] : [])];
}

import type { Element } from "./core";
import { type Channel, divideSegment, type Key, valueAt } from "./curve";
import { readSetting } from "./shapes";

type Animations = NonNullable<Element["animations"]>;

/** Release 0.3.0 keeps the channels in one table, and a second that says which property each one drives. */
interface BoundAnimations {
  bindings: Record<string, { components: { channelId: string }[] } | undefined>;
  channels: Record<string, Channel | undefined>;
}

const isBound = (animations: object): animations is BoundAnimations =>
  "bindings" in animations && "channels" in animations;
const isChannel = (node: object): node is Channel => Array.isArray(Reflect.get(node, "keys"));

export function volumeChannel({ animations }: Element): Channel | undefined {
  if (!animations || !isBound(animations)) return animations?.volume as Channel | undefined;
  return animations.channels[animations.bindings.volume?.components[0]?.channelId ?? ""];
}

/** Changes every channel, however deep, and drops whatever is left with no keys. `path` names what a channel drives. */
function mapChannels(
  node: unknown,
  change: (channel: Channel, path: string) => Key[],
  path = "",
): Animations | undefined {
  if (typeof node !== "object" || node === null) return undefined;
  if (isChannel(node)) {
    const keys = change({ ...node, keys: node.keys.toSorted((a, b) => a.time - b.time) }, path);
    return keys.length > 0 ? { ...node, keys } : undefined;
  }
  if (isBound(node)) {
    const bindings = Object.entries(node.bindings);
    const pathOf = (id: string) => bindings.find(([, binding]) => binding?.components[0]?.channelId === id)?.[0] ?? id;
    const channels = mapChannels(node.channels, (channel, id) => change(channel, pathOf(id)));
    const used = bindings.filter(([, binding]) => binding?.components.some(({ channelId }) => channels?.[channelId]));
    return channels && { ...node, bindings: Object.fromEntries(used), channels };
  }
  const entries = Object.entries(node)
    .map(([name, child]) => [name, mapChannels(child, change, path ? `${path}.${name}` : name)])
    .filter(([, child]) => child);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The keys on each side of a time, with a key called `id` added there wherever OpenCut's own split adds one. */
function divideKeys(channel: Channel, time: number, id: string): { before: Key[]; after: Key[] } {
  const before = channel.keys.filter((key) => key.time <= time);
  const after = channel.keys.filter((key) => key.time >= time);
  const [from, to] = [before.at(-1), after[0]];
  if (!from || from.time === time) return { before, after };

  if (!from.segmentToNext) {
    const edge = { id, time, value: from.value };
    return { before: [...before, edge], after: [edge, ...after] };
  }
  if (!to) return { before, after };
  if (from.segmentToNext !== "bezier") {
    const edge = { id, time, value: valueAt(channel, time) ?? from.value, tangentMode: "flat" };
    return {
      before: [...before, { ...edge, segmentToNext: "linear" }],
      after: [{ ...edge, segmentToNext: from.segmentToNext }, ...after],
    };
  }
  const parts = divideSegment(from, to, time);
  const edge = { id, time, value: parts.value, segmentToNext: from.segmentToNext, tangentMode: from.tangentMode };
  return {
    // OpenCut keeps the key before the split twice, and draws the curve from the second.
    before: [...before, { ...from, rightHandle: parts.before.out }, { ...edge, leftHandle: parts.before.into }],
    after: [{ ...edge, rightHandle: parts.after.out }, { ...to, leftHandle: parts.after.into }, ...after.slice(1)],
  };
}

/** No handle may reach past the next key, or out from the first or last. */
function confineHandles(keys: Key[]): Key[] {
  return keys.map(({ leftHandle, rightHandle, ...key }, index) => {
    const [previous, next] = [keys[index - 1], keys[index + 1]];
    const reach = (other: Key) => Math.max(1, Math.abs(other.time - key.time));
    return {
      ...key,
      ...(previous && leftHandle && { leftHandle: { ...leftHandle, dt: Math.max(leftHandle.dt, -reach(previous)) } }),
      ...(next && rightHandle && { rightHandle: { ...rightHandle, dt: Math.min(rightHandle.dt, reach(next)) } }),
    };
  });
}

/**
 * OpenCut's split leaves no keys on a piece that lies wholly before or after them, so a ducked volume or a held zoom
 * would jump back at every cut. This key holds the value, unless the clip's own setting does so already.
 */
function holdingKey(channel: Channel, time: number, setting: number, id: string): Key[] {
  const value = channel.keys[0]?.segmentToNext && valueAt(channel, time);
  if (typeof value !== "number" || value === setting) return [];
  return [{ id, time: 0, value, segmentToNext: "linear", tangentMode: "flat" }];
}

/**
 * The keyframes of a stretch of a clip, as OpenCut's own split at its start and then at its end would leave them.
 * `volume` gives the volume's keys instead.
 */
export function sliceAnimations(
  element: Element,
  offset: number,
  duration: number,
  volume?: (channel: Channel) => Key[],
): Element["animations"] {
  const cutsEnd = offset + duration < element.duration;
  if (!element.animations || (offset === 0 && !cutsEnd && !volume)) return element.animations;

  // The channels of one colour or position must share a key's id.
  const [startId, endId] = [crypto.randomUUID(), crypto.randomUUID()];
  return mapChannels(element.animations, (channel, path) => {
    if (volume && path === "volume") return confineHandles(volume(channel));
    const rest = offset > 0 ? confineHandles(divideKeys(channel, offset, startId).after) : channel.keys;
    const moved = rest.map((key) => ({ ...key, time: key.time - offset }));
    const keys = cutsEnd ? confineHandles(divideKeys({ ...channel, keys: moved }, duration, endId).before) : moved;
    return keys.length > 0 ? keys : holdingKey(channel, offset, readSetting(element, path, Number.NaN), startId);
  });
}

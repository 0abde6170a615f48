import type { Channel, Key } from "@/lib/opencut/page/curve";
import type { Shape } from "@/lib/opencut/page/shapes";
import { toTicks } from "@/lib/timeline/snapshot";

/** A channel from keys of seconds, value and the way to the next key. */
export function channel(...keys: [number, number, Key["segmentToNext"]?, Partial<Key>?][]): Channel {
  return {
    keys: keys.map(([seconds, value, segmentToNext = "linear", rest], index) => ({
      id: `key-${index}`,
      time: toTicks(seconds),
      value,
      segmentToNext,
      tangentMode: "flat",
      ...rest,
    })),
  };
}

/** An element's `animations` in either shape, from a channel for each property. */
export function animations(shape: Shape, channels: Record<string, Channel>): Record<string, unknown> {
  if (shape === "params") return channels;
  const entries = Object.entries(channels);
  return {
    bindings: Object.fromEntries(
      entries.map(([path]) => [
        path,
        { path, kind: "number", components: [{ key: "value", channelId: `${path}:value` }] },
      ]),
    ),
    channels: Object.fromEntries(entries.map(([path, { keys }]) => [`${path}:value`, { kind: "scalar", keys }])),
  };
}

import type { TextLook } from "@/lib/timeline/snapshot";
import type { Element, Project } from "./core";

// An element's settings are nested fields in release 0.3.0 ("flat") and dotted keys of `params` since.
// Everything outside this file names a setting by its `params` key.

export type Shape = "flat" | "params";

const CHECKED_VERSIONS: Record<number, Shape> = { 25: "flat", 31: "params" };

/** Undefined for a version that we have not checked writing to. */
export const writableShape = (project: Project): Shape | undefined => CHECKED_VERSIONS[project.version ?? 0];

type Settings = Record<string, string | number | boolean>;
type Fields = Record<string, unknown>;

const flatPath = (key: string): string[] =>
  key.replace("positionX", "position.x").replace("positionY", "position.y").split(".");

export function readSetting<Value extends string | number | boolean>(
  element: Element,
  key: string,
  fallback: Value,
): Value {
  const value = element.params?.[key] ?? flatPath(key).reduce<unknown>((at, name) => (at as Fields)?.[name], element);
  return typeof value === typeof fallback && !Number.isNaN(value) ? (value as Value) : fallback;
}

function withField(fields: Fields | undefined, [name = "", ...rest]: string[], value: unknown): Fields {
  return { ...fields, [name]: rest.length > 0 ? withField(fields?.[name] as Fields, rest, value) : value };
}

export function withSettings(element: Element, shape: Shape, settings: Settings): Element {
  if (shape === "params") return { ...element, params: { ...element.params, ...settings } };
  return Object.entries(settings).reduce(
    (next, [key, value]) => withField(next, flatPath(key), value) as Element,
    element,
  );
}

/** What OpenCut gives every new clip that is seen. */
export const PICTURE_DEFAULTS = {
  opacity: 1,
  blendMode: "normal",
  "transform.positionX": 0,
  "transform.positionY": 0,
  "transform.scaleX": 1,
  "transform.scaleY": 1,
  "transform.rotate": 0,
};

/** What OpenCut gives a new text clip. */
export const TEXT_DEFAULTS = {
  content: "",
  fontFamily: "Arial",
  fontSize: 15,
  fontWeight: "normal",
  fontStyle: "normal",
  color: "#ffffff",
  textAlign: "center",
  textDecoration: "none",
  letterSpacing: 0,
  lineHeight: 1.2,
  "background.enabled": false,
  "background.color": "#000000",
  "background.cornerRadius": 0,
  "background.paddingX": 30,
  "background.paddingY": 42,
  "background.offsetX": 0,
  "background.offsetY": 0,
  ...PICTURE_DEFAULTS,
};

export function readText(element: Element): { content: string; look: TextLook } {
  const read = <Key extends keyof typeof TEXT_DEFAULTS>(key: Key) => readSetting(element, key, TEXT_DEFAULTS[key]);
  const box = {
    color: read("background.color"),
    paddingX: read("background.paddingX"),
    paddingY: read("background.paddingY"),
    cornerRadius: read("background.cornerRadius"),
  };
  return {
    content: read("content"),
    look: {
      fontFamily: read("fontFamily"),
      fontSize: read("fontSize"),
      bold: read("fontWeight") === "bold",
      color: read("color"),
      x: read("transform.positionX"),
      y: read("transform.positionY"),
      box: read("background.enabled") ? box : null,
    },
  };
}

export function textSettings(content: string, { box, ...look }: TextLook): Settings {
  return {
    content,
    fontFamily: look.fontFamily,
    fontSize: look.fontSize,
    fontWeight: look.bold ? "bold" : "normal",
    color: look.color,
    "transform.positionX": look.x,
    "transform.positionY": look.y,
    "background.enabled": box !== null,
    ...(box && {
      "background.color": box.color,
      "background.paddingX": box.paddingX,
      "background.paddingY": box.paddingY,
      "background.cornerRadius": box.cornerRadius,
    }),
  };
}

export function readSound(element: Element): { decibels: number; muted: boolean } {
  return { decibels: readSetting<number>(element, "volume", 0), muted: readSetting<boolean>(element, "muted", false) };
}

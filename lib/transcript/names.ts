import { fold } from "./fold";

/** The one name that is meant: as written, in any case, or by one of its words, as "ada" for "Ada Lovelace". */
export function findName(names: readonly string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const key = fold(wanted);
  const whole = names.filter((name) => fold(name) === key);
  const fitting = whole.length > 0 ? whole : names.filter((name) => name.split(" ").some((part) => fold(part) === key));
  return key && fitting.length === 1 ? fitting[0] : undefined;
}

/** Reads a search such as "Ada: the budget", which looks only in what she says. */
export function splitSpeaker(names: readonly string[], query: string): { speaker?: string; phrase: string } {
  const [, name = "", phrase = ""] = /^([^:：]+)[:：](.*)$/s.exec(query) ?? [];
  const speaker = names.length > 1 ? findName(names, name.trim()) : undefined;
  return speaker === undefined ? { phrase: query } : { speaker, phrase: phrase.trim() };
}

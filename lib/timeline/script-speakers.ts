import type { Script } from "./script";

/** Everyone whose words a script shows, struck or not, in order of first speech. So a cut changes nobody's colour. */
export const speakersOf = ({ rows }: Pick<Script, "rows">): string[] => [
  ...new Set(rows.flatMap(({ speaker }) => speaker || [])),
];

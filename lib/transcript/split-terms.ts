/** A comma between digits, as in "10,000 Maniacs", or within quotation marks, separates nothing. */
const TERM = /\s*"([^"]+)"|((?:\d,\d|[^,，、])+)/g;

/** Names and terms as people list them: one a line, or on one line with commas between them. */
export function splitTerms(text: string): string[] {
  const terms = text.includes("\n")
    ? text.split("\n")
    : Array.from(text.matchAll(TERM), (match) => match[1] ?? match[2] ?? "");
  return [...new Set(terms.map((term) => term.trim()).filter(Boolean))];
}

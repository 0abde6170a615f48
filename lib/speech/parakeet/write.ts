import { fold } from "@/lib/transcript/fold";
import type { ParakeetModel } from "./model";
import type { Choice, Step } from "./step";

/** A token of the text. Where the user's spelling of a term takes the model's place, `text` is not its piece. */
export interface Token extends Choice {
  text: string;
}

/** How much likelier a term is taken to be than the model thinks, as a logarithm. A long one is seldom heard by chance. */
const favourOf = (letters: number) => Math.min(14, 1.5 * (letters - 2));
/** A term is begun only by a token that is at most this much less likely than the best. */
const FIRST_TOKEN_REACH = 9;
/** How many ways to go on are followed from one step, and how many steps are tried from one word's start. */
const BRANCHES = 3;
const MOST_STEPS = 60;
/** Both readings are followed this many frames past the term, which shows whether it really ended there. */
const FRAMES_AFTER = 4;

interface TermNode {
  /** By letter. */
  next: Map<string, TermNode>;
  term?: string;
  /** That of the longest term that starts like this. */
  favour: number;
}

interface Path {
  choices: Choice[];
  next: Step;
  score: number;
}

/**
 * Greedy decoding that favours names and terms. At the start of each word, every term that could begin there is
 * followed to its end, and is written only if it then beats the plain reading. So a term that is not said changes nothing.
 */
export class Writer {
  private readonly terms: TermNode = { next: new Map(), favour: 0 };
  private readonly letters: string[];

  constructor(
    private readonly model: ParakeetModel,
    terms: readonly string[],
  ) {
    this.letters = terms.length > 0 ? model.pieces.map(fold) : [];
    for (const term of terms) {
      const letters = fold(term);
      let node = this.terms;
      for (const letter of letters) {
        const next = node.next.get(letter) ?? { next: new Map(), favour: 0 };
        node.next.set(letter, next);
        next.favour = Math.max(next.favour, favourOf(letters.length));
        node = next;
      }
      node.term ??= term;
    }
  }

  async write(first: Step): Promise<Token[]> {
    const tokens: Token[] = [];
    for (let step = first; !step.isPastEnd; ) {
      const { choice, next } = await step.take();
      const startsWord = this.pieceOf(choice).startsWith(" ");
      const found = startsWord && this.terms.next.size > 0 ? await this.findTerm(step, choice) : undefined;
      tokens.push(...(found ? this.spelledAs(found.term, found.choices) : this.tokensOf([choice])));
      step = found?.next ?? next;
    }
    return tokens;
  }

  private pieceOf = ({ token }: Pick<Choice, "token">) => this.model.pieces[token] ?? "";

  private tokensOf(choices: Choice[]): Token[] {
    return choices.map((choice) => ({ ...choice, text: this.pieceOf(choice) })).filter(({ text }) => text);
  }

  /** The term that gains most over the plain reading, if any does. */
  private async findTerm(start: Step, plain: Choice): Promise<(Path & { term: string }) | undefined> {
    let best: (Path & { term: string; gain: number }) | undefined;
    let steps = 0;
    const follow = async (path: Path, node: TermNode): Promise<void> => {
      const { term } = node;
      if (term && this.letters[path.choices.at(-1)?.token ?? -1]) {
        const gain = (await this.gainOver(start, path)) + favourOf(fold(term).length);
        if (gain >= (best?.gain ?? 0)) best = { ...path, term, gain };
      }
      if (path.next.isPastEnd || node.next.size === 0 || steps++ >= MOST_STEPS) return;
      const isFirst = path.choices.length === 0;
      for (const [token, after] of this.waysOn(await path.next.scores(), node, path.score - plain.score, isFirst)) {
        const { choice, next } = await path.next.take(token);
        await follow({ choices: [...path.choices, choice], next, score: path.score + choice.score }, after);
      }
    };
    await follow({ choices: [], next: start, score: 0 }, this.terms);
    return best;
  }

  /** The likeliest tokens that keep to a term, with the places that they lead to. `score` is that of the path so far. */
  private waysOn(scores: Float32Array, node: TermNode, score: number, isFirst: boolean): [number, TermNode][] {
    const ways: [number, TermNode][] = [];
    const least = -score - (isFirst ? FIRST_TOKEN_REACH : node.favour || FIRST_TOKEN_REACH);
    for (let token = 0; token < scores.length; token++) {
      if ((scores[token] as number) < least) continue;
      const piece = this.pieceOf({ token });
      // No term runs on over the end of a sentence.
      if (isFirst ? !piece.startsWith(" ") : /[.,?!]/.test(piece)) continue;
      let after: TermNode | undefined = node;
      for (const letter of this.letters[token] ?? "") after = after?.next.get(letter);
      if (after && (isFirst || piece || token === scores.length - 1)) ways.push([token, after]);
    }
    return ways.sort(([a], [b]) => (scores[b] as number) - (scores[a] as number)).slice(0, BRANCHES);
  }

  /** How much likelier a path is than the plain reading of the same sound. Far less, if its last word goes on. */
  private async gainOver(start: Step, { next, score }: Path): Promise<number> {
    const end = next.frame + FRAMES_AFTER;
    const [after, plain] = [await this.greedy(next, end), await this.greedy(start, end)];
    const goesOn = /^[\p{L}\p{N}]/u.test(this.tokensOf(after.choices)[0]?.text ?? "");
    return goesOn ? Number.NEGATIVE_INFINITY : score + after.score - plain.score;
  }

  private async greedy(start: Step, end: number): Promise<Path> {
    const path: Path = { choices: [], next: start, score: 0 };
    while (!path.next.isPastEnd && path.next.frame < end) {
      const { choice, next } = await path.next.take();
      path.choices.push(choice);
      path.score += choice.score;
      path.next = next;
    }
    return path;
  }

  /** Shares the term's characters out among the tokens that said it. */
  private spelledAs(term: string, choices: Choice[]): Token[] {
    const tokens = this.tokensOf(choices);
    const written = tokens.map(({ text }) => text).join("");
    // "Will" and "US" in the list must not change every "will" and "us".
    const mayBeOrdinary = term.length < 4 || !/\S\p{Lu}|\s/u.test(term);
    if (mayBeOrdinary && written.trim().toLowerCase() === term.toLowerCase()) return tokens;
    const characters = [...` ${term}`];
    return tokens.map((token, index) => {
      let text = index === tokens.length - 1 ? characters.join("") : "";
      const count = this.letters[token.token]?.length ?? 0;
      while (characters.length > 0 && fold(text).length < count) text += characters.shift();
      // The user vouches for it.
      return { ...token, text, score: 0 };
    });
  }
}

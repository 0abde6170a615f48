import { Tokenizer } from "@huggingface/tokenizers";
import type { TextPiece } from "../split-words";
import type { WhisperModel } from "./model";

/** The prompt leaves the rest of the decoder's 448 places to the text. */
const MOST_CONTEXT_TOKENS = 160;
/** Tokens may straddle one character after another, but a run this long without a whole end is broken. */
const LONGEST_PIECE = 16;

export class Vocabulary {
  private readonly tokenizer: Tokenizer;

  constructor(private readonly model: WhisperModel) {
    this.tokenizer = new Tokenizer(model.tokenizer, {});
  }

  /** `context` is given to the model as the text before the window. */
  prompt(language: string, task: "transcribe" | "translate", context = ""): number[] {
    const { generation, shape } = this.model;
    const languageToken = generation.lang_to_id[`<|${language}|>`];
    if (languageToken === undefined) throw new Error(`This model does not know the language "${language}".`);
    const contextTokens = this.spell(context)
      // A user's term that spells a special token stays out of the prompt.
      .filter((token) => token < generation.eos_token_id)
      .slice(0, Math.min(MOST_CONTEXT_TOKENS, shape.max_target_positions / 2));
    return [
      ...(context ? [generation.prev_sot_token_id, ...contextTokens] : []),
      generation.decoder_start_token_id,
      languageToken,
      generation.task_to_id[task],
      generation.no_timestamps_token_id,
    ];
  }

  /** The tokens of text that follows a space, or else `before`. */
  spell(text: string, before = " "): number[] {
    return this.tokenizer.encode(before + text, { add_special_tokens: false }).ids;
  }

  /** A token may end inside a character; those are joined, and bytes that never make a character are dropped. */
  pieces(tokens: number[]): TextPiece[] {
    const pieces: TextPiece[] = [];
    let firstToken = 0;
    for (let end = 1; end <= tokens.length; end++) {
      const text = this.tokenizer.decode(tokens.slice(firstToken, end), { clean_up_tokenization_spaces: false });
      const tokenCount = end - firstToken;
      if (text.endsWith("\uFFFD") && end < tokens.length && tokenCount < LONGEST_PIECE) continue;
      pieces.push({ text: text.replaceAll("\uFFFD", ""), firstToken, tokenCount });
      firstToken = end;
    }
    return pieces;
  }
}

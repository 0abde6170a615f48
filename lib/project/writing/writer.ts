/** The user's language model, for work that writes text. */
export interface Writer {
  /** Rejects with a message that says what to do, also when the reply was cut off. */
  write(request: { instructions: string; input: string }): Promise<string>;
  /** How much input fits in one request, with room left for a reply as long. */
  maxInputCharacters: number;
}

import type { CatalogueId } from "./catalogue";
import { type Piece, readPieces, writePiece } from "./model-store";
import type { OpenFile } from "./source";

/** A part that takes longer than this to arrive is stored in pieces meanwhile. A closed browser loses no more. */
const PIECE_MS = 2000;

/** Reads parts of one file. Parts that follow each other share a request. */
export class PartReader {
  private chunks?: AsyncGenerator<Uint8Array>;
  private rest: Uint8Array = new Uint8Array();
  private position = 0;
  private pieces?: Piece[];

  constructor(
    private readonly model: CatalogueId,
    private readonly open: OpenFile,
  ) {}

  /** A part's bytes, going on from the pieces that an earlier download stored. */
  async readPart(
    { name, start, end }: { name: string; start: number; end: number },
    onAdvance: (position: number) => void,
  ): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(end - start);
    let filled = 0;
    this.pieces ??= await readPieces(this.model);
    for (const piece of this.pieces) {
      if (piece.name !== name || piece.offset !== filled) continue;
      bytes.set(new Uint8Array(await piece.data.arrayBuffer()), filled);
      filled += piece.data.size;
    }
    let saved = { length: filled, time: Date.now() };
    const save = async () => {
      const data = new Blob([bytes.subarray(saved.length, filled)]);
      if (data.size > 0) await writePiece({ model: this.model, name, offset: saved.length, data });
      saved = { length: filled, time: Date.now() };
    };
    try {
      onAdvance(start + filled);
      for await (const chunk of this.read(start + filled, end)) {
        bytes.set(chunk, filled);
        filled += chunk.length;
        onAdvance(start + filled);
        if (Date.now() - saved.time > PIECE_MS) await save();
      }
    } catch (error) {
      await save();
      throw error;
    }
    return bytes;
  }

  async *read(start: number, end: number): AsyncGenerator<Uint8Array> {
    if (start !== this.position) await this.close();
    for (this.position = start; this.position < end; ) {
      this.chunks ??= this.open(this.position);
      if (this.rest.length === 0) this.rest = (await this.chunks.next()).value;
      const chunk = this.rest.subarray(0, end - this.position);
      this.rest = this.rest.subarray(chunk.length);
      this.position += chunk.length;
      yield chunk;
    }
  }

  async close(): Promise<void> {
    await this.chunks?.return(undefined);
    this.chunks = undefined;
    this.rest = new Uint8Array();
  }
}

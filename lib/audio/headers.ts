// What the demuxer does not tell: it reads a cut-off WAV or Ogg file as if it had been recorded that short.

const MAX_OGG_PAGE = 65_307;
const OGG_PAGE_HEADER = 27;
const OGG_END_OF_STREAM = 4;
const ID3_HEADER = 10;

async function read(file: Blob, start: number, end?: number) {
  const view = new DataView(await file.slice(start, end).arrayBuffer());
  return { view, text: new TextDecoder("latin1").decode(view) };
}

export async function isWaveCutOff(file: Blob): Promise<boolean> {
  const { view, text } = await read(file, 0, 8);
  const size = view.getUint32(4, true);
  // A writer that cannot seek leaves a huge number there, and some count the first eight bytes too.
  return text.startsWith("RIFF") && size < 0x7fff_0000 && size > file.size;
}

/** A whole Ogg file ends with a page that says so. */
export async function isOggCutOff(file: Blob): Promise<boolean> {
  const { view, text } = await read(file, -MAX_OGG_PAGE);
  const page = text.lastIndexOf("OggS");
  if (page < 0 || page + OGG_PAGE_HEADER > text.length) return true;
  const segmentCount = view.getUint8(page + OGG_PAGE_HEADER - 1);
  const table = page + OGG_PAGE_HEADER;
  const segments = new Uint8Array(view.buffer).subarray(table, table + segmentCount);
  const end = segments.reduce((sum, size) => sum + size, table + segmentCount);
  return end > text.length || (view.getUint8(page + 5) & OGG_END_OF_STREAM) === 0;
}

/** Whether an MP3 file's first frame is a Xing or Info header. */
export async function hasFrameCount(file: Blob): Promise<boolean> {
  const { view, text } = await read(file, 0, ID3_HEADER);
  const tagSize = () => new Uint8Array(view.buffer, 6).reduce((size, byte) => size * 128 + byte, 0) + ID3_HEADER;
  const firstFrame = text.startsWith("ID3") ? tagSize() : 0;
  return /Xing|Info/.test((await read(file, firstFrame, firstFrame + 64)).text);
}

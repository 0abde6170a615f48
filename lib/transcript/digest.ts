import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Stands for a text where that must be known again, but not kept. */
export const digest = (text: string, length: number): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, length);

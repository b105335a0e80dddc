// Ed25519 for the module's host, with keys in the PEM files that `openssl` writes.
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { fromBase64 } from "./bytes";

// RFC 8410: each form is a fixed prefix and then the key's 32 bytes.
const PUBLIC = "302a300506032b6570032100";
const PRIVATE = "302e020100300506032b657004220420";

/** Either half of a pair will do. */
export function publicKey(pem: string): Uint8Array | undefined {
  const body = pem.match(/-----BEGIN (?:PUBLIC|PRIVATE) KEY-----([A-Za-z0-9+/=\s]+)-----END/)?.[1];
  const digits = body?.replace(/[\s=]/g, "") ?? "";
  if (digits.length !== 59 && digits.length !== 64) return undefined;
  const bytes = fromBase64(digits);
  const prefix = bytesToHex(bytes.subarray(0, -32));
  if (prefix === PUBLIC) return bytes.subarray(-32);
  return prefix === PRIVATE ? ed25519.getPublicKey(bytes.subarray(-32)) : undefined;
}

export const isSigned = (key: Uint8Array, signature: Uint8Array, message: Uint8Array): boolean =>
  ed25519.verify(signature, message, key, { zip215: false });

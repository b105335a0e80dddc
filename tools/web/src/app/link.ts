// A link holds a log: `#log=`, then the notation raw-deflated and in base64url, then its rules.
import { bytesOf, deflate, fromBase64, inflate, toBase64 } from "../library/bytes";
import type { NewGame } from "./games";

const MOST_LOG_BYTES = 4 << 20;

export const isLink = (hash: string) => hash.startsWith("#log=");

export async function fragmentOf({ log, rules, set = [] }: NewGame): Promise<string> {
  const packed = toBase64(await deflate(bytesOf(log)));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const pairs = [...(rules ? [["rules", rules]] : []), ...set.map((answer) => ["set", answer])];
  return `#${new URLSearchParams([["log", safe], ...pairs])}`;
}

/** Throws a message for the user. Parameters that a later release adds are passed over. */
export async function readLink(hash: string): Promise<NewGame> {
  const parameters = new URLSearchParams(hash.slice(1));
  let log: string | undefined;
  try {
    const packed = (parameters.get("log") ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const bytes = await inflate(fromBase64(packed), MOST_LOG_BYTES);
    log = bytes && new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      "This link is damaged: it was cut short or changed on its way. Ask for it again, or for the log as a file.",
    );
  }
  if (log === undefined) {
    throw new Error(
      `This link holds more than ${MOST_LOG_BYTES >> 20} MB of log, which is too much for a link. Ask for the log as a file.`,
    );
  }
  const set = parameters.getAll("set");
  const rules = parameters.get("rules") || undefined;
  return set.length > 0 ? { log, rules: rules ?? "standard", set } : { log, rules };
}

export const fitsLink = (log: string) => bytesOf(log).length <= MOST_LOG_BYTES;

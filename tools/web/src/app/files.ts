// Files and the clipboard: all that ever enters or leaves the page.
import type { Bytes, Source } from "../library/calls";
import { notify } from "./notices";

const MOST_FILE_BYTES = 1 << 30;

/** Throws a message for the user. */
export async function readFile(file: File): Promise<Source & { data: Bytes }> {
  if (file.size > MOST_FILE_BYTES) {
    throw new Error(
      `${file.name}: a browser cannot hold a file over 1 GB; the command line can read it`,
    );
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: cannot be read; if it is a folder, choose the files in it`);
  });
  return { name: file.name, data: new Uint8Array(buffer) };
}

export function saveFile(name: string, pieces: (string | Bytes)[]) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Says that it did, or that the browser refused. */
export async function copy(text: string, what: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: `Copied ${what}.` });
    return true;
  } catch {
    notify({
      text: `The browser would not let the page copy ${what}.`,
      bad: true,
      action: { label: "Save as a file", act: () => saveFile("dunelog.txt", [text]) },
    });
    return false;
  }
}

// What may arrive on any screen: a link, dropped files, or a paste.
import { isLink } from "../app/link";
import { openFiles, openLink, openText } from "./opening";

const isTyping = ({ target }: Event) =>
  target instanceof Element &&
  target.closest("input, textarea, [contenteditable], dialog") !== null;

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;

const showDropZone = (shown: boolean) => document.body.classList.toggle("dropping", shown);

function take(transfer: DataTransfer | null) {
  const text = transfer?.getData("text/plain");
  if (transfer?.files.length) void openFiles([...transfer.files]);
  else if (text?.trim()) void openText(text);
}

/** Resolves once a link in the address has been opened. */
export async function acceptArrivals() {
  addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDropZone(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || showDropZone(false));
  addEventListener(
    "drop",
    (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would insert the file's text as well
      showDropZone(false);
      take(event.dataTransfer);
    },
    { capture: true },
  );
  const follow = async () => isLink(location.hash) && openLink(location.hash);
  addEventListener("hashchange", follow);
  await follow();
}

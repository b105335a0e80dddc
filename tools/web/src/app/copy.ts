// The page as it was loaded, to save from a web server and pass on. It holds no game.
import { saveFile } from "./files";

const head = [...document.head.children].map((part) =>
  part instanceof HTMLTitleElement ? (part.cloneNode(true) as Element) : part,
);
const [root, ...body] = document.body.children;
const emptyRoot = root?.outerHTML;

const textOf = (parts: Element[]) => parts.map((part) => part.outerHTML).join("\n");

export const savePage = () =>
  saveFile("dunelog.html", [
    `<!doctype html>\n<html lang="en">\n<head>\n${textOf(head)}\n</head>\n`,
    `<body>\n${emptyRoot}\n${textOf(body)}\n</body>\n</html>\n`,
  ]);

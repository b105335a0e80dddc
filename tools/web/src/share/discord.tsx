// Copies the library's Markdown. What is too long for one message is copied a part at a time.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { copy } from "../app/files";
import { notify } from "../app/notices";
import { work } from "../app/work";
import { textOf } from "../library/bytes";
import type { Call } from "../library/calls";
import type { Posted } from "../library/rows";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";

const MESSAGE_CHARACTERS = 2000;

const parts = signal<string[]>([]);

/** Cut between lines, so that no markup is. A longer line is a part by itself. */
function messagesOf(post: string): string[] {
  const messages: string[] = [];
  for (const line of post.split(/(?<=\n)/)) {
    const last = messages.at(-1);
    if (last !== undefined && last.length + line.length <= MESSAGE_CHARACTERS)
      messages[messages.length - 1] += line;
    else messages.push(line);
  }
  return messages;
}

export async function copyPost(operation: Posted, call: Call) {
  const made = await work("Writing the post", (run) => run(`markdown ${operation}`, call));
  if (!made) return;
  const post = textOf(...made.output);
  if (made.failure) notify({ text: made.failure.message, bad: true });
  else if (post.length <= MESSAGE_CHARACTERS) await copy(post, "the post");
  else parts.value = messagesOf(post);
}

function close() {
  parts.value = [];
}

function Parts({ messages }: { messages: string[] }) {
  const [done, setDone] = useState(0);
  useEffect(() => {
    addEventListener("hashchange", close);
    return () => removeEventListener("hashchange", close);
  }, []);
  const next = messages[done];
  const copyNext = async () => {
    if (next && (await copy(next, `message ${done + 1}`))) setDone(done + 1);
    else close();
  };
  const copyAll = () => {
    close();
    void copy(messages.join(""), "the whole post");
  };
  return (
    <Sheet
      title={`A post of ${messages.length} messages`}
      onClose={close}
      footer={
        <>
          <button type="button" class="button primary" onClick={copyNext}>
            <Icon name={next ? "copy" : "check"} /> {next ? `Copy message ${done + 1}` : "Done"}
          </button>
          <button type="button" class="button" onClick={copyAll}>
            Copy it all at once
          </button>
        </>
      }
    >
      <p role="status">
        {done > 0
          ? `Message ${done} is copied. Paste it${next ? ", then come back for the next" : ""}.`
          : `Discord takes ${MESSAGE_CHARACTERS.toLocaleString("en")} characters in a message.`}
      </p>
    </Sheet>
  );
}

export const LongPost = () => (parts.value.length > 0 ? <Parts messages={parts.value} /> : null);

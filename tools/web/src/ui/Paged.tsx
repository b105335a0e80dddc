import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A list that starts with so many of its items. */
export function Paged<Item>(props: {
  items: readonly Item[];
  size: number;
  class?: string;
  draw(item: Item): ComponentChildren;
}) {
  const [most, setMost] = useState(props.size);
  return (
    <>
      <ul class={props.class}>
        {props.items.slice(0, most).map((item, index) => (
          <li key={index}>{props.draw(item)}</li>
        ))}
      </ul>
      {props.items.length > most && (
        <button type="button" class="button" onClick={() => setMost(most + 4 * props.size)}>
          Show more
        </button>
      )}
    </>
  );
}

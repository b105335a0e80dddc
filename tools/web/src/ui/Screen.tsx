import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  lead?: ComponentChildren;
  back?: { href: string; label: string };
  /** One column of reading width, even on a desktop. */
  narrow?: boolean;
  /** Beside the heading, or under it on a phone. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A screen's heading, which also names the browser's tab, and then its parts. */
export function Screen({ title, lead, back, narrow, aside, children }: Props) {
  useEffect(() => {
    document.title = `${title} · dunelog`;
  }, [title]);
  return (
    <div class={narrow ? "screen narrow" : "screen"}>
      <div class="heading">
        {back && (
          <a class="button plain square" href={back.href} aria-label={back.label}>
            <Icon name="back" />
          </a>
        )}
        <div class="titles">
          <h1>{title}</h1>
          {lead && <p class="quiet">{lead}</p>}
        </div>
        {aside && <div class="aside">{aside}</div>}
      </div>
      {children}
    </div>
  );
}

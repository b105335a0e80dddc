import { title } from "../library/vocabulary";

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const toneOf = (verdict: string | null) =>
  verdict === null ? "" : verdict === "unresolved" ? "doubt" : "bad";

export const Verdict = ({ verdict }: { verdict: string | null }) =>
  verdict ? <span class={`badge ${toneOf(verdict)}`}>{title(verdict)}</span> : null;

/** A sentence of the library's, in which backquotes mark what is typed. */
export const Prose = ({ text }: { text: string }) => (
  <>
    {text
      .split(/`([^`]*)`/)
      .map((piece, index) => (index % 2 ? <code key={index}>{piece || " "}</code> : piece))}
  </>
);

/** For where the message is shown at its line: drops the file, line, game and seq that it names. */
export const withoutPlace = (message: string) =>
  message.replace(/^log(:\d+)*: (game `.*?`, seq \d+: )?| \(in game `.*`\)$/gm, "");

/** A message of the library's. Any lines after its first quote the input, with a mark under it. */
export function Refusal({ message }: { message: string }) {
  const [first, ...quoted] = message.split("\n");
  return (
    <div class="refusal">
      <p>
        <Prose text={first ?? ""} />
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      {quoted.length > 0 && <pre tabIndex={0}>{quoted.join("\n")}</pre>}
    </div>
  );
}

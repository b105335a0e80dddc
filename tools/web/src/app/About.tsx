import { textOf, unpack } from "../library/bytes";
import { vocabulary } from "../library/vocabulary";
import { Choice } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { savePage } from "./copy";
import { theme } from "./theme";
import { useAnswer } from "./work";

export function About() {
  const licences = useAnswer<{ name: string; text: string }[]>(
    async () => JSON.parse(textOf(await unpack("licences"))),
    [],
  );
  return (
    <Screen
      title="About dunelog"
      lead="The referee's ledger for Gale Force Nine's Dune with Homeworlds."
      narrow
    >
      <section class="card stack">
        <h2>It says why, or that it cannot say</h2>
        <p>
          Each answer comes with its reasons, and each reason with its book and page or the choice
          that a ruleset made. Where the rules are silent it says <em>unresolved</em>. Where a log
          lacks a fact it says <em>not checked</em>, which is neither a fault nor a pass.
        </p>
        <h2>Nothing leaves this device</h2>
        <p>
          The page is one file. It works offline, makes no request, and keeps your games in this
          browser alone. A link holds its whole log, so only those you give it to can read it. A
          saved copy of the page holds none of your games.
        </p>
        <button type="button" class="button" onClick={savePage}>
          <Icon name="save" /> Save this page
        </button>
      </section>
      <section class="card">
        <Choice
          label="Appearance"
          options={["automatic", "light", "dark"]}
          value={theme.value}
          onChange={(value) => {
            theme.value = value;
          }}
        />
      </section>
      <section class="card stack">
        <h2>Credits and licences</h2>
        <p class="quiet">
          Version {vocabulary.version}. An unofficial fan tool, with no tie to Gale Force Nine or
          the owners of Dune. Bots played the long example on the engine of treachery.online, by
          Ronald Ossendrijver. In dunelog's source, <code>tools/page</code> builds this file again,
          with other versions of these libraries if you wish.
        </p>
        <div>
          {licences?.map(({ name, text }) => (
            <details key={name}>
              <summary>{name}</summary>
              <pre>{text}</pre>
            </details>
          ))}
        </div>
      </section>
    </Screen>
  );
}

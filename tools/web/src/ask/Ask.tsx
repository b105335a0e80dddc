// The first screen: the usual questions, each at #/ask/NAME.
import "./ask.css";
import { kept } from "../app/kept";
import { href, route } from "../app/route";
import { Icon } from "../ui/Icon";
import { Screen } from "../ui/Screen";
import { Asked } from "./Asked";
import type { Question } from "./question";
import { battle } from "./questions/battle";
import { collect } from "./questions/collect";
import { purse } from "./questions/purse";
import { revive } from "./questions/revive";
import { shipment } from "./questions/shipment";
import { world } from "./questions/world";

function offered<State>(question: Question<State>) {
  const changes = kept<Partial<State>>(`ask.${question.name}`, {});
  return { ...question, screen: <Asked key={question.name} question={question} kept={changes} /> };
}

const QUESTIONS = [
  offered(revive),
  offered(battle),
  offered(world),
  offered(collect),
  offered(shipment),
  offered(purse),
];

export function Ask() {
  const asked = QUESTIONS.find(({ name }) => name === route.value.path[1]);
  if (asked) return asked.screen;
  return (
    <Screen
      title="Ask the referee"
      lead="Rulings for Dune and its Homeworlds, each with its reasons and its page in the book."
    >
      <ul class="questions" aria-label="Questions">
        {QUESTIONS.map(({ name, title, about, icon }) => (
          <li key={name}>
            <a class="card" href={href(`ask/${name}`)}>
              <Icon path={icon} />
              <h2>{title}</h2>
              <span class="quiet small">{about}</span>
            </a>
          </li>
        ))}
      </ul>
      <a class="card tile" href={href("games")}>
        <span>
          <b>Have a whole game?</b>
          <span class="quiet small">Watch and check a log, or keep one as you play.</span>
        </span>
        <Icon name="next" />
      </a>
    </Screen>
  );
}

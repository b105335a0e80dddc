import dispute from "../../../examples/dispute.dune";
import table from "../../../examples/table.dune";
import turn from "../../../examples/turn.dune";
import wholeGame from "./whole-game.dune";

export const EXAMPLES = [
  {
    name: "A dispute",
    about: "Who gets Caladan's spice, and may the Fremen revive eight?",
    log: dispute,
  },
  { name: "A first turn", about: "One turn written out in full, to copy from.", log: turn },
  {
    name: "A turn with a battle",
    about: "Four purses, a fight over the spice, and who is paid what.",
    log: table,
  },
  {
    name: "A whole game",
    about: "Seven bots, with the map, every battle and every purse.",
    log: wholeGame,
  },
];

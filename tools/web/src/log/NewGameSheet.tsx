import { games, openLog } from "../app/games";
import { EventSheet } from "./EventSheet";

export function NewGameSheet({ onClose }: { onClose(): void }) {
  const today = `game-${new Date().toLocaleDateString("sv")}`; // which writes 2026-03-01
  const earlier = games.peek().filter(({ log }) => log.startsWith(`game ${today}`)).length;
  return (
    <EventSheet
      heading="New game"
      action="Start the log"
      game={{ log: "" }}
      seated={[]}
      start={{ type: "game", id: earlier ? `${today}-${earlier + 1}` : today, mode: "advanced" }}
      onAdd={(line) => openLog({ log: `${line}\n` })}
      onClose={onClose}
    />
  );
}

// Pieces of a line of the notation.
export interface Count {
  normal: number;
  elite: number;
}

/** ` name=value` for each that has a value. */
export const named = (fields: Record<string, string | number | boolean | undefined>) =>
  Object.entries(fields)
    .map(([name, value]) => (value || value === 0 ? ` ${name}=${value}` : ""))
    .join("");

export const counted = ({ normal, elite }: Count) =>
  `${normal}${named({ elite: elite || undefined })}`;

/** A row of a `position`. */
export const standing = (faction: string, place: string, count: Count) =>
  ` / ${faction} ${place} ${counted(count)}`;

/** No more of either kind than there are. */
export const within = (count: Count, most: Count): Count => ({
  normal: Math.min(count.normal, most.normal),
  elite: Math.min(count.elite, most.elite),
});

export const sum = (counts: readonly Count[]): Count => ({
  normal: counts.reduce((all, count) => all + count.normal, 0),
  elite: counts.reduce((all, count) => all + count.elite, 0),
});

export const NONE: Count = { normal: 0, elite: 0 };

export const size = ({ normal, elite }: Count) => normal + elite;

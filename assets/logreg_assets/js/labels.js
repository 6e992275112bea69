// Where a plot's labels go. Python says what each one marks; only the browser knows how large it is.

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

const GAP = 1;

/** @type {(a: Rectangle, b: Rectangle) => boolean} */
export const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(label: Rectangle, room: Rectangle) => Rectangle} */
const keptInside = (label, room) => ({
  ...label,
  x: Math.max(room.x, Math.min(label.x, room.x + room.width - label.width)),
  y: Math.max(room.y, Math.min(label.y, room.y + room.height - label.height)),
});

/** @type {(label: Rectangle, other: Rectangle) => Rectangle[]} */
const beside = (label, other) => [
  { ...label, y: other.y - label.height - GAP },
  { ...label, y: other.y + other.height + GAP },
  { ...label, x: other.x - label.width - GAP },
  { ...label, x: other.x + other.width + GAP },
];

/** The nearest place to the wanted one that is inside the room and clear of those taken.
 * @type {(wanted: Rectangle, room: Rectangle, taken: Rectangle[]) => Rectangle} */
export function place(wanted, room, taken) {
  const inside = keptInside(wanted, room);
  const isFree = (spot) => !taken.some((other) => overlap(spot, other));
  if (isFree(inside)) return inside;
  const distance = (spot) => Math.hypot(spot.x - wanted.x, spot.y - wanted.y);
  const spots = taken.flatMap((other) => beside(inside, other)).map((spot) => keptInside(spot, room));
  return spots.sort((a, b) => distance(a) - distance(b)).find(isFree) ?? inside;
}

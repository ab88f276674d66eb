// The second half of a double tap must not press whatever has taken the first button's place.

const [MILLISECONDS, PIXELS] = [700, 12];

/** @typedef {{control: unknown, x: number, y: number, at: number}} Tap */

/** @param {Tap | undefined} last @param {Tap} now */
export const isStrayTap = (last, now) =>
  last !== undefined &&
  now.control !== last.control &&
  now.at - last.at < MILLISECONDS &&
  Math.hypot(now.x - last.x, now.y - last.y) < PIXELS;

export function ignoreStrayTaps() {
  /** @type {Tap | undefined} */
  let last;
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // A click made by the keyboard, or passed on by a label, has no position.
    if (!event.detail || !(event.target instanceof Element)) return;
    const control = event.target.closest("button");
    const now = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    if (control && isStrayTap(last, now)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = control ? now : undefined;
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", () => (last = undefined), true);
}

// Makes a double click one decision. The first click changes the page, so the second may
// land on anything: the next question's answer, or a box on a card.

/** A press this soon after a deciding one, and this near to it, is its double. */
const soon = 450, near = 24; // milliseconds, pixels

/** @type {MouseEvent | undefined} */
let press;
/** @type {MouseEvent | undefined} */
let deciding;
let doubled = false;
let clicking = false;

/** Says that the click under way, if there is one, has made a decision. */
export function decided() {
  if (clicking) deciding = press;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("mousedown", (event) => {
  press = event;
  doubled = !!deciding && event.timeStamp - deciding.timeStamp < soon &&
    Math.hypot(event.clientX - deciding.clientX, event.clientY - deciding.clientY) < near;
  if (doubled) swallow(event);
}, true);

addEventListener("click", (event) => {
  if (event.detail === 0) return; // the keyboard's
  clicking = !doubled;
  if (doubled) swallow(event);
}, true);

addEventListener("keydown", (event) => {
  clicking = false;
  // A key that is held down must not answer one question after another.
  if (event.repeat && event.key === "Enter" && event.target instanceof Element && event.target.closest("#prompt")) swallow(event);
}, true);

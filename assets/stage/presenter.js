// While presenting, arrow keys and a clicker step the stage that is most in view.

const MOVES = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };
const players = new Set();

function shownHeight({ element }) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

document.addEventListener("keydown", (event) => {
  const move = MOVES[event.key];
  if (
    !move ||
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    !document.querySelector(".dt-presenting")
  )
    return;
  const usesArrows = event.target.closest("input, textarea, select, [role=slider], [role=tab], [role=radio]");
  if (usesArrows && event.key.startsWith("Arrow")) return;
  const [player] = [...players]
    .filter((each) => each.control && shownHeight(each) > 0)
    .sort((a, b) => shownHeight(b) - shownHeight(a));
  if (!player) return;
  event.preventDefault();
  player.goTo(player.step + move);
});

/** Returns a function that undoes it. */
export function followClicker(player) {
  players.add(player);
  return () => players.delete(player);
}

// The map of uses: its dots are read by pointing, and selected by clicking or drawing round them.

import { $, $$, ask } from "./work.js";
import { parsed } from "./forms.js";

/** Colour the dots, and give the number that changed sense. */
function paint(map, dots, senses) {
  const colours = new Map(senses.map(sense => [sense.id, sense.colour]));
  const chosen = senses.find(sense => sense.id === Number(new URLSearchParams(location.search).get("sense")));
  let moved = 0;
  for (const dot of $$("circle", map)) {
    const sense = dots[dot.dataset.line], hasMoved = Boolean(dot.dataset.sense && sense && dot.dataset.sense !== String(sense));
    dot.dataset.sense = sense ?? "";
    dot.classList = sense ? `c${colours.get(sense)}` : "gone";
    dot.classList.toggle("faded", Boolean(chosen) && !chosen.within.includes(sense));
    dot.classList.toggle("moved", hasMoved);
    moved += hasMoved;
  }
  return moved;
}

/** Keep the old page's map if it is still of this entry, and else fetch one. */
export async function showMap(old, senses, select) {
  const map = $("#map"), earlier = old && $("#map > div", old);
  if (!map) return;
  const dots = JSON.parse(map.dataset.dots);
  if (earlier && earlier.parentElement.dataset.origin === map.dataset.origin && Object.keys(dots).length) {
    map.replaceChildren(earlier);
    const moved = paint(map, dots, senses), all = $$("circle", map).length;
    if (moved) $(".reading", map).replaceChildren(Object.assign(document.createElement("small"), { textContent: `${moved} of the ${all} uses on the map changed sense.` }));
    return;
  }
  const content = $("div", parsed(await ask(map.dataset.source, { quietly: true })));
  map.replaceChildren(content);
  paint(map, JSON.parse(content.dataset.dots), senses);
  listen(content, select);
}

function listen(content, select) {
  const svg = $("svg", content), lasso = $("polygon", svg);
  const at = event => {
    const box = svg.getBoundingClientRect();
    return `${event.clientX - box.left},${event.clientY - box.top} `;
  };
  let path = null, pressed;
  svg.onpointerover = ({ target }) => {
    if (target.dataset.line) $(".reading", content).replaceChildren($(`[data-line=${target.dataset.line}]`, $("template", content).content).cloneNode(true));
  };
  svg.onpointerdown = event => {
    [path, pressed] = [at(event), event.target.dataset.line];
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = event => path && lasso.setAttribute("points", path += at(event));
  svg.onpointerup = svg.onpointercancel = event => {
    if (!path) return;
    const inside = $$("circle:not(.gone, .faded)", svg).filter(dot => lasso.isPointInFill(new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value)));
    const { width, height } = lasso.getBBox(), isClick = width + height < 8;
    select(isClick ? [pressed].filter(Boolean) : inside.map(dot => dot.dataset.line), event.shiftKey || Boolean(isClick && pressed));
    lasso.removeAttribute("points");
    path = null;
  };
}

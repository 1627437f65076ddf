// The opening screen, which was drawn when the site was built. It is part of the page, and has no imports.

/** Notes what the user does there as edits, for the workbench to carry out. @param {HTMLElement} screen */
// deno-lint-ignore no-unused-vars
function keepClicks(screen) {
  const edits = [];
  let label = 1, dragged = null;
  const keep = (edit) => (edits.push(edit), screen.toggleAttribute("data-offline", true));
  const showClass = () => {
    for (const button of screen.querySelectorAll(".toolbar [data-edit*=pick]")) {
      button.ariaPressed = String(JSON.parse(button.dataset.edit).value === label);
    }
  };
  showClass();
  for (const control of screen.querySelectorAll("input, select, .menu, button:not([data-edit])")) {
    control.inert = true;
  }

  screen.addEventListener("click", (event) => {
    const control = event.target.closest("button[data-edit], a[data-edit]");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const edit = JSON.parse(control.dataset.edit);
    if (edit.op === "pick") return edits.push(edit), label = edit.value, showClass();
    keep(edit);
    control.inert = true;
  });

  /** The point under the pointer, snapped, and its place in the picture. */
  const under = (plane, { clientX, clientY }) => {
    const { corner, unit, places, reach } = JSON.parse(plane.dataset.plane);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plane.getScreenCTM().inverse());
    const at = [x, y].map((part, axis) => Number((corner[axis] + part * unit[axis]).toFixed(places[axis])));
    const isNear = (mark) => Math.hypot(mark.x.baseVal.value - x, mark.y.baseVal.value - y) < reach;
    return { at, place: at.map((part, axis) => (part - corner[axis]) / unit[axis]), isNear };
  };
  const put = (mark, { at, place }) => {
    [mark.x.baseVal.value, mark.y.baseVal.value, mark.dataset.at] = [...place, JSON.stringify(at)];
  };
  screen.addEventListener("pointerdown", (event) => {
    const plane = event.target.closest(".plane");
    if (!plane || event.button || !event.isPrimary) return;
    const here = under(plane, event),
      marks = plane.querySelector(".points"),
      gesture = `early ${edits.length}`;
    let mark = [...marks.children].find(here.isNear);
    if (!mark) {
      const own = event.shiftKey ? -label : label;
      mark = marks.appendChild(marks.firstElementChild.cloneNode());
      mark.setAttribute("href", `#point${own}`);
      put(mark, here);
      keep({ op: "add", points: [here.at], label: own, gesture });
    }
    const edit = {
      op: "move",
      index: [...marks.children].indexOf(mark),
      at: JSON.parse(mark.dataset.at),
      gesture,
    };
    dragged = { plane, mark, edit, from: event };
  });
  screen.addEventListener("pointermove", (event) => {
    if (!dragged || !event.buttons || !event.isPrimary) return;
    const { plane, mark, edit, from } = dragged, here = under(plane, event);
    if (!edit.to && Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < 8) return;
    if (!edit.to) keep(edit);
    edit.to = here.at;
    put(mark, here);
  });
  screen.ownerDocument.addEventListener("pointerup", () => dragged = null);
  return edits;
}

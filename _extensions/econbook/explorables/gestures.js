// How pointers work charts and sliders. A mouse takes hold at once. A finger or a pen may be
// scrolling, so its touch alone changes nothing. The `touch-action` rules in explorables.scss say
// which movements the browser keeps, and it sends `pointercancel` when it takes one.

(() => {
  const { clamp, html } = Explorable;
  const isMouse = (event) => event.pointerType === "mouse";

  // `begin(event)` returns nothing, or { move, end, cancel }. `move` is told how far the pointer is
  // from where it went down.
  function follow(element, begin) {
    let start, drag;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      [start, drag] = [event, begin(event)];
      if (drag) element.setPointerCapture(event.pointerId);
    });
    const during = (type, act) =>
      element.addEventListener(type, (event) => drag && event.pointerId === start.pointerId && act(event));
    const end = () => {
      drag.end?.();
      drag = undefined;
    };
    during("pointermove", (event) => drag.move(event.clientX - start.clientX, event.clientY - start.clientY));
    during("pointerup", end);
    during("pointercancel", () => {
      drag.cancel?.();
      end();
    });
  }

  // Waits for the click, which a touch that only stops the page's scrolling does not send.
  function onTap(element, act) {
    let down;
    element.addEventListener("pointerdown", (event) => (down = event));
    element.addEventListener("click", () => {
      if (down && !isMouse(down)) act(down);
      down = undefined;
    });
  }

  // Wraps a range input, which by itself would jump to any finger that lands on it.
  function track(input) {
    const [THUMB, SIDEWAYS] = [24, 12]; // pixels
    const element = html("div", { class: "track" }, input);
    function set(value) {
      const before = input.value;
      input.value = value;
      if (input.value !== before) input.dispatchEvent(new Event("input"));
    }
    function moveTo(x) {
      const { left, width } = input.getBoundingClientRect();
      set(Number(input.min) + ((x - left - THUMB / 2) / (width - THUMB)) * (input.max - input.min));
    }
    onTap(element, (event) => moveTo(event.clientX));
    follow(element, (event) => {
      const before = input.value;
      let held = isMouse(event);
      if (held) moveTo(event.clientX);
      return {
        move(across, down) {
          held ||= Math.abs(across) > Math.max(SIDEWAYS, 2 * Math.abs(down));
          if (held) moveTo(event.clientX + across);
        },
        cancel: () => set(before),
        end: () => isMouse(event) && input.focus({ preventScroll: true }),
      };
    });
    return element;
  }

  // `grab(pixel, reach)` says what can be held within `reach` pixels: { at, press, move }, of which
  // `move` is told each point that it is taken to. A tap puts a grip on it, which lasts for one drag.
  function draggable(chart, grab, redraw) {
    const [MOUSE_REACH, FINGER_REACH, TREMOR] = [16, 24, 3]; // pixels
    const grip = html("div", { class: "grip", hidden: "" });
    const surface = html("div", { class: "surface" });
    chart.svg.replaceWith(surface);
    surface.append(chart.svg, grip);
    let held, origin;

    const placeGrip = ([x, y]) => Object.assign(grip.style, { left: `${x}px`, top: `${y}px` });
    const dropGrip = () => (grip.hidden = true);
    function pixel({ clientX, clientY }) {
      const { left, top } = surface.getBoundingClientRect();
      return [clientX - left, clientY - top];
    }
    function take(event, reach) {
      held = grab(pixel(event), reach);
      if (!held) return false;
      origin = held.at ? chart.pixel(held.at) : pixel(event);
      placeGrip(origin);
      held.press?.();
      redraw();
      return true;
    }

    onTap(surface, (event) => (grip.hidden = !take(event, FINGER_REACH)));
    follow(surface, (event) => {
      if (event.target !== grip && !(isMouse(event) && take(event, MOUSE_REACH))) return;
      let moving = false;
      return {
        move(...offset) {
          moving ||= Math.hypot(...offset) > TREMOR;
          if (!moving) return;
          const point = [chart.x, chart.y].map((axis, i) => clamp(axis.invert(origin[i] + offset[i]), axis.domain));
          placeGrip(chart.pixel(point));
          held.move(point);
          redraw();
        },
        end: dropGrip,
      };
    });
    surface.addEventListener("pointermove", (event) => {
      if (!event.buttons) surface.classList.toggle("grabs", Boolean(grab(pixel(event), MOUSE_REACH)));
    });
    addEventListener("pointerdown", (event) => event.target === grip || dropGrip());
    for (const type of ["keydown", "resize"]) addEventListener(type, dropGrip);
  }

  Object.assign(Explorable, { track, draggable });
})();

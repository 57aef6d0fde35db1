// The controls of a replay, for any environment. It shows the first side, the lead, beside one other.
//
// A side has a name and frames, one for each decision, with a time.
// A view draws one environment: see mountPlayer.

const STEPS_A_SECOND = [1, 3, 10, 30];
const MOST_JUMPS = 8;
const HOLD_STRIPES = { colour: "#fbdcb4", stripes: "Orange" };

/**
 * Pairs the sides' frames by time. A step has a place for each side: the index of its latest frame,
 * or -1, and whether that frame is new. There is also a step at each of the stops, which are times.
 */
function pairedSteps(sides, stops) {
  const steps = [];
  let last = { time: -Infinity, places: sides.map((side) => ({ side, at: -1 })) };
  for (;;) {
    const next = last.places.map(({ side, at }) => side.frames[at + 1]?.time ?? Infinity);
    const time = Math.min(...next, ...stops.filter((stop) => stop > last.time));
    if (time === Infinity || sides.some((side, index) => side.cut && next[index] === Infinity)) return steps;
    const places = last.places.map(({ side, at }, index) => {
      const isNew = next[index] === time;
      return { side, time, isNew, at: isNew ? at + 1 : at };
    });
    steps.push((last = { time, places }));
  }
}

function button(label, action) {
  const made = element("button", "", label);
  made.addEventListener("click", action);
  return made;
}

function chooser(label, options, selected, action) {
  const select = element("select", "", ...options.map((text) => new Option(text)));
  select.selectedIndex = selected;
  select.addEventListener("change", () => action(select.selectedIndex));
  return element("label", "", label, select);
}

function heading({ name, settings }) {
  return Object.assign(element("h4", "", element("bdi", "", name), " ", element("small", "", settings)), { title: settings });
}

function placed(made, { left = 0, width = 1, top = 0, height = 1 }) {
  const percent = (share) => `${100 * share}%`;
  Object.assign(made.style, { left: percent(left), width: percent(width), top: percent(top), height: percent(height) });
  return made;
}

function percentage(probability) {
  return probability < 0.005 ? "0%" : `${Math.round(100 * probability)}%`;
}

/** A bar with its figure, or an equally tall blank where a rule gives no probabilities. */
function chanceBar(probability) {
  if (probability === undefined) return element("div", "chance none");
  const fill = placed(element("div", "fill"), { top: 1 - probability, height: probability });
  return element("div", "chance", fill, element("span", "", percentage(probability)));
}

/** How much waits on each side at each step, over stripes at the marked steps. */
function drawOverview(canvas, queues, marks) {
  const { width, height } = Object.assign(canvas, { width: 2 * canvas.clientWidth, height: 2 * canvas.clientHeight });
  const pen = canvas.getContext("2d");
  const x = (step) => (width * step) / Math.max(1, queues[0].length - 1);
  for (const { kind, marked } of marks) {
    pen.fillStyle = kind.colour;
    marked.forEach((step) => pen.fillRect(x(step - 0.5), 0, x(1) + 1, height));
  }
  const longest = Math.max(...queues.flat());
  queues.forEach((queue, index) => {
    Object.assign(pen, { strokeStyle: index ? "#4b5563" : "#0072b2", lineWidth: 3 });
    pen.setLineDash(index ? [8, 6] : []);
    pen.beginPath();
    queue.forEach((waiting, step) => pen.lineTo(x(step), height - 3 - ((height - 6) * waiting) / (longest || 1)));
    pen.stroke();
  });
  return longest;
}

function isInSight(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

/**
 * view.pane(place, otherSide, focus) gives the elements of a side's picture, view.waiting(place)
 * how much waits there, and view.clock(time) the time in words. Each of view.marks is a kind of
 * event to jump to: its keys(step) lists those in a step, and name(key) labels one's button. That
 * key is then the focus. view.interest(step) rates a marked step: the replay opens at the best,
 * beside the side that gives it. view.waitingName names what waits, and view.legend is the key.
 */
function mountPlayer(figure, viewOf) {
  const data = dataOf(figure);
  const view = viewOf(data);
  const [lead, ...others] = data.sides;
  const end = data.moments.at(-1);
  let sides, steps, queues, marks, current, focus, timer;
  let pace = STEPS_A_SECOND[1];

  const panes = element("div", "panes");
  const clock = element("output", "clock");
  const overview = element("canvas", "overview");
  const overviewNote = element("p", "hint");
  const jumpLists = element("div", "");
  const slider = Object.assign(element("input", ""), { type: "range", min: 0, ariaLabel: "Step" });
  const play = button("Play", () => (timer ? pause() : resume()));
  const nextMarked = (index) => marks[index].marked.find((step) => step > current);
  const nextButtons = view.marks.map((kind, index) => button(kind.next, () => goTo(nextMarked(index))));

  const clockAt = (step) => `${view.clock(steps[step].time)} · step ${step + 1} of ${steps.length}`;

  function show(step) {
    current = Math.max(0, Math.min(steps.length - 1, step));
    const { time, places } = steps[current];
    slider.value = current;
    clock.value = slider.ariaValueText = clockAt(current);
    clock.dataset.time = time;
    nextButtons.forEach((next, index) => (next.disabled = nextMarked(index) === undefined));
    panes.replaceChildren(
      ...places.map((place, index) => element("div", "pane", heading(place.side), ...view.pane(place, sides[1 - index], focus))),
    );
  }

  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
    clock.ariaLive = "polite";
  }

  function resume() {
    pause();
    if (current === steps.length - 1) show(0);
    timer = setInterval(() => {
      show(current + 1);
      if (current === steps.length - 1) pause();
    }, 1000 / pace);
    play.textContent = "Pause";
    clock.ariaLive = "off";
  }

  function goTo(step) {
    pause();
    show(step);
  }

  function redrawOverview() {
    const longest = drawOverview(overview, queues, marks);
    const lines = sides.map((side, index) => `${side.name} (${index ? "dashed" : "solid"})`).join(" and ");
    const stripes = marks.filter(({ marked }) => marked.length).map(({ kind }) => ` ${kind.stripes} stripes: ${kind.marked}.`);
    const cut = sides.some((side) => side.cut) ? " The replay stops early, to keep this page small." : "";
    overviewNote.textContent = `Lines: ${view.waitingName} under ${lines}, from 0 to ${number(longest)}.${stripes.join("")}${cut}`;
  }

  function jumpList({ kind, marked }) {
    const keys = [...new Set(marked.flatMap((step) => kind.keys(steps[step])))];
    const jump = (key) => {
      focus = key;
      goTo(marked.find((step) => kind.keys(steps[step]).includes(key)));
      panes.scrollIntoView({ block: "nearest" });
    };
    return element(
      "div",
      "jumps",
      keys.length ? `Where ${kind.marked}:` : kind.unmarked,
      ...keys.slice(0, MOST_JUMPS).map((key) => button(kind.name(key), () => jump(key))),
      keys.length > MOST_JUMPS ? `and ${keys.length - MOST_JUMPS} more` : "",
    );
  }

  function pairWith(other, stops) {
    sides = other ? [lead, other] : [lead];
    steps = pairedSteps(sides, stops);
    slider.max = steps.length - 1;
    clock.style.setProperty("--longest", `${clockAt(steps.length - 1).length}ch`);
    queues = sides.map((_, index) => steps.map((step) => view.waiting(step.places[index])));
    marks = view.marks.map((kind) => ({ kind, marked: [...steps.keys()].filter((step) => kind.keys(steps[step]).length) }));
    jumpLists.replaceChildren(...marks.map(jumpList));
    redrawOverview();
  }

  /** The time and the lead's decision stay, unless the other side's recording stops before them. */
  function changeTo(other) {
    const { time, at } = steps[current].places[0];
    pairWith(other, [time, end]);
    const same = steps.findIndex((step) => step.time >= time && step.places[0].at >= at);
    show(same < 0 ? Infinity : same);
  }

  /** The first of the steps that are rated highest, with its rating. */
  function highlight(paired) {
    const ratings = paired.map((step) => (view.marks.some((kind) => kind.keys(step).length) ? 1 + view.interest(step) : 0));
    const rating = Math.max(...ratings);
    return { rating, step: ratings.indexOf(rating) };
  }

  const contrastWith = (other) => highlight(pairedSteps([lead, other], [end])).rating;
  others.sort((a, b) => contrastWith(b) - contrastWith(a));
  const controls = element(
    "div",
    "controls",
    button("Start", () => goTo(0)),
    button("Back", () => goTo(current - 1)),
    play,
    button("Step", () => goTo(current + 1)),
    ...nextButtons,
    chooser("Speed", STEPS_A_SECOND.map((rate) => `${rate} a second`), 1, (index) => {
      pace = STEPS_A_SECOND[index];
      if (timer) resume();
    }),
    others.length > 1 ? chooser("Beside", others.map((side) => side.name), 0, (index) => changeTo(others[index])) : "",
    clock,
  );
  slider.addEventListener("input", () => goTo(+slider.value));
  // The slider, charts and tables have their own use for these keys while they have the focus.
  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.metaKey || (event.target.matches("input, [tabindex]") && isInSight(event.target));
    if (move && !isTaken && isInSight(figure)) {
      event.preventDefault();
      goTo(current + move);
    }
  });
  const scrubber = element("div", "scrubber", overview, slider);
  figure.append(controls, scrubber, overviewNote, panes, element("p", "hint", ...view.legend), jumpLists);
  pairWith(others[0], [end]);
  goTo(highlight(steps).step);
  new ResizeObserver(redrawOverview).observe(overview);
}

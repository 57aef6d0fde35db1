// The controls of a replay, for any environment. It shows the first side, the lead, beside one other.
//
// A side has a name and frames, one for each decision, with a time and a count of what waits.
// A view draws one environment: see mountPlayer.

const STEPS_A_SECOND = [1, 3, 10, 30];
const MOST_JUMPS = 12;

/** Pairs the sides' frames by time. A side with fewer decisions at a moment stays at its last. */
function pairedSteps(sides) {
  const steps = [];
  let at = sides.map(() => -1);
  for (;;) {
    const next = sides.map((side, index) => side.frames[at[index] + 1]?.time ?? Infinity);
    const time = Math.min(...next);
    if (time === Infinity || sides.some((side, index) => side.cut && next[index] === Infinity)) return steps;
    at = at.map((frame, index) => (next[index] === time ? frame + 1 : frame));
    steps.push({ time, at });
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

/** How much waits on each side at each step, over stripes where the lead is marked. */
function drawOverview(canvas, sides, steps, marked) {
  const { width, height } = Object.assign(canvas, { width: 2 * canvas.clientWidth, height: 2 * canvas.clientHeight });
  const pen = canvas.getContext("2d");
  const x = (step) => (width * step) / Math.max(1, steps.length - 1);
  pen.fillStyle = "#fbdcb4";
  marked.forEach((step) => pen.fillRect(x(step - 0.5), 0, x(1) + 1, height));
  const queues = sides.map((side, index) => steps.map((step) => side.frames[Math.max(0, step.at[index])].waiting));
  const longest = Math.max(1, ...queues.flat());
  queues.forEach((queue, index) => {
    Object.assign(pen, { strokeStyle: index ? "#4b5563" : "#0072b2", lineWidth: 3 });
    pen.setLineDash(index ? [8, 6] : []);
    pen.beginPath();
    queue.forEach((waiting, step) => pen.lineTo(x(step), height - 3 - ((height - 6) * waiting) / longest));
    pen.stroke();
  });
  return longest;
}

/**
 * view.pane(side, frameIndex, time, other) gives the elements of a side's picture, and
 * view.clock(time) the time in words. view.marks(frame) lists what is worth jumping to, by a key
 * that view.markName names. view.interest(sides, step) rates a marked step: the replay opens at
 * the best, beside the side that gives it. view.words has the labels, and view.legend the key.
 */
function mountPlayer(figure, viewOf) {
  const data = dataOf(figure);
  const view = viewOf(data);
  const allSides = data.sides;
  const lead = allSides[0];
  let sides, steps, marked, jumps, current, timer;
  let pace = STEPS_A_SECOND[1];

  const panes = element("div", "panes");
  const clock = element("output", "clock");
  const overview = element("canvas", "overview");
  const overviewNote = element("p", "hint");
  const jumpList = element("div", "jumps");
  const slider = Object.assign(element("input", ""), { type: "range", min: 0, ariaLabel: "Step" });
  const play = button("Play", () => (timer ? pause() : resume()));
  const nextMark = button(view.words.next, () => goTo((jumps.find((jump) => jump.step > current) ?? jumps[0]).step));

  function show(step) {
    current = Math.max(0, Math.min(steps.length - 1, step));
    const { time, at } = steps[current];
    slider.value = current;
    clock.value = slider.ariaValueText = `${view.clock(time)} · step ${current + 1} of ${steps.length}`;
    panes.replaceChildren(
      ...sides.map((side, index) =>
        element("div", "pane", heading(side), ...view.pane(side, at[index], time, sides[1 - index])),
      ),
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
    const longest = drawOverview(overview, sides, steps, marked);
    const lines = sides.map((side, index) => `${side.name} (${index ? "dashed" : "solid"})`).join(" and ");
    const stripes = marked.length ? ` Stripes: ${lead.name} ${view.words.marked}.` : "";
    const cut = sides.some((side) => side.cut) ? " The replay stops early, to keep this page small." : "";
    overviewNote.textContent = `Lines: ${view.words.waiting} under ${lines}, from 0 to ${number(longest)}.${stripes}${cut}`;
  }

  function marksOf({ at }) {
    return at[0] < 0 ? [] : view.marks(lead.frames[at[0]]);
  }

  function contrastWith(other) {
    const pair = [lead, other];
    return Math.max(0, ...pairedSteps(pair).map((step) => (marksOf(step).length ? view.interest(pair, step) : 0)));
  }

  function compareWith(other) {
    sides = other ? [lead, other] : [lead];
    steps = pairedSteps(sides);
    slider.max = steps.length - 1;
    const marksAt = (step) => marksOf(steps[step]);
    marked = [...steps.keys()].filter((step) => marksAt(step).length);
    const keys = new Set(marked.flatMap(marksAt));
    jumps = [...keys].map((key) => ({ key, step: marked.find((step) => marksAt(step).includes(key)) }));
    nextMark.disabled = !jumps.length;
    jumpList.replaceChildren(
      `${lead.name} ${jumps.length ? view.words.marked + ":" : view.words.unmarked}`,
      ...jumps.slice(0, MOST_JUMPS).map(({ key, step }) => button(view.markName(key), () => goTo(step))),
      jumps.length > MOST_JUMPS ? `and ${jumps.length - MOST_JUMPS} more` : "",
    );
    redrawOverview();
    const rating = (step) => view.interest(sides, steps[step]);
    goTo(marked.reduce((best, step) => (rating(step) > rating(best) ? step : best), marked[0] ?? 0));
  }

  const others = allSides.slice(1).sort((a, b) => contrastWith(b) - contrastWith(a));
  const controls = element(
    "div",
    "controls",
    button("Start", () => goTo(0)),
    button("Back", () => goTo(current - 1)),
    play,
    button("Step", () => goTo(current + 1)),
    nextMark,
    chooser("Speed", STEPS_A_SECOND.map((rate) => `${rate} a second`), 1, (index) => {
      pace = STEPS_A_SECOND[index];
      if (timer) resume();
    }),
    others.length > 1 ? chooser("Beside", others.map((side) => side.name), 0, (index) => compareWith(others[index])) : "",
    clock,
  );
  slider.addEventListener("input", () => goTo(+slider.value));
  figure.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && event.target.tagName === "BUTTON" && !event.altKey) goTo(current + move);
  });
  const scrubber = element("div", "scrubber", overview, slider);
  figure.append(controls, scrubber, overviewNote, panes, element("p", "hint", ...view.legend), jumpList);
  compareWith(others[0]);
  new ResizeObserver(redrawOverview).observe(overview);
}

// Draws a cluster for the player: resource-time images, the slots, and the policy's probabilities.

const NO_JOB = -1;

/** Gives each run the same units of a resource for as long as it lasts, side by side if it can. */
function assignUnits(runs, capacity, demandOf) {
  const units = new Map();
  let active = [];
  for (const run of runs.toSorted((a, b) => a.start - b.start)) {
    active = active.filter((other) => other.finish > run.start);
    const taken = active.flatMap((other) => units.get(other)).sort((a, b) => a.from - b.from);
    const gaps = [...taken, { from: capacity }].map((piece, index) => ({ from: taken[index - 1]?.to ?? 0, to: piece.from }));
    let needed = demandOf(run);
    const wholeGap = gaps.find((gap) => gap.to - gap.from >= needed);
    const pieces = (wholeGap ? [wholeGap] : gaps).map(({ from, to }) => {
      const width = Math.min(needed, to - from);
      needed -= width;
      return { from, to: from + width };
    });
    units.set(run, pieces.filter((piece) => piece.to > piece.from));
    active.push(run);
  }
  return units;
}

function jobsView({ log, origin, ticksInView, longAbove, cost, resources, allMachines, machines, jobs, moments, sides }) {
  const shownLength = (job) => jobs[job].estimate || jobs[job].duration;
  const isLong = (job) => shownLength(job) > longAbove;
  const look = (job) => `job ${isLong(job) ? "long" : "short"} shade${job % 3}`;
  const largest = resources.map((_, resource) => Math.max(...machines.map((machine) => machine.capacity[resource])));
  const layouts = new Map();

  function length(ticks) {
    if (!log) return `${number(ticks)} ${ticks === 1 ? "tick" : "ticks"}`;
    const [unit, seconds] = ticks < 120 ? ["s", 1] : ticks < 7200 ? ["min", 60] : ["h", 3600];
    return `${number(+(ticks / seconds).toFixed(ticks < 10 * seconds ? 1 : 0))} ${unit}`;
  }

  function clock(time) {
    if (!log) return `tick ${origin + time}`;
    return `day ${Math.floor(time / 86400) + 1}, ${new Date(1000 * time).toISOString().slice(11, 19)}`;
  }

  function told(job) {
    const { estimate } = jobs[job];
    return estimate ? (log ? "estimated " : "") + length(estimate) : "no estimate";
  }

  function describe(job) {
    const { id, duration, needs, arrival } = jobs[job];
    return `Job ${id}: ${told(job)}, ${log ? `runs ${length(duration)}, ` : ""}${needs}, arrived at ${clock(arrival)}`;
  }

  /** For each drawn machine and resource, the units of every run that the side ever places there. */
  function layoutOf(side) {
    if (!layouts.has(side)) {
      const runs = Object.entries(side.runs)
        .map(([job, run]) => ({ job: +job, ...run }))
        .filter((run) => run.placedAt < side.frames.length);
      const onMachine = ({ index, capacity }) =>
        capacity.map((units, resource) =>
          assignUnits(runs.filter((run) => run.machine === index), units, (run) => jobs[run.job].demand[resource]),
        );
      layouts.set(side, machines.map(onMachine));
    }
    return layouts.get(side);
  }

  function image(units, capacity, at, time) {
    const made = element("div", "image");
    if (!log && capacity <= 32 && ticksInView <= 40 && allMachines === 1) {
      made.style.backgroundSize = `${100 / capacity}% ${100 / ticksInView}%`;
      made.classList.add("ruled");
    }
    for (const [run, pieces] of units) {
      if (run.placedAt > at || run.finish <= time || run.start >= time + ticksInView) continue;
      const top = Math.max(0, run.start - time) / ticksInView;
      const height = Math.min(1, (run.finish - time) / ticksInView) - top;
      const state = (run.placedAt === at ? " chosen" : "") + (run.start > time ? " reserved" : "");
      for (const { from, to } of pieces) {
        const piece = element("div", look(run.job) + state, element("span", "", jobs[run.job].id));
        piece.title = describe(run.job);
        made.append(placed(piece, { left: from / capacity, width: (to - from) / capacity, top, height }));
      }
    }
    return made;
  }

  function cluster(side, at, time) {
    const label = (resource) => (allMachines > 1 ? "" : element("div", "name", resources[resource]));
    const drawn = machines.map(({ index, capacity, speed }, place) => {
      const images = layoutOf(side)[place].map((units, resource) =>
        element("div", "", label(resource), image(units, capacity[resource], at, time)),
      );
      const names = allMachines > 1 ? [element("b", "name", `#${index}`), element("div", "name", `×${speed}`)] : [];
      return element("div", "machine", element("div", "images", ...images), ...names);
    });
    const scale = element("div", "scale", element("span", "", "now"), element("span", "", `+${length(ticksInView)}`));
    return element("div", allMachines > 1 ? "cluster several" : "cluster", scale, ...drawn);
  }

  /** Every slot has the same rows, filled or not, so that the pane keeps its height. */
  function slotOf(classes, picture, { id = "", source = "", ticks, chance, tag = "" }) {
    return element(
      "div",
      classes,
      picture,
      element("b", "name", element("bdi", "", id)),
      log ? element("div", "name", source) : "",
      element("div", "name", ticks ? length(ticks) : ""),
      chanceBar(chance),
      element("div", "tag", tag),
    );
  }

  function slot(job, frame, chanceOf) {
    const images = resources.map((_, resource) => {
      if (job === NO_JOB) return element("div", "image");
      const { demand } = jobs[job];
      const size = { width: Math.min(1, demand[resource] / largest[resource]), height: Math.min(1, shownLength(job) / ticksInView) };
      return element("div", "image", demand[resource] ? placed(element("div", look(job)), size) : "");
    });
    const picture = element("div", "images", ...images);
    if (job === NO_JOB) return slotOf("slot", picture, {});
    const held = frame.held.includes(job);
    const otherwise = frame.fitting.includes(job) ? "" : "no room";
    const made = slotOf("slot" + (held ? " held" : "") + (job === frame.job ? " chosen" : ""), picture, {
      id: jobs[job].id,
      source: jobs[job].estimate ? "est." : "runs",
      ticks: shownLength(job),
      chance: chanceOf(job),
      tag: held ? "held" : job === frame.job ? (frame.forced ? "forced" : "picked") : otherwise,
    });
    made.title = describe(job);
    return made;
  }

  function slots(side, frame, decides) {
    const choices = [...frame.slots.filter((job) => job !== NO_JOB), NO_JOB];
    const chanceOf = (job) => (decides ? frame.chances[choices.indexOf(job)] : undefined);
    const movesOn = decides && frame.job === NO_JOB;
    const moveOn = slotOf(movesOn ? "slot chosen" : "slot", element("div", "images move-on", "move on"), {
      chance: chanceOf(NO_JOB),
      tag: movesOn ? "picked" : "",
    });
    const classes = side.frames.some((one) => one.chances.length) ? "slots" : "slots of-rule";
    return element("div", classes, ...frame.slots.map((job) => slot(job, frame, chanceOf)), moveOn);
  }

  /** Of the held jobs, one that the other side has started tells the most. */
  function mostTelling(held, other, time) {
    const isRunning = (job) => other?.runs[job].start <= time && other.runs[job].finish > time;
    return held.find(isRunning) ?? held[0];
  }

  function holding(side, frame, time, other, focus) {
    const job = frame.held.includes(focus) ? focus : mostTelling(frame.held, other, time);
    const more = frame.holds > 1 ? ` and ${frame.holds - 1} more` : "";
    const elsewhere = other ? `; under ${other.name}, at ${clock(other.runs[job].start)}` : "";
    return element(
      "p",
      "decision holding",
      element("b", "", `Holds long job ${jobs[job].id}${more} back.`),
      ` It fits now, but starts at ${clock(side.runs[job].start)}${elsewhere}.`,
    );
  }

  function placing(side, { job, forced, placements }, time) {
    const { start, machine } = side.runs[job];
    const deed = start > time ? "reserves room for" : "starts";
    const verb = forced ? `May wait no longer, so the simulator ${deed}` : deed[0].toUpperCase() + deed.slice(1);
    const where = allMachines > 1 ? ` on machine #${machine}` : "";
    const rivals = placements.map((one) => `#${one.machine} ${percentage(one.probability)}`);
    const when = start > time ? ` at ${clock(start)}` : "";
    return `${verb} job ${jobs[job].id}${where}${when}.${rivals.length > 1 ? ` By machine: ${rivals.join(", ")}.` : ""}`;
  }

  function pane({ side, at, time }, other, focus) {
    const frame = side.frames[at];
    const decides = frame.time === time;
    const unseen = frame.waiting - frame.slots.filter((job) => job !== NO_JOB).length;
    const moving = frame.blocked ? `Moves on, since no ${unseen ? "job that it may pick" : "waiting job"} has room.` : "Moves on.";
    const idle = !frame.waiting ? "Nothing waits." : decides ? moving : "No decision at this moment.";
    const total = element("b", "", number(side.costs[moments.indexOf(time)]));
    return [
      element("p", "tally", `${number(frame.waiting)} waiting${unseen ? ` (${number(unseen)} not shown)` : ""}`),
      element("p", "tally", `Total ${cost} in this replay: `, total),
      cluster(side, at, time),
      slots(side, frame, decides),
      frame.held.length
        ? holding(side, frame, time, other, focus)
        : element("p", "decision", frame.job === NO_JOB ? idle : placing(side, frame, time)),
    ];
  }

  /** It is most telling where the held job blocks short ones on the other side, and the lead runs one. */
  function interest({ time, places }) {
    const [lead, other] = places.map((place) => place.side);
    const at = places.map((place) => place.at);
    if (!other) return 0;
    const isRunning = (run, frame) => run.placedAt < frame && run.start <= time && run.finish > time;
    const run = other.runs[mostTelling(lead.frames[at[0]].held, other, time)];
    if (!isRunning(run, at[1])) return 0;
    const { slots, fitting } = other.frames[at[1]];
    const stuck = slots.filter((job) => job !== NO_JOB && !isLong(job) && !fitting.includes(job));
    const passing = stuck.filter((job) => isRunning(lead.runs[job], at[0]));
    return 1 + Math.min(stuck.length, 4) + 3 * passing.length + 4 * Math.min(1, (run.finish - time) / ticksInView);
  }

  const drawnNote = machines.length < allMachines ? `${machines.length} of the ${number(allMachines)} machines are drawn. ` : "";
  const machineNote = allMachines === 1 ? "" : `Each machine has an image of ${resources.join(", then ")}, over its number and speed. ${drawnNote}`;
  const logNote = log ? "Days count from the start of the test. Running jobs are drawn at their true length, and waiting ones at the estimate (est.) that schedulers see, if they have one. " : "";
  const undrawnNotes = sides
    .filter((side) => side.undrawn)
    .map((side) => ` Under ${side.name}, ${number(side.undrawn)} small jobs that were placed before the replay are not drawn.`);
  const frameOf = ({ side, at }) => side.frames[at];
  return {
    pane,
    clock,
    interest,
    waiting: (place) => frameOf(place).waiting,
    waitingName: "jobs waiting",
    marks: [
      {
        ...HOLD_STRIPES,
        next: "Next hold",
        keys: (step) => frameOf(step.places[0]).held,
        name: (job) => `job ${jobs[job].id} (${told(job)})`,
        marked: `${sides[0].name} holds a long job back`,
        unmarked: `${sides[0].name} holds no long job back here.`,
      },
    ],
    legend: [
      `In each image a resource runs across and time runs down. ${machineNote}${logNote}`,
      `Hatched orange jobs are long: above the mean ${log ? "estimate" : "duration"} of ${length(+longAbove.toFixed(1))}. One is held if it fits and the policy moves on. `,
      "Dashed ones have a reservation, and no longer count as waiting. Below are the slots of the waiting jobs, with a network's probability for each. ",
      `The total is what all jobs have added to their ${cost} since the first step.`,
      ...undrawnNotes,
    ],
  };
}

mountPlayer(document.querySelector(".replay"), jobsView);

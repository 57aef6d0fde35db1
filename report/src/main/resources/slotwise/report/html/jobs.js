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

function jobsView({ log, origin, ticksInView, longAbove, cost, resources, allMachines, machines, jobs }) {
  const isLong = (job) => jobs[job].duration > longAbove;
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

  function describe(job) {
    const { id, duration, demand, arrival } = jobs[job];
    const amount = (units, resource) => (log ? `${number((100 * units) / largest[resource])}% of` : units);
    const needs = demand.map((units, resource) => `${amount(units, resource)} ${resources[resource]}`);
    return `Job ${id}: ${length(duration)}, ${needs.join(", ")}, arrived at ${clock(arrival)}`;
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

  function slot(job, frame, chanceOf) {
    const images = resources.map((_, resource) => {
      if (job === NO_JOB) return element("div", "image");
      const { demand, duration } = jobs[job];
      const size = { width: Math.min(1, demand[resource] / largest[resource]), height: Math.min(1, duration / ticksInView) };
      return element("div", "image", demand[resource] ? placed(element("div", look(job)), size) : "");
    });
    if (job === NO_JOB) return element("div", "slot", element("div", "images", ...images));
    const held = frame.held.includes(job);
    const otherwise = frame.fitting.includes(job) ? "" : "no room";
    const made = element(
      "div",
      "slot" + (held ? " held" : "") + (job === frame.job ? " chosen" : ""),
      element("div", "images", ...images),
      element("b", "name", element("bdi", "", jobs[job].id)),
      element("div", "name", length(jobs[job].duration)),
      chanceBar(chanceOf(job)),
      element("div", "tag", held ? "held" : job === frame.job ? "picked" : otherwise),
    );
    made.title = describe(job);
    return made;
  }

  function slots(frame, decides) {
    const chanceOf = (job) =>
      decides && frame.chances.length
        ? frame.chances.filter((chance) => chance.job === job).reduce((sum, chance) => sum + chance.probability, 0)
        : undefined;
    const movesOn = decides && frame.job === NO_JOB;
    const moveOn = element(
      "div",
      movesOn ? "slot chosen" : "slot",
      element("div", "images move-on", "move on"),
      element("div", "name"),
      element("div", "name"),
      chanceBar(chanceOf(NO_JOB)),
      element("div", "tag", movesOn ? "picked" : ""),
    );
    return element("div", "slots", ...frame.slots.map((job) => slot(job, frame, chanceOf)), moveOn);
  }

  /** Of the held jobs, one that the other side has started tells the most. */
  function mostTelling(held, other, time) {
    const isRunning = (job) => other?.runs[job].start <= time && other.runs[job].finish > time;
    return held.find(isRunning) ?? held[0];
  }

  function holding(side, frame, time, other) {
    const job = mostTelling(frame.held, other, time);
    const more = frame.held.length > 1 ? ` and ${frame.held.length - 1} more` : "";
    const elsewhere = other ? `; under ${other.name}, at ${clock(other.runs[job].start)}` : "";
    return element(
      "p",
      "decision holding",
      element("b", "", `Holds long job ${jobs[job].id}${more} back.`),
      ` It fits now, but starts at ${clock(side.runs[job].start)}${elsewhere}.`,
    );
  }

  function placing(side, { job, forced, chances }, time) {
    const { start, machine } = side.runs[job];
    const verb = forced ? "May wait no longer, so the simulator starts" : start > time ? "Reserves room for" : "Starts";
    const where = allMachines > 1 ? ` on machine #${machine}` : "";
    const rivals = chances
      .filter((chance) => allMachines > 1 && chance.job === job)
      .slice(0, 4)
      .map((chance) => `#${chance.machine} ${percentage(chance.probability)}`);
    const when = start > time ? ` at ${clock(start)}` : "";
    return `${verb} job ${jobs[job].id}${where}${when}.${rivals.length > 1 ? ` By machine: ${rivals.join(", ")}.` : ""}`;
  }

  function pane(side, at, time, other) {
    const frame = side.frames[at];
    const decides = frame.time === time;
    const unseen = frame.waiting - frame.slots.filter((job) => job !== NO_JOB).length;
    const moving = unseen || frame.fitting.length ? "Moves on." : "Moves on, since no waiting job has room.";
    const idle = frame.waiting ? moving : "Nothing waits.";
    const undrawn = side.undrawn ? ` · ${number(side.undrawn)} small running jobs not drawn` : "";
    return [
      element("p", "tally", `${number(frame.waiting)} waiting${unseen ? ` (${number(unseen)} not shown)` : ""} · total ${cost} so far `, element("b", "", number(frame.cost)), undrawn),
      cluster(side, at, time),
      slots(frame, decides),
      frame.held.length
        ? holding(side, frame, time, other)
        : element("p", "decision", frame.job === NO_JOB ? idle : placing(side, frame, time)),
    ];
  }

  /** It is most telling where the held job blocks short ones on the other side, and the lead runs one. */
  function interest([lead, other], { time, at }) {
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
  const logNote = log ? "Running jobs are drawn at their true length, and waiting ones at the estimate that schedulers see. " : "";
  return {
    pane,
    clock,
    interest,
    marks: (frame) => frame.held,
    markName: (job) => `job ${jobs[job].id} (${length(jobs[job].duration)})`,
    words: {
      next: "Next held job",
      waiting: "jobs waiting",
      marked: "holds a long job back",
      unmarked: "holds no long job back here.",
    },
    legend: [
      `In each image a resource runs across and time runs down. ${machineNote}${logNote}`,
      `Hatched orange jobs are long: above the mean of ${length(+longAbove.toFixed(1))}. One is held if it fits and the policy moves on. `,
      "Dashed ones have a reservation. Below are the slots of the waiting jobs, with a network's probability for each.",
    ],
  };
}

mountPlayer(document.querySelector(".replay"), jobsView);

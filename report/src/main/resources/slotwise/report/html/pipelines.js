// Draws pipelines for the player: each stage's queue, batches and drops, and the policy's probabilities.

const NO_BATCH = -1;
const NOW_AT = 0.75; // As in the style sheet.

function pipelinesView({ longestSla, kinds, moments, sides }) {
  const span = longestSla / NOW_AT;
  const clock = (time) => `${(time / 1e6).toFixed(3)} s`;
  const millis = (micros) => `${number(+(micros / 1000).toFixed(Math.abs(micros) < 10000 ? 1 : 0))} ms`;
  const requests = (count) => `${number(count)} ${count === 1 ? "request" : "requests"}`;
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const waits = (frame) => frame.batch === NO_BATCH && !frame.dropped;
  const isMarked = (frame) => frame.dropped > 0 || waits(frame);
  const decisionAt = ({ side, at, isNew }) => (isNew ? side.frames[at] : undefined);
  const swatch = (kind) => element("span", `swatch colour${kind}`);
  const placeOf = (side, at) => ({ side, at, time: side.frames[at].time, isNew: true });
  // A queue is longest just before a decision takes from it, or at the end.
  const fullest = (side) => [...side.frames.map((_, at) => placeOf(side, at)), { side, at: Infinity, time: Infinity }];
  const longestQueue = Math.max(1, ...sides.flatMap(fullest).map((place) => Math.max(...queuesAt(place).map(sum))));

  /** By stage and kind. A decision is shown with the queues that it finds. */
  function queuesAt({ side, at, time, isNew }) {
    const queues = side.stageNames.map(() => kinds.map(() => 0));
    side.entries.filter((entry) => entry.time <= time).forEach(({ stage, kind, count }) => (queues[stage][kind] += count));
    for (const frame of side.frames.slice(0, isNew ? at : at + 1)) {
      frame.exits.forEach(({ stage, kind, count }) => (queues[stage][kind] -= count));
    }
    return queues;
  }

  function queue(counts) {
    const parts = counts.map((count, kind) => {
      const part = Object.assign(swatch(kind), { title: `${kinds[kind]}: ${count}` });
      part.style.width = `${(75 * count) / longestQueue}%`;
      return part;
    });
    return element("div", "queue", ...parts, element("b", "", number(sum(counts))));
  }

  function timeline(place, stage) {
    const { side, at, time } = place;
    const x = (moment) => NOW_AT + (moment - time) / span;
    const undecided = side.frames.find((frame, index) => index > at && frame.batch !== NO_BATCH)?.batch ?? Infinity;
    const lanes = Array.from({ length: stage.lanes }, () => element("div", "lane"));
    for (const [index, batch] of Object.entries(side.batches)) {
      if (batch.stage !== stage.index || index >= undecided || batch.start > time || x(batch.finish) <= 0) continue;
      const isNew = +index === decisionAt(place)?.batch;
      const look = `job batch short${batch.finish <= time ? " ended" : ""}${isNew ? " chosen" : ""}`;
      const made = element("div", look, element("span", "", `${batch.size}`));
      made.title = `${requests(batch.size)} from ${clock(batch.start)} to ${clock(batch.finish)}`;
      const left = Math.max(0, x(batch.start));
      lanes[batch.instance]?.append(placed(made, { left, width: x(batch.finish) - left }));
    }
    return element("div", "", ...lanes, drops(side.frames.slice(0, at + 1), stage, x));
  }

  /** Drops that would be drawn over each other are counted together. */
  function drops(frames, stage, x) {
    const groups = [];
    for (const frame of frames.filter((one) => one.dropped && one.stage === stage.index && x(one.time) > 0.1).reverse()) {
      if (!(groups.at(-1)?.left - x(frame.time) < 0.1)) groups.push({ left: x(frame.time), count: 0 });
      groups.at(-1).count += frame.dropped;
    }
    return element("div", "drops", ...groups.map(({ left, count }) => textAt(left, `×${count}`)));
  }

  function textAt(left, text) {
    const made = element("span", "", text);
    made.style.left = `${100 * left}%`;
    return made;
  }

  function stages(place) {
    const { side } = place;
    const frame = decisionAt(place);
    const queues = queuesAt(place);
    const rows = side.stages.map((stage) => {
      const name = side.stageNames[stage.index] + (stage.instances > 1 ? ` ×${stage.instances}` : "");
      const state = frame?.stage === stage.index ? (isMarked(frame) ? " marked" : " chosen") : "";
      const label = Object.assign(element("bdi", "", name), { title: name });
      return element("div", "stage" + state, label, queue(queues[stage.index]), timeline(place, stage));
    });
    const marks = element("div", "marks", textAt(0, `−${millis(longestSla)}`), textAt(NOW_AT, "now"));
    return element("div", "stages", element("div", "stage heads", element("span", "", "stage"), element("span", "", "queue"), marks), ...rows);
  }

  const queuedAt = (place) => sum(queuesAt(place)[decisionAt(place).stage]);

  /** Such as "QA drops 2 requests and runs 8 of 11", where 11 are left after the drop. */
  function deed(place) {
    const frame = decisionAt(place);
    const batch = place.side.batches[frame.batch];
    const left = queuedAt(place) - frame.dropped;
    const deeds = [frame.dropped && `drops ${requests(frame.dropped)}`, batch && `runs ${number(batch.size)} of ${number(left)}`];
    return `${place.side.stageNames[frame.stage]} ${deeds.filter(Boolean).join(" and ") || `holds ${requests(left)} back`}`;
  }

  function decision(place) {
    const frame = decisionAt(place);
    if (!frame) return element("p", "decision", "No decision at this step.");
    const head = frame.slack < 0 ? `was due ${millis(-frame.slack)} ago` : `is due in ${millis(frame.slack)}`;
    return element(
      "p",
      isMarked(frame) ? "decision holding" : "decision",
      element("b", "", `${deed(place)}.`),
      ` The head of its queue ${head}.`,
    );
  }

  function option({ action, probability, chosen }) {
    return element("div", chosen ? "option chosen" : "option", chanceBar(probability), action.replace(/ (?=\d)/g, "\u00a0"));
  }

  function pane(place) {
    const { side, at, time } = place;
    const missed = side.overdue[moments.indexOf(time)] + sum(side.frames.slice(0, at + 1).map((frame) => frame.droppedEarly));
    const classes = side.frames.some((frame) => frame.options.length) ? "options" : "options of-rule";
    return [
      element("p", "tally", "Missed in this replay: ", element("b", "", number(missed))),
      stages(place),
      element("div", classes, ...(decisionAt(place)?.options ?? []).map(option)),
      decision(place),
    ];
  }

  /** The lead's drops come first, and then its holds with the most options and the longest queue. */
  function interest({ places: [place] }) {
    const frame = decisionAt(place);
    if (!frame || !isMarked(frame)) return 0;
    return (frame.dropped ? 10 : 0) + frame.options.length + queuedAt(place) / longestQueue;
  }

  const lead = sides[0];
  const isPartial = sides.some((side) => side.stages.length < side.stageNames.length || side.stages.some((stage) => stage.lanes < stage.instances));
  return {
    pane,
    clock,
    interest,
    waiting: (place) => sum(queuesAt(place).flat()),
    waitingName: "requests queued",
    marks: [
      {
        ...HOLD_STRIPES,
        next: "Next hold",
        keys: ({ places: [place] }) => (place.isNew && waits(decisionAt(place)) ? [place] : []),
        name: (place) => `${clock(place.time)}: ${deed(place)}`,
        marked: `${lead.name} holds requests back`,
        unmarked: `${lead.name} holds no request back here.`,
      },
      {
        colour: "#d9a0c3",
        stripes: "Purple",
        next: "Next drop",
        keys: ({ places }) => places.filter((place) => decisionAt(place)?.dropped),
        name: (place) => `${clock(place.time)}, ${place.side.name}: ${requests(decisionAt(place).dropped)}`,
        marked: "a policy drops requests",
        unmarked: "No request is dropped here.",
      },
    ],
    legend: [
      "Queues by application: ",
      ...kinds.map((name, kind) => element("span", "key", swatch(kind), element("bdi", "", name))),
      "A decision is shown with the queues that it finds. Each lane is an instance's batches, with their sizes, and × counts drops. ",
      "Below are a network's probabilities. A request is missed as soon as it is dropped or its deadline passes. ",
      isPartial ? "Only the busiest stages and their first instances are drawn." : "",
    ],
  };
}

mountPlayer(document.querySelector(".replay"), pipelinesView);

// Draws pipelines for the player: each stage's queue, batches and drops, and the policy's probabilities.

const NO_BATCH = -1;
const NOW_AT = 0.75; // As in the style sheet.

function pipelinesView({ longestSla, kinds, sides }) {
  const span = longestSla / NOW_AT;
  const clock = (time) => `${(time / 1e6).toFixed(3)} s`;
  const millis = (micros) => `${number(+(micros / 1000).toFixed(Math.abs(micros) < 10000 ? 1 : 0))} ms`;
  const requests = (count) => `${number(count)} ${count === 1 ? "request" : "requests"}`;
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const waits = (frame) => frame.batch === NO_BATCH && !frame.dropped;
  const isMarked = (frame) => frame.dropped > 0 || waits(frame);
  const swatch = (kind) => element("span", `swatch colour${kind}`);
  const longestQueue = Math.max(...sides.flatMap((side) => side.frames.flatMap((frame) => Object.values(frame.queues).map(sum))));

  function queue(counts = []) {
    const parts = counts.map((count, kind) => {
      const part = Object.assign(swatch(kind), { title: `${kinds[kind]}: ${count}` });
      part.style.width = `${(75 * count) / longestQueue}%`;
      return part;
    });
    return element("div", "queue", ...parts, element("b", "", number(sum(counts))));
  }

  function timeline(side, stage, at, time) {
    const x = (moment) => NOW_AT + (moment - time) / span;
    const undecided = side.frames.find((frame, index) => index > at && frame.batch !== NO_BATCH)?.batch ?? Infinity;
    const lanes = Array.from({ length: stage.lanes }, () => element("div", "lane"));
    for (const [index, batch] of Object.entries(side.batches)) {
      if (batch.stage !== stage.index || index >= undecided || batch.start > time || x(batch.finish) <= 0) continue;
      const isNew = +index === side.frames[at]?.batch && batch.start === time;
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

  /** Between decisions queues only grow, so they are the next one's less what has yet to join. */
  function queuesBefore(next, time) {
    const queues = structuredClone(next?.queues ?? {});
    next?.joined.filter((late) => late.time > time).forEach((late) => (queues[late.stage][late.kind] -= late.count));
    return queues;
  }

  function stages(side, frameIndex, time) {
    const frame = side.frames[frameIndex];
    const decides = frame?.time === time;
    const queues = decides ? frame.queues : queuesBefore(side.frames[frameIndex + 1], time);
    const rows = side.stages.map((stage) => {
      const name = side.stageNames[stage.index] + (stage.instances > 1 ? ` ×${stage.instances}` : "");
      const state = decides && frame.stage === stage.index ? (isMarked(frame) ? " marked" : " chosen") : "";
      const label = element("bdi", "", name);
      return element("div", "stage" + state, label, queue(queues[stage.index]), timeline(side, stage, frameIndex, time));
    });
    const marks = element("div", "marks", textAt(0, `−${millis(longestSla)}`), textAt(NOW_AT, "now"));
    return element("div", "stages", element("div", "stage heads", element("span", "", "stage"), element("span", "", "queue"), marks), ...rows);
  }

  function deed(side, frame) {
    const queued = sum(frame.queues[frame.stage]);
    const batch = side.batches[frame.batch];
    if (waits(frame)) return `holds ${requests(queued)} back`;
    const runs = batch && `runs ${number(batch.size)} of ${number(queued)}`;
    return frame.dropped ? `drops ${requests(frame.dropped)}${batch ? ` and ${runs}` : ""}` : runs;
  }

  function decision(side, frame) {
    const head = frame.slack < 0 ? `was due ${millis(-frame.slack)} ago` : `is due in ${millis(frame.slack)}`;
    return element(
      "p",
      isMarked(frame) ? "decision holding" : "decision",
      element("b", "", `${side.stageNames[frame.stage]} ${deed(side, frame)}.`),
      ` The head of its queue ${head}.`,
    );
  }

  function option({ action, probability, chosen }) {
    return element("div", chosen ? "option chosen" : "option", chanceBar(probability), action.replace(/ (?=\d)/g, "\u00a0"));
  }

  function pane(side, frameIndex, time) {
    const frame = side.frames[frameIndex];
    const decides = frame?.time === time;
    const options = decides && frame.options.length ? frame.options.map(option) : [element("div", "option")];
    return [
      element("p", "tally", "Missed so far in the episode: ", element("b", "", number((frame ?? side.frames[0]).misses))),
      stages(side, frameIndex, time),
      element("div", "options", ...options),
      decides ? decision(side, frame) : element("p", "decision", "No decision at this moment."),
    ];
  }

  const lead = sides[0];
  const isPartial = sides.some((side) => side.stages.length < side.stageNames.length || side.stages.some((stage) => stage.lanes < stage.instances));
  return {
    pane,
    clock,
    interest: (pair, step) => {
      const frame = lead.frames[step.at[0]];
      return frame.time === step.time ? frame.options.length + frame.dropped + sum(frame.queues[frame.stage]) / longestQueue : 0;
    },
    marks: (frame) => (isMarked(frame) ? [frame] : []),
    markName: (frame) => `${clock(frame.time)}: ${lead.stageNames[frame.stage]} ${deed(lead, frame)}`,
    words: {
      next: "Next hold or drop",
      waiting: "requests queued",
      marked: "holds requests back or drops some",
      unmarked: "neither holds nor drops a request here.",
    },
    legend: [
      "Queues by application: ",
      ...kinds.map((name, kind) => element("span", "key", swatch(kind), element("bdi", "", name))),
      "Each lane is an instance's batches, with their sizes, and × counts drops. Below are a network's probabilities. ",
      
      isPartial ? "Only the busiest stages and their first instances are drawn." : "",
    ],
  };
}

mountPlayer(document.querySelector(".replay"), pipelinesView);

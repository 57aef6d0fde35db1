// Draws each line chart with uPlot. The legend hides lines, and reads them at the pointer or the arrow keys.

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });
const CHART_HEIGHT = 300;
const MOST_MARKED_POINTS = 30;
const LEAST_DRAG = 20; // In pixels, so that a slip of the hand does not zoom.

/** Round numbers on a log axis: powers of ten, and between them as many as there is room for. */
function logTicks(chart, axis, min, max) {
  const decades = Math.log10(max / min);
  const steps = decades > 2.5 ? [1] : decades > 1.2 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const ticks = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power++) {
    ticks.push(...steps.map((step) => step * 10 ** power));
  }
  const inside = ticks.filter((tick) => tick >= min && tick <= max);
  return inside.length > 1 ? inside : [min, Math.sqrt(min * max), max].map((tick) => +tick.toPrecision(3));
}

function axisOf({ label, log }, more) {
  const font = "12px system-ui, sans-serif";
  return {
    label: log ? `${label} (log scale)` : label,
    font,
    labelFont: font,
    labelSize: 20,
    stroke: "#4b5563",
    grid: { stroke: "#e8ebef", width: 1 },
    ticks: { show: false },
    values: (chart, ticks) => ticks.map((tick) => (tick < 10000 ? fourDigits : compact).format(tick)),
    ...(log && { splits: logTicks, filter: (chart, ticks) => ticks }),
    ...more,
  };
}

function scaleOf({ log }, margin) {
  const range = (chart, min, max) => {
    if (min == null) return [1, 10]; // Every line is hidden.
    const factor = min === max ? 1.5 : (max / min) ** margin;
    return [min / factor, max * factor];
  };
  return log ? { time: false, distr: 3, range } : { time: false };
}

function legendEntry(line) {
  const sample = element("canvas", "sample");
  const entry = element("button", line.colour, sample, element("bdi", "", line.name), element("output", ""));
  entry.setAttribute("aria-pressed", true);
  return entry;
}

function drawSample(canvas, colour, dash) {
  Object.assign(canvas, { width: 60, height: 6 });
  const pen = Object.assign(canvas.getContext("2d"), { strokeStyle: colour, lineWidth: 6 });
  pen.setLineDash(dash.map((length) => 2 * length));
  pen.moveTo(0, 3);
  pen.lineTo(60, 3);
  pen.stroke();
}

/** The line's figure at x, or else at its last point before x, which is then named. */
function reading(line, x) {
  const at = line.x.findLastIndex((own) => own <= x);
  if (at < 0 || x > line.x.at(-1)) return "";
  const band = line.low.length ? ` (${number(line.low[at])} to ${number(line.high[at])})` : "";
  return number(line.y[at]) + band + (line.x[at] === x ? "" : ` at ${number(line.x[at])}`);
}

function drawLines(figure) {
  const { x, y, lines } = dataOf(figure);
  const plot = element("div", "plot");
  const position = element("output", "position");
  const entries = lines.map(legendEntry);
  const zoomOut = element("button", "zoom-out", "Zoom out");
  figure.append(zoomOut, plot, element("div", "legend", ...entries, position));

  // Each line is three series: itself, and the two edges of its band.
  const series = [{}];
  const bands = [];
  const floor = Math.min(...lines.flatMap((line) => line.y)) / 2;
  const tables = lines.map((line, index) => {
    const colour = getComputedStyle(entries[index]).getPropertyValue("--colour");
    const edge = () => ({ stroke: "transparent", points: { show: false } });
    drawSample(entries[index].firstChild, colour, line.dash);
    series.push(
      {
        stroke: colour,
        width: 2,
        dash: line.dash.map((length) => length * devicePixelRatio),
        points: { show: line.x.length <= MOST_MARKED_POINTS, size: 6, fill: colour },
      },
      edge(),
      edge(),
    );
    if (line.low.length) bands.push({ series: [series.length - 1, series.length - 2], fill: colour + "29" });
    return [line.x, line.y, y.log ? line.low.map((low) => Math.max(low, floor)) : line.low, line.high];
  });

  const showReadings = ({ cursor, data }) => {
    const at = data[0][cursor.idx];
    position.value = at === undefined ? "" : `at ${x.label} ${number(at)}`;
    lines.forEach((line, index) => (entries[index].lastChild.value = reading(line, at)));
  };
  const offerZoomOut = ({ scales, data: [xs] }) => (zoomOut.hidden = scales.x.min <= xs[0] && scales.x.max >= xs.at(-1));
  const chart = new uPlot(
    {
      width: plot.clientWidth,
      height: CHART_HEIGHT,
      series,
      bands,
      scales: { x: scaleOf(x, 0), y: scaleOf(y, 0.04) },
      axes: [axisOf(x, { size: 26, space: 60 }), axisOf(y, { size: 48 })],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { dist: LEAST_DRAG } },
      hooks: { setCursor: [showReadings], setScale: [offerZoomOut] },
    },
    uPlot.join(tables),
    plot,
  );
  new ResizeObserver(() => chart.setSize({ width: plot.clientWidth, height: CHART_HEIGHT })).observe(plot);

  zoomOut.addEventListener("click", () => chart.setData(chart.data));
  entries.forEach((entry, index) =>
    entry.addEventListener("click", () => {
      const show = entry.ariaPressed !== "true";
      entry.ariaPressed = show;
      [1, 2, 3].forEach((part) => chart.setSeries(3 * index + part, { show }));
    }),
  );
  Object.assign(plot, { tabIndex: 0, role: "img", ariaLabel: `${y.label} by ${x.label}. Arrow keys read the lines.` });
  plot.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (move) {
      event.preventDefault();
      const xs = chart.data[0];
      const [first, last] = chart.series[0].idxs;
      const at = Math.max(first, Math.min(last, (chart.cursor.idx ?? -1) + move));
      chart.setCursor({ left: chart.valToPos(xs[at], "x"), top: 1 });
    }
  });
}

document.querySelectorAll("figure.lines").forEach(drawLines);

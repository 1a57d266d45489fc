/** The arithmetic of a chart, with no page needed. */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {(number | null)[]} values One for each label; null where there is no figure.
 * @property {([number, number] | null)[]} [intervals] Drawn as whiskers on bars.
 *
 * @typedef {object} Chart
 * @property {"line" | "bars"} kind
 * @property {string} title Read out in place of the picture, and the caption of its table.
 * @property {string} axis What the labels are, such as "Day".
 * @property {string[]} labels
 * @property {Series[]} series Four at most.
 * @property {"share" | "count"} unit A share runs from 0 to 1 and is shown in per cent.
 */

/**
 * Return round values from zero up to the first that is not below the chart's highest figure.
 * @param {Chart} chart
 */
export function ticksOf(chart) {
  if (chart.unit === "share") return [0, 0.25, 0.5, 0.75, 1];
  const highest = Math.max(1, ...chart.series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 4 >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

/**
 * @param {number | null} value
 * @param {Chart["unit"]} unit
 */
export function formatted(value, unit) {
  if (value === null) return "–";
  return unit === "share" ? `${Math.round(value * 100)}%` : value.toLocaleString("en");
}

/**
 * Return a figure in words, with its interval if it has one.
 * @param {Series} series
 * @param {number} index
 * @param {Chart["unit"]} unit
 */
export function described(series, index, unit) {
  const interval = series.intervals?.[index]?.map((end) => formatted(end, unit)).join(" to ");
  return formatted(series.values[index], unit) + (interval ? ` (${interval})` : "");
}

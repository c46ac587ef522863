// A locator's explanation: a few plain lines, then the factors of each score.

import { element } from "./dom.js";

/**
 * The fewest decimals, from `least` up, at which the rounded factors still add up to the rounded total.
 * @param {ScoreView} score @param {number} least
 */
function decimalsFor({ value, factors }, least) {
  /** @param {number} decimals */
  const addsUp = (decimals) => {
    const sum = factors.reduce((total, { points }) => total + Number(points.toFixed(decimals)), 0);
    return Math.abs(sum - Number(value.toFixed(decimals))) < 1e-9;
  };
  return [least, least + 1, least + 2].find(addsUp) ?? least + 3;
}

/** @param {ScoreView} score @param {string} totalLabel @param {number} leastDecimals */
export function factorTable(score, totalLabel, leastDecimals) {
  const decimals = decimalsFor(score, leastDecimals);
  /** @param {string} label @param {number} points @param {string} plus */
  const row = (label, points, plus) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element(
        "td",
        { className: points < 0 ? "loss" : "" },
        (points < 0 ? "−" : plus) + Math.abs(points).toFixed(decimals),
      ),
    );
  return element(
    "table",
    {},
    element("tbody", {}, ...score.factors.map(({ label, points }) => row(label, points, "+"))),
    element("tfoot", {}, row(totalLabel, score.value, "")),
  );
}

/** @param {string} title @param {ScoreView} score @param {number} outOf @param {number} decimals */
function partScore(title, score, outOf, decimals) {
  return element(
    "details",
    {},
    element("summary", {}, `${title}: ${score.value.toFixed(decimals)} of ${outOf}`),
    factorTable(score, "Total", decimals),
  );
}

/** @param {string} term @param {string} className @param {string[]} lines */
function plainLines(term, className, lines) {
  if (lines.length === 0) return [];
  return [element("dt", { className }, term), ...lines.map((line) => element("dd", {}, line))];
}

/** @param {ExplanationView} explanation @param {number} percent */
export function whyPanel(explanation, percent) {
  const { summary, helps = [], hurts = [], advice, points, strategy_score, four_factor_score } = explanation;
  return element(
    "div",
    { className: "why", hidden: true },
    element("p", {}, summary),
    element(
      "dl",
      {},
      ...plainLines("Helps", "strong", helps),
      ...plainLines("Hurts", "weak", hurts),
      ...plainLines("Better", "advice", advice ? [advice] : []),
    ),
    element(
      "details",
      {},
      element("summary", {}, `The points behind ${percent}%`),
      factorTable(points, "Total (0 would be 50%)", 1),
    ),
    partScore("Strategy score", strategy_score, 1, 2),
    four_factor_score && partScore("Four-factor score", four_factor_score, 100, 0),
  );
}

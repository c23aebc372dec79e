// From a design row to each outcome's chance and limits, as `predict` gives them.
"use strict";
function chancesAt({ x, offset }, { model, intercept, reference, isUpward, criticalValues }) {
  const total = (values) => values.reduce((a, b) => a + b, 0);
  const dot = (a, b) => total(a.map((value, at) => value * b[at]));
  const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));

  // Each level's chance, the chance of all the others, and its slope in each equation's log odds.
  function nominal(logOdds) {
    const all = [...logOdds];
    all.splice(reference, 0, 0);
    const sizes = all.map((value) => Math.exp(value - Math.max(...all)));
    const shares = sizes.map((size) => size / total(sizes));
    return shares.map((chance, level) => {
      const rest = total(shares.filter((_, at) => at !== level));
      const slopes = shares.map((other, at) => chance * (at === level ? rest : -other));
      slopes.splice(reference, 1);
      return [chance, rest, ...slopes];
    });
  }

  function ordinal(logOdds) {
    const sign = isUpward ? -1 : 1;
    const atMost = [-Infinity, ...logOdds.map((value) => sign * value), Infinity];
    return atMost.slice(1).map((upper, level) => {
      const lower = atMost[level];
      const slopes = logOdds.map((value, cut) => {
        const side = (cut === level) - (cut === level - 1);
        return side * sign * logistic(value) * logistic(-value);
      });
      const chance = lower > 0 ? logistic(-lower) - logistic(-upper) : logistic(upper) - logistic(lower);
      return [chance, logistic(lower) + logistic(-upper), ...slopes];
    });
  }

  // The same, averaged over a random intercept by the trapezoid rule. Its slope comes last.
  function averaged(family, logOdds) {
    const step = 0.5 / Math.max(1, intercept.sd), reach = intercept.sd ? Math.ceil(9 / step) : 0;
    const nodes = Array.from({ length: 2 * reach + 1 }, (_, at) => (at - reach) * step);
    const weights = nodes.map((z) => Math.exp((-z * z) / 2));
    const each = nodes.map((z) =>
      family(logOdds.map((value) => value + z * intercept.sd)).map((own) => [...own, z * total(own.slice(2))]));
    return each[0].map((own, level) => own.map((_, k) => dot(weights, each.map((at) => at[level][k])) / total(weights)));
  }

  function critical(squares) {
    if (!criticalValues.length) return model.critical_value;
    const inverses = model.freedom.map((df) => 1 / df);
    const [least, most] = [Math.min(...inverses), Math.max(...inverses)];
    const df = Math.round((100 * total(squares)) / dot(squares, inverses)) / 100;
    const place = Math.min(Math.max((1 / df - least) / (most - least), 0), 1) * (criticalValues.length - 1) || 0;
    const [below, above] = [Math.floor(place), Math.ceil(place)].map((at) => criticalValues[at]);
    return below * (above / below) ** (place % 1);
  }

  const gradients = model.slots.map((slots) => {
    const gradient = model.estimates.map(() => 0);
    slots.forEach((slot, k) => (gradient[slot] += x[k]));
    return gradient;
  });
  const logOdds = gradients.map((gradient) => dot(gradient, model.estimates) + offset);
  const isUndetermined = (gradient) => model.undetermined.some((direction) =>
    Math.abs(dot(gradient, direction)) > 1e-6 * total(gradient.map((value, k) => Math.abs(value * direction[k]))));
  if (!logOdds.every(Number.isFinite) || gradients.some(isUndetermined)) return null;

  // Wald limits on the log odds of the chance, by the delta method.
  return averaged(model.family === "ordinal" ? ordinal : nominal, logOdds).map(([chance, rest, ...slopes]) => {
    const bySpread = slopes.pop(), root = model.covariance_root;
    const gradient = model.estimates.map((_, k) => dot(slopes, gradients.map((own) => own[k])));
    const squares = root[0].map((_, column) =>
      (dot(gradient, root.map((row) => row[column])) + bySpread * (intercept.root[column] ?? 0)) ** 2);
    const margin = (critical(squares) * Math.sqrt(total(squares))) / (chance * rest) || 0;
    const [low, high] = [-margin, margin].map((shift) => logistic(Math.log(chance / rest) + shift));
    return { chance, low, high };
  });
}

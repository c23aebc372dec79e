(() => {
  "use strict";
  const section = document.getElementById("calculator");
  const facts = JSON.parse(document.getElementById("calculator-facts").textContent);
  const { model } = facts;
  const fields = [...section.querySelectorAll("select")];
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));

  // Each equation's log odds, and their gradient in the coefficients.
  function equations() {
    const x = model.slots[0].map(() => 0);
    let offset = 0;
    for (const term of facts.terms) {
      const at = term.variables.reduce((i, v) => i * fields[v].length + fields[v].selectedIndex, 0);
      if (term.columns.length) term.columns.forEach((column, k) => (x[column] = term.rows[at][k]));
      else offset += term.rows[at][0] ?? 0;
    }
    return model.slots.map((slots) => {
      const gradient = model.estimates.map(() => 0);
      slots.forEach((slot, k) => (gradient[slot] += x[k]));
      return { logOdds: dot(gradient, model.estimates) + offset, gradient };
    });
  }

  // Each level's chance, the chance of all the others, and its slope in each equation's log odds.
  function nominal(logOdds) {
    const all = [...logOdds];
    all.splice(facts.reference, 0, 0);
    const sizes = all.map((value) => Math.exp(value - Math.max(...all)));
    const total = sizes.reduce((a, b) => a + b);
    return sizes.map((size, level) => {
      const chance = size / total;
      const rest = sizes.reduce((sum, other, at) => sum + (at === level ? 0 : other), 0) / total;
      const slopes = sizes.map((other, at) => chance * (at === level ? rest : -other / total));
      slopes.splice(facts.reference, 1);
      return { chance, rest, slopes };
    });
  }

  function ordinal(logOdds) {
    const sign = facts.isUpward ? -1 : 1;
    const atMost = [-Infinity, ...logOdds.map((value) => sign * value), Infinity];
    return atMost.slice(1).map((upper, level) => {
      const lower = atMost[level];
      const slopes = logOdds.map((value, cut) => {
        const side = (cut === level) - (cut === level - 1);
        return side * sign * logistic(value) * logistic(-value);
      });
      const chance = lower > 0 ? logistic(-lower) - logistic(-upper) : logistic(upper) - logistic(lower);
      return { chance, rest: logistic(lower) + logistic(-upper), slopes };
    });
  }

  // Wald limits on the log odds of the chance, by the delta method.
  function limits({ chance, rest, slopes }, rows) {
    const gradient = model.estimates.map((_, k) => dot(slopes, rows.map((row) => row.gradient[k])));
    const spread = model.covariance_root[0].map((_, column) =>
      gradient.reduce((sum, value, k) => sum + value * model.covariance_root[k][column], 0));
    const margin = (model.critical_value * Math.hypot(...spread)) / (chance * rest) || 0;
    return [-margin, margin].map((shift) => logistic(Math.log(chance / rest) + shift));
  }

  function isUndetermined({ gradient }) {
    return model.undetermined.some((direction) => {
      const size = gradient.reduce((sum, value, k) => sum + Math.abs(value * direction[k]), 0);
      return Math.abs(dot(gradient, direction)) > 1e-6 * size;
    });
  }

  function written(chance) {
    const count = Math.round(chance * facts.outOf);
    if (count <= 0) return facts.least;
    return count >= facts.outOf ? facts.most : String(count).replace(/\B(?=(\d{3})+$)/g, facts.thousands);
  }

  function line(text, data = {}) {
    const element = document.createElement("span");
    element.style.display = "block";
    element.textContent = text;
    Object.assign(element.dataset, data);
    return element;
  }

  function answer() {
    const rows = equations();
    if (rows.some(isUndetermined)) return [line(facts.undetermined)];
    const levels = (facts.isOrdinal ? ordinal : nominal)(rows.map((row) => row.logOdds));
    if (levels.some(({ chance }) => !(chance > -1e-12))) return [line(facts.impossible)];
    const isBare = facts.withoutInterval.some((group) =>
      group.every(([field, option]) => fields[field].selectedIndex === option));
    return facts.lines.map(({ level, name, text, bare }) => {
      const [low, high] = limits(levels[level], rows);
      const values = { chance: levels[level].chance, ...(isBare ? {} : { low, high }) };
      const filled = (isBare ? bare : text).replace(/\{(chance|low|high)\}/g, (_, key) => written(values[key]));
      return line(filled, { level: name, ...values });
    });
  }

  const show = () => section.querySelector("output").replaceChildren(...answer());
  section.addEventListener("change", show);
  window.addEventListener("pageshow", show);
  show();
  document.querySelectorAll("[data-needs-script]").forEach((element) => (element.hidden = false));
})();

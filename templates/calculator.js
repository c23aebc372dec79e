// The calculator's fields and its answer. Every word and format comes with the facts.
(() => {
  "use strict";
  const section = document.getElementById("calculator");
  const facts = JSON.parse(document.getElementById("calculator-facts").textContent);
  const controls = [...section.querySelectorAll("select, input")];
  const DAY = 86400000;

  function read(control, field) {
    if (control.options) {
      const value = field.values[control.selectedIndex];
      return { at: control.selectedIndex, size: control.length, value };
    }
    const value = control.valueAsNumber / (control.type === "date" ? DAY : 1);
    const isInside = field.values[0] <= value && value <= field.values[1];
    return { value, fault: Number.isNaN(value) ? field.blank : isInside ? null : field.outside };
  }

  // Whole counts that add up: what rounding down leaves over goes to the largest remainders.
  function apportioned(chances) {
    const exact = chances.map((chance) => Math.max(chance, 0) * facts.outOf);
    const counts = exact.map(Math.floor);
    const byRemainder = exact.map((_, at) => at).sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
    byRemainder.slice(0, counts.reduce((left, count) => left - count, facts.outOf)).forEach((at) => counts[at]++);
    return counts;
  }

  function written(count) {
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

  function answer(fields) {
    const holds = (group) => Object.entries(group).every(([name, value]) => fields.get(name).value === value);
    const faults = [...fields.values()].map((field) => field.fault).filter(Boolean);
    if (faults.length) return faults.map((fault) => line(fault));
    const nobody = facts.nobody.find(({ values, variable, lacking, ends }) => {
      const { value } = fields.get(variable);
      return holds(values) && (ends ? value < ends[0] || value > ends[1] : lacking.includes(value));
    });
    if (nobody) return [line(nobody.text)];
    const levels = chancesAt(designRow(facts.terms, facts.model.slots[0].length, fields), facts);
    if (!levels) return [line(facts.undetermined)];
    if (levels.some(({ chance }) => !(chance > -1e-12))) return [line(facts.impossible)];
    const counts = apportioned(levels.map(({ chance }) => chance));
    const isBare = facts.withoutInterval.some(holds);
    return facts.lines.map(({ level, name, text, bare, counted }) => {
      const { chance, low, high } = levels[level], count = counts[level];
      const empty = counted.find((group) => holds(group.values));
      if (empty) return line(empty.text, { level: name });
      const shown = {
        chance: count,
        low: Math.min(count, Math.round(low * facts.outOf)),
        high: Math.max(count, Math.round(high * facts.outOf)),
      };
      const filled = (isBare ? bare : text).replace(/\{(chance|low|high)\}/g, (_, key) => written(shown[key]));
      return line(filled, { level: name, chance, ...(isBare ? {} : { low, high }) });
    });
  }

  function show() {
    const fields = new Map(facts.fields.map((field, at) => [field.name, read(controls[at], field)]));
    [...fields.values()].forEach(({ fault }, at) => {
      const control = controls[at];
      control.setAttribute("aria-invalid", Boolean(fault));
      // A closed menu cuts a long choice short, and such choices often differ only at the end.
      control.closest(".long")?.querySelector("small").replaceChildren(control.selectedOptions[0].text);
    });
    section.querySelector("output").replaceChildren(...answer(fields));
  }

  section.addEventListener("input", show);
  section.addEventListener("change", show);
  window.addEventListener("pageshow", show);
  show();
  document.querySelectorAll("[data-needs-script]").forEach((element) => (element.hidden = false));
})();

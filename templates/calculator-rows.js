// From the calculator's fields to a design row. logitreport/results/calculator.py has the records.
"use strict";
function designRow(terms, width, fields) {
  const place = (names) => names.reduce((at, name) => at * fields.get(name).size + fields.get(name).at, 0);
  const operations = {
    c: (...all) => all,
    sum: (...all) => all.reduce((a, b) => a + b, 0),
    negate: (a) => -a,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "^": (a, b) => a ** b,
    "%%": (a, b) => (a % b && a < 0 !== b < 0 ? (a % b) + b : a % b),
    "%/%": (a, b) => Math.round((a - operations["%%"](a, b)) / b),
    "%in%": (a, ...all) => all.includes(a),
    "==": (a, b) => a === b,
    "!=": (a, b) => a !== b,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
    "!": (a) => a === 0,
    "&": (a, b) => a !== 0 && b !== 0,
    "|": (a, b) => a !== 0 || b !== 0,
    ifelse: (test, yes, no) => (test ? yes : no),
    log: (a, base = Math.E) => Math.log(a) / Math.log(base),
    pmin: Math.min,
    pmax: Math.max,
  };

  function pieces(x, edges, table) {
    const piece = edges.slice(1, -1).filter((edge) => x >= edge).length;
    const share = (x - edges[piece]) / (edges[piece + 1] - edges[piece]);
    const columns = table.length / (edges.length - 1);
    const own = table.slice(piece * columns, (piece + 1) * columns);
    return own.map((powers) => powers.reduce((sum, value) => sum * share + value));
  }

  function orthogonal(x, [centres, norms]) {
    const all = [1];
    centres.forEach((centre, k) => all.push((x - centre) * all[k] - (k && (norms[k] / norms[k - 1]) * all[k - 1])));
    return all.map((value, k) => value / Math.sqrt(norms[k])).slice(1);
  }

  function follow({ kind, parts = [], variables, values, table }) {
    const given = parts.map((part) => follow(part)[0]);
    if (kind === "constant") return values;
    if (kind === "typed") return [fields.get(variables[0]).value];
    if (kind === "menus") return table[place(variables)];
    if (kind === "pieces") return pieces(given[0], values, table);
    if (kind === "poly") return orthogonal(given[0], table);
    return [(operations[kind] ?? Math[kind])(...given)].flat().map(Number);
  }

  const row = { x: Array(width).fill(0), offset: 0 };
  for (const { variables, columns, rows, bands = [], numbers = [] } of terms) {
    const at = bands.reduce((at, band) => at * band.levels + follow(band.recipe)[0], place(variables));
    const values = numbers.map(follow).reduce((left, right) => left.flatMap((a) => right.map((b) => a * b)), rows[at]);
    if (columns.length) columns.forEach((column, k) => (row.x[column] = values[k] ?? NaN));
    else row.offset += values[0];
  }
  return row;
}

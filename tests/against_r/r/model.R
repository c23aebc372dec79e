# From a spec and its data to a model: one row for each individual, and R's own design matrix.

suppressMessages(library(splines))
`%or%` <- function(value, default) if (is.null(value)) default else value

# The response as a column `outcome`, with counts expanded into rows.
individuals <- function(spec, data, formula) {
  response <- formula[[2]]
  times <- if (is.null(spec$frequency)) rep(1, nrow(data)) else data[[spec$frequency]]
  value <- eval(response, data)
  if (is.matrix(value)) {
    times <- times * value
    data <- data[rep(seq_len(nrow(data)), ncol(value)), ]
    value <- factor(rep(colnames(value), each = nrow(value)), colnames(value))
  }
  data$outcome <- if (is.null(spec$levels)) factor(value) else factor(value, unlist(spec$levels))
  data[rep(seq_len(nrow(data)), c(times)), ]
}

# Of all the rows: a filter or a gap only marks a subpopulation.
survey_design <- function(spec, data) {
  if (!is.null(spec$errors) || is.null(c(spec$sampling_weights, spec$strata))) return(NULL)
  data <- data[complete.cases(data[c(spec$cluster, spec$sampling_weights, spec$strata)]), ]
  column <- function(name) if (!is.null(name)) reformulate(name)
  survey::svydesign(
    column(spec$cluster) %or% ~1, strata = column(spec$strata), fpc = column(spec$population_size),
    weights = rep(1, nrow(data)), data = data, nest = TRUE
  )
}

build_model <- function(spec, data) {
  formula <- formula(terms(as.formula(spec$formula), data = data, simplify = FALSE))
  data <- individuals(spec, data, formula)
  data$place <- seq_len(nrow(data))
  design <- survey_design(spec, data)
  if (!is.null(spec$filter)) data <- data[eval(str2lang(spec$filter), data), ]
  for (name in names(data)[sapply(data, is.character)]) {
    data[[name]] <- factor(data[[name]])
    base <- spec$variables[[name]]$reference
    if (!is.null(base)) data[[name]] <- relevel(data[[name]], base)
  }
  # Knots and centres are learned before incomplete rows go, as in glm.
  terms <- terms(model.frame(formula[-2], data, na.action = na.pass))
  needed <- c("outcome", all.vars(terms), spec$cluster, spec$sampling_weights)
  rows <- droplevels(data[complete.cases(data[names(data) %in% needed]), ])
  frame <- model.frame(terms, rows, drop.unused.levels = TRUE)
  x <- model.matrix(terms, frame)
  weight <- if (is.null(spec$sampling_weights)) rep(1, nrow(rows)) else rows[[spec$sampling_weights]]
  levels <- levels(rows$outcome)
  target <- as.character(spec$target %or% if (is.matrix(eval(formula[[2]], data))) levels[1] else 1)
  model <- list(
    spec = spec, family = spec$family, data = data, rows = rows, terms = terms,
    xlevels = .getXlevels(terms, frame), assign = attr(x, "assign"),
    offset = model.offset(frame) %or% numeric(nrow(x)), y = as.integer(rows$outcome),
    weight = weight / mean(weight), levels = levels, target = target,
    base = if (spec$family == "binary") which(levels != target)
      else match(spec$reference %or% tail(levels, 1), levels),
    sign = if (target == levels[1]) 1 else -1,
    cluster = if (!is.null(spec$cluster)) rows[[spec$cluster]],
    robust = !is.null(c(spec$cluster, spec$sampling_weights, spec$strata)) || identical(spec$errors, "robust")
  )
  model$survey <- design
  model$reduced <- is.null(spec$errors) && !is.null(spec$cluster) && is.null(design)
  free <- c(0, match(unlist(spec$nonparallel), labels(terms)))
  with_columns(model, x, own = spec$family != "ordinal" | model$assign %in% free)
}

# `own` columns have a coefficient in each equation. `x` keeps only those that are not aliased.
with_columns <- function(model, design, own) {
  equations <- length(model$levels) - 1
  ordered <- order(!own)
  decomposed <- qr(design[, ordered, drop = FALSE], tol = 1e-9)
  kept <- ordered[decomposed$pivot[seq_len(decomposed$rank)]]
  model$design <- design
  model$design_own <- own
  model$kept <- kept
  model$x <- design[, kept, drop = FALSE]
  model$own <- own[kept]
  model$loadings <- qr.coef(qr(model$x, tol = 1e-12), design)
  starts <- cumsum(c(0, ifelse(model$own, equations, 1)))
  model$size <- tail(starts, 1)
  model$slots <- outer(seq_len(equations) - 1, model$own) + rep(head(starts, -1) + 1, each = equations)
  model
}

only_columns <- function(model, columns) {
  with_columns(model, model$design[, columns, drop = FALSE], model$design_own[columns])
}

equation_names <- function(model) {
  switch(model$family,
    binary = NA,
    nominal = model$levels[-model$base],
    ordinal = paste0(head(model$levels, -1), "|", model$levels[-1])
  )
}

# The design and offset of these rows, with some variables set.
encode <- function(model, rows, setting = list()) {
  rows[names(setting)] <- setting
  frame <- suppressWarnings(model.frame(model$terms, rows, xlev = model$xlevels))
  list(design = model.matrix(model$terms, frame), offset = model.offset(frame) %or% 0)
}

is_estimable <- function(model, design) {
  max(abs(design - design[, model$kept, drop = FALSE] %*% model$loadings)) < 1e-7
}

# The g for which g'beta is this design row's log odds in one equation.
functional <- function(model, row, equation) {
  g <- replace(numeric(model$size), model$slots[equation, ], row[model$kept])
  if (is_estimable(model, t(row))) g else g * NA
}

log_odds <- function(model, beta, x = model$x, offset = model$offset) {
  x %*% t(matrix(beta[model$slots], nrow(model$slots))) + offset
}

# Rows down, levels across.
chances <- function(model, eta) {
  if (model$family == "ordinal") {
    below <- 1 / (1 + exp(-model$sign * eta))
    return(cbind(below, 1) - cbind(0, below))
  }
  odds <- matrix(1, nrow(eta), ncol(eta) + 1)
  odds[, -model$base] <- exp(eta)
  odds / c(odds %*% rep(1, ncol(odds)))
}

variables_of <- function(model) lapply(labels(model$terms), function(one) all.vars(str2lang(one)))

partners <- function(model, name) {
  setdiff(unlist(Filter(function(names) name %in% names, variables_of(model))), name)
}

# Each level; 0 and 1; the spec's `compare`; or the quartiles.
compared_values <- function(model, name) {
  column <- model$data[[name]]
  if (is.factor(column)) return(levels(model$rows[[name]]))
  if (all(column %in% c(0, 1, NA))) return(c(0, 1))
  unlist(model$spec$variables[[name]]$compare) %or% unname(quantile(column, c(0.25, 0.75), TRUE))
}

# Each combination of the values of the variables that this one interacts with.
givens <- function(model, name) {
  at <- sapply(partners(model, name), compared_values, model = model, simplify = FALSE)
  if (!length(at)) return(list(setNames(list(), character())))
  grid <- expand.grid(at, stringsAsFactors = FALSE, KEEP.OUT.ATTRS = FALSE)
  lapply(seq_len(nrow(grid)), function(i) as.list(grid[i, , drop = FALSE]))
}

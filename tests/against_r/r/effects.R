# Coefficients, odds ratios and term tests, in the shape of results.json.

each <- function(values, f) do.call(c, lapply(values, f)) %or% list()
with_value <- function(setting, name, value) c(setting, setNames(list(value), name))
predictor_names <- function(model) unique(unlist(variables_of(model)))

coefficients <- function(fit) {
  model <- fit$model
  each(seq_len(ncol(model$design)), function(column) {
    outcomes <- if (model$design_own[column]) equation_names(model) else NA
    lapply(seq_along(outcomes), function(j) {
      g <- functional(model, diag(ncol(model$design))[column, ], j)
      c(
        list(term = colnames(model$design)[column], outcome = outcomes[j]),
        wald_contrast(fit, g)[c("estimate", "std_error")]
      )
    })
  })
}

# Each comparison, with the difference between its two design rows.
comparisons <- function(model) {
  each(predictor_names(model), function(name) {
    values <- compared_values(model, name)
    each(givens(model, name), function(given) {
      at <- lapply(values, function(v) encode(model, model$rows[1, ], with_value(given, name, v)))
      lapply(seq_along(values)[-1], function(k) list(
        names = list(variable = name, from = values[1], to = values[k], given = given),
        row = c(at[[k]]$design - at[[1]]$design), shift = at[[k]]$offset - at[[1]]$offset
      ))
    })
  })
}

ratios <- function(fit, comparison) {
  model <- fit$model
  outcomes <- if (any(comparison$row[model$design_own] != 0)) equation_names(model) else NA
  lapply(seq_along(outcomes), function(j) {
    contrast <- if (fit$profile) profile_contrast else wald_contrast
    found <- contrast(fit, functional(model, comparison$row, j), comparison$shift)
    limits <- lapply(found[c("estimate", "ci_low", "ci_high")], exp)
    c(comparison$names, outcome = outcomes[j], limits, p_value = found$p_value)
  })
}

odds_ratios <- function(fit) each(comparisons(fit$model), function(one) ratios(fit, one))

# From a model with only the variable and those that interactions join it to.
unadjusted <- function(fit) {
  model <- fit$model
  each(comparisons(model), function(one) {
    joined <- one$names$variable
    for (step in 1:3) joined <- union(joined, unlist(lapply(joined, partners, model = model)))
    terms <- which(sapply(variables_of(model), function(names) all(names %in% joined)))
    columns <- model$assign %in% c(0, terms)
    one$row <- one$row[columns]
    lapply(ratios(fit_model(only_columns(model, columns), fit$is_firth), one), function(found) {
      c(head(found, -4), list(unadjusted = tail(found, 4)))
    })
  })
}

# For models in which each variable has at most one partner.
ratios_of_ratios <- function(fit) {
  all <- comparisons(fit$model)
  each(all, function(one) {
    first <- Find(function(other) identical(other$names[1:3], one$names[1:3]), all)
    if (identical(first, one)) return(NULL)
    names <- c(one$names, list(against = first$names$given))
    ratios(fit, list(names = names, row = one$row - first$row, shift = one$shift - first$shift))
  })
}

# The statistic and degrees of freedom for leaving out some terms; and Wald's constraints.
loss_without <- function(fit, terms) {
  model <- fit$model
  columns <- !model$assign %in% terms
  if (all(columns)) return(c(0, 0))
  smaller <- only_columns(model, columns)
  span <- matrix(0, model$size, smaller$size)
  loadings <- model$loadings[, which(columns)[smaller$kept]]
  for (j in seq_len(nrow(model$slots))) span[model$slots[j, ], smaller$slots[j, ]] <- loadings
  df <- model$size - smaller$size
  if (df == 0) return(c(0, 0))
  if (model$robust) {
    held <- t(MASS::Null(span))
    values <- held %*% fit$beta
    statistic <- t(values) %*% solve(held %*% fit$covariance %*% t(held), values)
    return(structure(c(statistic, df), held = held))
  }
  top <- if (fit$is_firth) climb(fit$objective, 0 * fit$beta, span, fit$bread)
    else maximum_likelihood(smaller)
  c(2 * (fit$value - top$value), df)
}

# Type II: each term after all others but those that contain it.
term_tests <- function(fit) {
  factors <- attr(fit$model$terms, "factors") > 0
  lapply(seq_len(ncol(factors)), function(term) {
    containing <- which(colSums(factors[factors[, term], , drop = FALSE]) == sum(factors[, term]))
    larger <- loss_without(fit, containing)
    smaller <- loss_without(fit, setdiff(containing, term))
    found <- c(larger) - c(smaller)
    held <- attr(larger, "held") %or% diag(found[2])
    if (!is.null(attr(smaller, "held"))) {
      held <- t(MASS::Null(held %*% fit$covariance %*% t(attr(smaller, "held")))) %*% held
    }
    statistic <- if (found[2] > 0) found[1] else NA
    list(
      term = colnames(factors)[term], df = found[2], statistic = statistic,
      p_value = if (found[2] > 0) wald_p_value(fit, statistic, held) else NA
    )
  })
}

fit_statistics <- function(fit) {
  model <- fit$model
  n <- length(model$y)
  own <- log_likelihood(model, fit$beta)
  intercepts <- model$assign == 0
  null <- if (any(intercepts)) maximum_likelihood(only_columns(model, intercepts))$value
    else log_likelihood(model, 0 * fit$beta)
  list(
    lr_statistic = 2 * (own - null), lr_df = model$size - any(intercepts) * nrow(model$slots),
    aic = 2 * model$size - 2 * own, bic = log(n) * model$size - 2 * own, mcfadden_r2 = 1 - own / null,
    nagelkerke_r2 = (1 - exp(2 * (null - own) / n)) / (1 - exp(2 * null / n))
  )
}

# Probabilities, with delta-method errors from numerical derivatives, and how well they predict.

# The mean chance of each level over some encoded rows, with its derivatives.
mean_chances <- function(fit, encoded, weight = 1) {
  model <- fit$model
  mean_at <- function(beta) {
    eta <- log_odds(model, beta, encoded$design[, model$kept, drop = FALSE], encoded$offset)
    c(weight %*% chances(model, eta)) / sum(weight)
  }
  known <- if (is_estimable(model, encoded$design)) 1 else NA
  list(
    estimate = known * mean_at(fit$for_chances),
    gradient = known * numDeriv::jacobian(mean_at, fit$for_chances, method = "complex")
  )
}

with_limits <- function(fit, found, link = make.link("logit"), every_level = FALSE) {
  model <- fit$model
  shown <- seq_along(model$levels)
  if (model$family == "binary" && !every_level) shown <- shown[-model$base]
  lapply(shown, function(k) {
    error <- sqrt(c(found$gradient[k, ] %*% fit$covariance %*% found$gradient[k, ]))
    centre <- link$linkfun(found$estimate[k])
    limits <- link$linkinv(centre + c(-1, 1) * critical(fit, found$gradient[k, ]) * error / link$mu.eta(centre))
    list(
      outcome = model$levels[k], estimate = found$estimate[k], std_error = error,
      ci_low = limits[1], ci_high = limits[2]
    )
  })
}

# A given category is averaged over its own rows. An outcome that a level lacks has a chance of 0.
averaged <- function(fit, setting, given = list()) {
  model <- fit$model
  weight <- model$weight
  for (name in names(given)) {
    if (length(unique(model$rows[[name]])) == 2 || is.factor(model$rows[[name]])) {
      weight <- weight * (model$rows[[name]] == given[[name]])
    }
  }
  found <- mean_chances(fit, encode(model, model$rows, c(given, setting)), weight)
  counts <- tabulate(model$y[model$rows[[names(setting)]] == setting[[1]]], length(model$levels))
  found$is_whole <- !is.character(setting[[1]]) || all(counts > 0)
  found$lacking <- model$levels[counts == 0 & !found$is_whole]
  found
}

probabilities <- function(fit) {
  each(predictor_names(fit$model), function(name) {
    each(compared_values(fit$model, name), function(value) {
      found <- averaged(fit, with_value(list(), name, value))
      lapply(with_limits(fit, found), function(one) {
        if (!found$is_whole) one <- c(one["outcome"], if (one$outcome %in% found$lacking) list(estimate = 0))
        c(list(variable = name, value = value), one)
      })
    })
  })
}

# The delta method's limits, kept within what those of the two chances allow.
differences <- function(fit) {
  named <- lapply(comparisons(fit$model), `[[`, "names")
  overall <- lapply(named, function(one) replace(one, "given", list(one$given[0])))
  named <- c(overall, named)
  each(named[!duplicated(lapply(named, unlist))], function(one) {
    ends <- lapply(one[c("to", "from")], function(v) averaged(fit, with_value(list(), one$variable, v), one$given))
    found <- with_limits(fit, Map(`-`, ends$to[1:2], ends$from[1:2]), make.link("identity"))
    Map(function(entry, to, from) {
      entry$ci_low <- max(entry$ci_low, to$ci_low - from$ci_high)
      entry$ci_high <- min(entry$ci_high, to$ci_high - from$ci_low)
      c(one, if (ends$to$is_whole && ends$from$is_whole) entry else entry["outcome"])
    }, found, with_limits(fit, ends$to), with_limits(fit, ends$from))
  })
}

profiles <- function(fit) {
  unname(Map(function(name, values) {
    found <- mean_chances(fit, encode(fit$model, fit$model$rows[1, ], values))
    list(name = name, chances = with_limits(fit, found))
  }, names(fit$model$spec$profiles), fit$model$spec$profiles))
}

# For each new row, the columns that `predict` writes.
predictions <- function(fit, rows) {
  lapply(seq_len(nrow(rows)), function(i) {
    found <- mean_chances(fit, encode(fit$model, rows[i, ]))
    each(with_limits(fit, found, every_level = TRUE), function(one) {
      setNames(one[c("estimate", "ci_low", "ci_high")], paste0("p_", one$outcome, c("", "_low", "_high")))
    })
  })
}

# Fieller's limits are where the Wald test of the wanted log odds just rejects.
inverse_predictions <- function(fit, given) {
  model <- fit$model
  name <- model$spec$inverse$variable
  each(seq_len(nrow(model$slots)), function(j) lapply(model$spec$inverse$probabilities, function(p) {
    z <- function(log_value) {
      at <- encode(model, model$rows[1, ], with_value(given, name, exp(log_value)))
      found <- wald_contrast(fit, functional(model, c(at$design), j), at$offset - qlogis(p))
      found$estimate / found$std_error
    }
    roots <- sapply(c(0, -1, 1) * critical(fit, 1), function(wanted) {
      if ((z(-8) > wanted) == (z(8) > wanted)) return(NA)
      exp(uniroot(function(v) z(v) - wanted, c(-8, 8), tol = 1e-12)$root)
    })
    list(
      probability = p, outcome = equation_names(model)[j], given = given,
      estimate = roots[1], ci_low = min(roots), ci_high = max(roots)
    )
  }))
}

prediction <- function(fit) {
  model <- fit$model
  events <- diag(length(model$levels))
  names <- model$levels
  if (model$family == "ordinal") {
    events <- head(lower.tri(events, diag = TRUE) == (model$sign > 0), -1) + 0
    names <- equation_names(model)
  } else if (model$family == "binary") {
    events <- events[-model$base, , drop = FALSE]
    names <- model$target
  }
  predicted <- chances(model, log_odds(model, fit$for_chances)) %*% t(events)
  happened <- t(events)[model$y, , drop = FALSE]
  area <- function(k) {
    p <- round(predicted[, k], 12)
    if (is.null(c(model$cluster, model$spec$sampling_weights))) {
      limits <- pROC::ci.auc(pROC::roc(happened[, k], p, levels = 0:1, direction = "<"))
      return(list(estimate = limits[2], ci_low = limits[1], ci_high = limits[3]))
    }
    pairs <- outer(model$weight * happened[, k], model$weight * (1 - happened[, k]))
    list(estimate = weighted.mean((1 + sign(outer(p, p, `-`))) / 2, pairs), ci_low = NA, ci_high = NA)
  }
  list(
    outcomes = lapply(seq_along(names), function(k) list(outcome = names[k], auc = area(k))),
    brier = mean(model$weight * (happened - predicted)^2)
  )
}

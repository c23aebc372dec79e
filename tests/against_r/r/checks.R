# The checks on a fit.

# Brant (1990): one binary fit at each cut, and a Wald test that their slopes are equal.
proportional_odds <- function(fit, with_nominal) {
  model <- fit$model
  apart <- with_columns(model, model$design, rep(TRUE, ncol(model$design)))
  cuts <- lapply(seq_len(nrow(model$slots)), function(j) {
    y <- 1 + ((model$y <= j) == (model$sign > 0))
    binary <- modifyList(model, list(family = "binary", y = y, levels = 1:2, base = 1))
    binary <- with_columns(binary, model$design, apart$design_own)
    found <- by_glm(binary)
    c(found, list(p = plogis(c(log_odds(binary, found$beta))), scores = scores(binary, found$beta)))
  })
  beta <- numeric(apart$size)
  bread <- meat <- matrix(0, apart$size, apart$size)
  stacked <- matrix(0, length(model$y), apart$size)
  for (j in seq_along(cuts)) {
    own <- apart$slots[j, ]
    beta[own] <- cuts[[j]]$beta
    bread[own, own] <- cuts[[j]]$bread
    stacked[, own] <- cuts[[j]]$scores
    for (k in seq_along(cuts)) {
      both <- cuts[[if (model$sign > 0) min(j, k) else max(j, k)]]$p
      meat[own, apart$slots[k, ]] <- crossprod(apart$x, (both - cuts[[j]]$p * cuts[[k]]$p) * apart$x)
    }
  }
  covariance <- if (model$robust) sandwich(model, bread, stacked) else bread %*% meat %*% bread
  test <- function(columns) {
    held <- kronecker(diag(ncol(apart$x))[columns, , drop = FALSE], diff(diag(length(cuts))))
    statistic <- c(t(held %*% beta) %*% solve(held %*% covariance %*% t(held), held %*% beta))
    list(statistic = statistic, df = nrow(held), p_value = wald_p_value(fit, statistic, held, TRUE))
  }
  by_cut <- modifyList(fit, list(beta = beta, covariance = covariance, profile = FALSE))
  by_cut$model <- apart
  found <- c(test(!model$design_own), list(
    variables = each(predictor_names(model), function(name) {
      terms <- which(sapply(variables_of(model), is.element, el = name))
      columns <- model$assign %in% terms & !model$design_own
      if (any(columns)) list(c(variable = name, test(columns)))
    }),
    cut_odds_ratios = odds_ratios(by_cut)
  ))
  if (!with_nominal) return(found)
  apart$family <- "nominal"
  apart$base <- if (model$sign > 0) length(model$levels) else 1
  apart$spec$intervals <- "wald"
  c(found, list(nominal_odds_ratios = odds_ratios(fit_model(apart, FALSE))))
}

# The score test of a slope at each cut, with the expected information.
score_test <- function(fit) {
  model <- fit$model
  apart <- with_columns(model, model$design, rep(TRUE, ncol(model$design)))
  beta <- replace(numeric(apart$size), apart$slots, fit$beta[model$slots])
  fitted <- chances(model, log_odds(model, fit$beta))
  information <- 0
  for (k in seq_along(model$levels)) {
    if_seen <- scores(modifyList(apart, list(y = rep(k, length(model$y)))), beta)
    information <- information + crossprod(if_seen * sqrt(fitted[, k] / model$weight))
  }
  bread <- solve(information)
  covariance <- if (model$robust) sandwich(model, bread, scores(apart, beta)) else bread
  held <- kronecker(diag(ncol(apart$x))[!model$design_own, , drop = FALSE], diff(diag(nrow(model$slots))))
  step <- held %*% bread %*% colSums(scores(apart, beta))
  statistic <- c(t(step) %*% solve(held %*% covariance %*% t(held), step))
  list(test = "score", statistic = statistic, p_value = pchisq(statistic, nrow(held), lower.tail = FALSE))
}

# Rao's score test for hinges at the quartiles.
bends <- function(fit, name) {
  model <- fit$model
  values <- model$rows[[name]]
  hinges <- pmax(outer(values, quantile(values, c(0.25, 0.75)), `-`), 0)
  own <- c(model$design_own, rep(model$family != "ordinal", 2))
  wider <- with_columns(model, cbind(model$design, hinges), own)
  beta <- c(fit$beta, numeric(wider$size - model$size))
  by_row <- scores(wider, beta)
  inverse <- solve(observed_information(wider, beta))
  step <- tail(c(inverse %*% colSums(by_row)), -model$size)
  covariance <- if (model$robust) sandwich(model, inverse, by_row) else inverse
  new <- -seq_len(model$size)
  p_value <- pchisq(c(step %*% solve(covariance[new, new], step)), length(step), lower.tail = FALSE)
  list(variables = list(list(variable = name, p_value = p_value)))
}

influence <- function(fit) {
  distances <- cooks.distance(binary_glm(fit$model, start = fit$beta))
  list(number = sum(distances > 0.5), rows = list(list(distance = max(distances))))
}

# Fox and Monette's (1992) generalised inflation of the design's columns, to the power 1/df.
collinearity <- function(fit) {
  model <- fit$model
  r <- cov.wt(model$design[, -1], model$weight, cor = TRUE)$cor
  inflation <- sapply(seq_along(labels(model$terms)), function(term) {
    own <- model$assign[-1] == term
    (det(r[own, own, drop = FALSE]) * det(r[!own, !own, drop = FALSE]) / det(r))^(1 / sum(own))
  })
  list(largest = max(inflation))
}

pearson <- function(fit, groups) {
  model <- fit$model
  expected <- rowsum(chances(model, log_odds(model, fit$beta)), groups)
  observed <- rowsum(diag(length(model$levels))[model$y, ], groups)
  statistic <- sum((observed - expected)^2 / expected)
  df <- nrow(expected) * (ncol(expected) - 1) - model$size
  list(statistic = statistic, df = df, p_value = pchisq(statistic, df, lower.tail = FALSE))
}

# Where rows of counts scatter more than chance allows, the groups are judged by the rest of that.
lack_of_fit <- function(fit) {
  rows <- fit$model$rows
  found <- pearson(fit, interaction(rows[predictor_names(fit$model)]))
  if (!startsWith(fit$model$spec$formula, "cbind")) return(found)
  whole <- pearson(fit, sub("[.].*", "", rownames(rows)))
  left <- whole$df - found$df
  rest <- max((whole$statistic - found$statistic) / left, 1)
  if (whole$p_value < 0.05) found$p_value <- pf(found$statistic / found$df / rest, found$df, left, lower.tail = FALSE)
  found
}

overdispersion <- function(fit, data) {
  fitted <- glm(as.formula(fit$model$spec$formula), quasibinomial, data, epsilon = 1e-13)
  list(dispersion = summary(fitted)$dispersion, df = df.residual(fitted))
}

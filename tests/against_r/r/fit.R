# Estimates and covariances from R's own fitters, and intervals for contrasts.

agree <- function(ours, theirs, tolerance = 1e-6) {
  stopifnot(all.equal(c(unname(ours)), c(unname(theirs)), tolerance = tolerance))
}

binary_glm <- function(model, ...) {
  suppressWarnings(glm(
    model$y != model$base ~ 0 + model$x, binomial,
    weights = model$weight, offset = model$offset, ...
  ))
}

by_glm <- function(model) {
  first <- binary_glm(model, epsilon = 1e-13, maxit = 100)
  fitted <- binary_glm(model, start = coef(first)) # glm's covariance lags one step behind
  list(beta = coef(fitted), bread = vcov(fitted), value = -deviance(fitted) / 2)
}

by_vglm <- function(model) {
  run <- function(...) suppressWarnings(VGAM::vglm(
    factor(model$y) ~ 0 + model$x, VGAM::multinomial(refLevel = model$base),
    weights = model$weight, smart = FALSE, ...
  ))
  fitted <- run(coefstart = run(epsilon = 1e-12, maxit = 100)@coefficients)
  list(beta = fitted@coefficients, bread = VGAM::vcov(fitted), value = -VGAM::deviance(fitted) / 2)
}

# clm has log odds(Y <= j) = theta_j + own - shared - offset.
by_clm <- function(model) {
  sizes <- sqrt(colMeans(model$x^2)) # clm fails on columns of very different sizes
  x <- t(t(model$x) / sizes)
  data <- list(
    y = factor(model$y), w = model$weight, shift = -model$sign * model$offset,
    shared = x[, !model$own, drop = FALSE], own = x[, model$own, drop = FALSE][, -1]
  )
  fitted <- suppressWarnings(do.call(ordinal::clm, c(
    list(if (all(model$own)) y ~ offset(shift) else y ~ shared + offset(shift)),
    if (sum(model$own) > 1) list(nominal = ~own),
    list(data = data, weights = quote(w), control = list(gradTol = 1e-10, relTol = 1e-10))
  )))
  by <- replace(numeric(model$size), model$slots, (ifelse(model$own, 1, -1) / sizes)[col(model$slots)])
  list(beta = model$sign * by * coef(fitted), bread = vcov(fitted) * outer(by, by), value = fitted$logLik)
}

maximum_likelihood <- function(model) {
  found <- switch(model$family, binary = by_glm, nominal = by_vglm, ordinal = by_clm)(model)
  agree(log_likelihood(model, found$beta), found$value, 1e-9)
  found
}

firth <- function(model) {
  control <- list(type = "AS_mean", epsilon = 1e-9, maxit = 2000, slowit = 0.5)
  beta <- if (model$family == "binary") {
    coef(binary_glm(model, method = brglm2::brglmFit, control = control))
  } else {
    data <- list(y = factor(model$y), x = model$x, w = model$weight)
    c(coef(suppressWarnings(
      brglm2::brmultinom(y ~ 0 + x, data, weights = w, ref = model$base, control = control)
    )))
  }
  penalised <- objective(model, firth = TRUE)
  bread <- solve(fisher_information(model, beta))
  stopifnot(max(abs(chol(bread) %*% penalised$gradient(beta))) < 1e-5)
  list(beta = beta, bread = bread, value = penalised$value(beta))
}

# After Firth, logitreport lets no contrast's robust error fall below the model's own.
no_narrower <- function(covariance, floor) {
  root <- chol(floor)
  relative <- eigen(t(solve(root)) %*% covariance %*% solve(root), symmetric = TRUE)
  crossprod(sqrt(pmax(relative$values, 1)) * t(relative$vectors) %*% root)
}

fit_model <- function(model, is_firth) {
  fit <- lapply(if (is_firth) firth(model) else maximum_likelihood(model), unname)
  fit$covariance <- fit$bread
  if (model$robust) fit$covariance <- sandwich(model, fit$bread, scores(model, fit$beta))
  df <- design_df(model)
  fit$df <- function(held) df
  if (model$reduced) fit <- modifyList(fit, bias_reduced(model, fit$beta, fit$bread))
  if (model$robust && is_firth) fit$covariance <- no_narrower(fit$covariance, fit$bread)
  c(fit, list(
    model = model, is_firth = is_firth, objective = objective(model, is_firth),
    profile = !model$robust && !identical(model$spec$intervals, "wald")
  ))
}

wald_contrast <- function(fit, g, shift = 0) {
  estimate <- sum(g * fit$beta) + shift
  error <- sqrt(c(g %*% fit$covariance %*% g))
  list(
    estimate = estimate, std_error = error, ci_low = estimate - critical(fit, g) * error,
    ci_high = estimate + critical(fit, g) * error, p_value = 2 * pt(-abs(estimate / error), fit$df(rbind(g)))
  )
}

profile_contrast <- function(fit, g, shift = 0) {
  found <- wald_contrast(fit, g, shift)
  if (anyNA(g) || all(g == 0)) return(found)
  others <- MASS::Null(g)
  # Each search starts from the nearest one before it, moving as the quadratic would.
  seen <- list(fit$beta)
  along <- c(fit$bread %*% g) / found$std_error^2
  loss <- function(value) {
    gaps <- value - shift - sapply(seen, `%*%`, g)
    nearest <- which.min(abs(gaps))
    gap <- gaps[nearest]
    while (!is.finite(fit$objective$value(seen[[nearest]] + gap * along))) gap <- gap / 2
    top <- climb(fit$objective, seen[[nearest]] + gap * along, others, fit$bread)
    seen[[length(seen) + 1]] <<- top$beta
    if (gap == gaps[nearest]) max(2 * (fit$value - top$value), 0) else loss(value)
  }
  limit <- function(side) {
    beyond <- function(errors) sqrt(loss(found$estimate + side * errors * found$std_error)) - critical(fit, g)
    errors <- 0
    repeat if (beyond(errors <- errors + 1 + errors / 4) > 0) break
    found$estimate + side * found$std_error * uniroot(beyond, c((errors - 1) * 0.8, errors), tol = 1e-7)$root
  }
  modifyList(found, list(
    ci_low = limit(-1), ci_high = limit(1), p_value = pchisq(loss(0), 1, lower.tail = FALSE)
  ))
}

# Puhr et al. (2017): after Firth, the intercepts are fitted again without the penalty.
for_chances <- function(fit) {
  if (!fit$is_firth) return(fit$beta)
  intercepts <- diag(fit$model$size)[, fit$model$slots[, 1], drop = FALSE]
  climb(objective(fit$model, firth = FALSE), fit$beta, intercepts, fit$bread)$beta
}

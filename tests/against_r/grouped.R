# For grouped.py: answers each case in FOLDER/cases.json, on FOLDER/<name>.csv, in FOLDER/answers.json.

suppressMessages({
  library(survival)
  library(lme4)
  library(ordinal)
})

individuals <- function(data, form) {
  if (form != "cbind") return(data[rep(seq_len(nrow(data)), data$n), ])
  each <- data[rep(rep(seq_len(nrow(data)), 2), c(data$yes, data$no)), ]
  each$y <- rep(1:0, c(sum(data$yes), sum(data$no)))
  each
}

# Each gives estimates, their covariance (which may go on to the sd), and the log-likelihood.
fits <- list(
  matched = function(terms, data) {
    fit <- clogit(as.formula(paste("y ~", terms, "+ strata(site)")), data, eps = 1e-11)
    list(b = coef(fit), v = vcov(fit), value = fit$loglik[2])
  },
  binary = function(terms, data) {
    control <- glmerControl("bobyqa", tolPwrss = 1e-12, optCtrl = list(rhoend = 1e-9))
    formula <- as.formula(paste("y ~", terms, "+ (1 | site)"))
    fit <- suppressMessages(glmer(formula, data, binomial, control, nAGQ = 25))
    sd <- unname(getME(fit, "theta"))
    deviance <- glmer(formula, data, binomial, control, nAGQ = 25, devFunOnly = TRUE)
    moving <- function(p) deviance(c(abs(p[length(p)]), p[-length(p)])) / 2
    v <- solve(numDeriv::hessian(moving, c(fixef(fit), sd), method.args = list(d = 0.02, eps = 0.02, zero.tol = 0.1)))
    list(b = fixef(fit), v = v, value = c(logLik(fit)), sd = sd, own = ranef(fit)$site)
  },
  ordinal = function(terms, data) {
    data$y <- ordered(data$y)
    control <- clmm.control(method = "ucminf", gradTol = 1e-9, maxIter = 200, grtol = 1e-7, grad = "central")
    fit <- clmm(as.formula(paste("y ~", terms, "+ (1 | site)")), data = data, nAGQ = 25, control = control)
    sd <- abs(c(fit$ST$site))
    sign <- c(rep(-1, length(fit$alpha)), rep(1, length(fit$beta)))
    # clmm works with the log of the sd, and has no covariance for it at 0.
    scale <- c(sign, sd)[seq_len(length(sign) + (sd > 1e-3))]
    v <- solve(fit$Hessian[seq_along(scale), seq_along(scale)]) * outer(scale, scale)
    list(b = coef(fit) * sign, v = v, value = fit$logLik, sd = sd, own = ranef(fit)$site)
  }
)

# The chance of the highest outcome with t at 1, averaged over the rows and over normal intercepts.
chance <- function(fit, terms, data) {
  data$t <- 1
  frame <- model.frame(as.formula(paste("~", terms)), data)
  x <- model.matrix(terms(frame), frame)
  offset <- if (is.null(model.offset(frame))) 0 else model.offset(frame)
  own <- tail(seq_along(fit$b), ncol(x))
  mean_chance <- function(p) {
    eta <- c(x %*% p[own]) + offset
    at <- function(z) sapply(z, function(one) mean(plogis(eta + p[length(p)] * one))) * dnorm(z)
    integrate(at, -9, 9, rel.tol = 1e-11)$value
  }
  p <- c(fit$b, fit$sd)
  gradient <- numDeriv::grad(mean_chance, p)[seq_len(nrow(fit$v))]
  list(estimate = mean_chance(p), std_error = sqrt(c(gradient %*% fit$v %*% gradient)))
}

profile_limits <- function(fit, without, data) {
  loss <- function(b) {
    data$held <- b * data$t
    2 * (fit$value - fits$matched(paste(without, "+ offset(held)"), data)$value) - qchisq(0.95, 1)
  }
  ends <- sapply(c(-3, 3), function(side) uniroot(loss, sort(fit$b[["t"]] + c(0, side)), tol = 1e-9)$root)
  list(ci_low = exp(ends[1]), ci_high = exp(ends[2]))
}

answer <- function(case, data) {
  data <- individuals(data, case$form)
  fit <- fits[[case$design]](case$terms, data)
  errors <- sqrt(diag(fit$v))[seq_along(fit$b)]
  errors[is.na(fit$b)] <- NA
  is_cut <- grepl("|", names(fit$b), fixed = TRUE)
  found <- list(
    coefficients = data.frame(
      term = ifelse(is_cut, "(Intercept)", names(fit$b)),
      outcome = ifelse(is_cut, names(fit$b), NA),
      estimate = unname(fit$b),
      std_error = unname(errors)
    ),
    log_likelihood = fit$value
  )
  without <- sub(" + t", "", case$terms, fixed = TRUE)
  alone <- if (grepl("offset", case$terms)) "t + offset(o)" else "t"
  refit <- function(terms) fits[[case$design]](terms, data)
  found$t <- list(
    ratio = list(unadjusted = list(estimate = exp(refit(alone)$b[["t"]]))),
    test = list(statistic = 2 * (fit$value - refit(without)$value))
  )
  if (case$design == "matched") {
    found$t$ratio <- c(found$t$ratio, profile_limits(fit, without, data))
  } else {
    found$t$chance <- list(chance(fit, case$terms, data))
    found$random_effects <- list(list(sd = if (fit$sd < 1e-4) 0 else fit$sd))
    found$ends <- list(lowest = exp(min(fit$own)), highest = exp(max(fit$own)))
  }
  found
}

folder <- commandArgs(trailingOnly = TRUE)
cases <- jsonlite::read_json(file.path(folder, "cases.json"))
answers <- lapply(setNames(nm = names(cases)), function(name) {
  data <- read.csv(file.path(folder, paste0(name, ".csv")), stringsAsFactors = TRUE)
  tryCatch(answer(cases[[name]], data), error = function(e) list(r_failed = conditionMessage(e)))
})
lines <- sapply(answers, jsonlite::toJSON, auto_unbox = TRUE, digits = I(8), na = "null")
writeLines(c("{", paste0('"', names(lines), '": ', lines, collapse = ",\n"), "}"), file.path(folder, "answers.json"))

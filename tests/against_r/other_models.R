# Writes other_models.json: Rscript tests/against_r/other_models.R, from the project's folder.
suppressMessages({library(survey); library(survival); library(ordinal); library(nnet)})
d <- read.csv("tests/against_r/data/patients.csv")
z <- qnorm(0.975)

ratio <- function(b, v, weights, critical = z) {
  g <- setNames(numeric(length(b)), names(b))
  g[names(weights)] <- weights
  as.list(setNames(exp(sum(g * b) + c(0, -1, 1) * critical * sqrt(c(g %*% v %*% g))), c("estimate", "ci_low", "ci_high")))
}
by_sex <- function(fit, p_value, critical = z) list(
  p_value = p_value,
  odds_ratios = list(
    ratio(coef(fit), vcov(fit), c(smoker = 1), critical),
    ratio(coef(fit), vcov(fit), c(smoker = 1, "smoker:sexmale" = 1), critical)
  )
)
gain <- function(a, b) pchisq(2 * as.numeric(logLik(b) - logLik(a)), 1, lower.tail = FALSE)

graded <- function(right) clm(reformulate(right, "factor(grade)"), data = d)
matched <- function(right) clogit(reformulate(c(right, "strata(site)"), "cured"), d)
design <- svydesign(~site, weights = ~weight, data = d)
surveyed <- svyglm(cured ~ smoker * sex + age, design, family = quasibinomial, control = list(epsilon = 1e-13))
subgroups <- list(
  ordinal = by_sex(graded("smoker * sex + age"), gain(graded("smoker + sex + age"), graded("smoker * sex + age"))),
  matched = by_sex(matched("smoker * sex + age"), gain(matched("smoker + sex + age"), matched("smoker * sex + age"))),
  survey = by_sex(surveyed, c(regTermTest(surveyed, ~smoker:sex, df = degf(design))$p), qt(0.975, degf(design)))
)

scored <- graded("stage + age")
trend <- ratio(coef(scored), vcov(scored), c(stage = 1))

# Fieller's limits are where the Wald test of (difference - t * slope) just rejects.
limits <- function(statistic, centre, reach) {
  root <- function(wanted, ends) uniroot(function(t) abs(statistic(t)) - wanted, ends, tol = 1e-12)$root
  list(estimate = exp(centre), ci_low = exp(root(z, centre - c(reach, 0))), ci_high = exp(root(z, centre + c(0, reach))))
}
potency <- function(fit, terms) lapply(terms, function(term) {
  own <- c(term, "log(dose)")
  b <- coef(fit)[own]
  v <- vcov(fit)[own, own]
  limits(function(t) (b[1] - t * b[2]) / sqrt(c(c(1, -t) %*% v %*% c(1, -t))), unname(b[1] / b[2]), 20)
})
arms <- c("armlow", "armnone")
potencies <- list(
  binary = potency(glm(cured ~ log(dose) + arm + age, binomial, d, control = list(epsilon = 1e-13)), arms),
  ordinal = potency(graded("log(dose) + arm + age"), arms)
)

# The odds of `spread` are not proportional, so its doses come from the nominal model.
nominal <- multinom(factor(spread) ~ log(dose) + smoker, d, Hess = TRUE, trace = FALSE, reltol = 1e-15, maxit = 1000)
above_two <- function(b, t, smoker) {
  odds <- exp(c(0, c(1, t, smoker) %*% matrix(b, 3)))
  log(sum(odds[3:4]) / sum(odds[1:2]))
}
from_nominal <- lapply(0:1, function(smoker) {
  b <- c(t(coef(nominal)))
  statistic <- function(t) {
    g <- sapply(seq_along(b), function(i) {
      step <- replace(0 * b, i, 1e-6)
      (above_two(b + step, t, smoker) - above_two(b - step, t, smoker)) / 2e-6
    })
    above_two(b, t, smoker) / sqrt(c(g %*% vcov(nominal) %*% g))
  }
  limits(statistic, uniroot(statistic, c(-1, 3), tol = 1e-12)$root, 3)
})

answers <- list(subgroups = subgroups, trend = trend, potency = potencies, from_nominal = from_nominal)
jsonlite::write_json(answers, "tests/against_r/other_models.json", auto_unbox = TRUE, digits = 8, pretty = TRUE)

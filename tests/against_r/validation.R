# Writes validation.json: Rscript tests/against_r/validation.R, from the project's root.
suppressMessages({library(rms); library(pROC); library(survey); library(sandwich); library(splines)})
read <- function(k) {
  d <- read.csv(sprintf("examples/data/wilms-trial-%d.csv", k), stringsAsFactors = TRUE)
  transform(d, y = as.numeric(relapse == "yes"), w = 1 + child %% 5, site = child %/% 100)
}
first <- read(3)
later <- read(4)
limits <- function(value, se, q) list(estimate = value, ci_low = value - q * se, ci_high = value + q * se)
last <- function(fit, v, q) limits(unname(tail(coef(fit), 1)), sqrt(unname(tail(diag(v), 1))), q)
tight <- glm.control(epsilon = 1e-13, maxit = 100)

scored <- function(y, p) {
  v <- val.prob(p, y, pl = FALSE)
  area <- as.numeric(ci.auc(roc(y, round(p, 11), direction = "<", quiet = TRUE), method = "delong"))
  a <- glm(y ~ offset(qlogis(p)), binomial, control = tight)
  b <- glm(y ~ qlogis(p), binomial, control = tight)
  list(auc = list(estimate = area[2], ci_low = area[1], ci_high = area[3]), brier = v[["Brier"]],
       observed = mean(y), expected = mean(p), calibration_slope = v[["Slope"]],
       calibration_intercept_interval = last(a, vcov(a), qnorm(0.975)),
       calibration_slope_interval = last(b, vcov(b), qnorm(0.975)))
}

# The area's variance is that of the total of each row's influence on it.
by_design <- function(p, w, ids, q) {
  y <- later$y
  wins <- outer(round(p[y == 1], 11), round(p[y == 0], 11), function(a, b) (a > b) + (a == b) / 2)
  w1 <- w[y == 1] / sum(w[y == 1]); w0 <- w[y == 0] / sum(w[y == 0])
  area <- drop(w1 %*% wins %*% w0)
  u <- numeric(length(y))
  u[y == 1] <- (wins %*% w0 - area) / sum(w[y == 1])
  u[y == 0] <- (drop(w1 %*% wins) - area) / sum(w[y == 0])
  design <- svydesign(ids, weights = ~w, data = data.frame(y, p, u, w, site = later$site))
  a <- svyglm(y ~ offset(qlogis(p)), design, family = quasibinomial, control = tight)
  b <- svyglm(y ~ qlogis(p), design, family = quasibinomial, control = tight)
  list(auc = limits(area, c(SE(svytotal(~u, design))), q), brier = weighted.mean((y - p)^2, w),
       observed = weighted.mean(y, w), expected = weighted.mean(p, w),
       calibration_intercept_interval = last(a, vcov(a), q),
       calibration_slope_interval = last(b, vcov(b), q))
}

chances <- function(formula, weight = rep(1, nrow(first))) {
  fit <- glm(formula, quasibinomial, cbind(first, weight), weights = weight, control = tight)
  predict(fit, later, type = "response")
}
p <- chances(y ~ histology + stage + ns(age, 3))
weighted <- chances(y ~ histology + stage + age, first$w)
tenth <- floor((rank(-round(p, 11)) - 0.5) / length(p) * 10) + 1
ordinal <- ordinal::clm(stage ~ histology + age, data = first)
each <- predict(ordinal, later[c("histology", "age")])$fit
nominal <- nnet::multinom(stage ~ histology + age, first, trace = FALSE, reltol = 1e-15, maxit = 1000)
own <- predict(nominal, later, type = "probs")
acting <- coords(roc(later$y, p, quiet = TRUE), 0.2, ret = c("tp", "fp", "fn", "tn"))

jsonlite::write_json(list(
  plain = scored(later$y, p),
  weighted = by_design(weighted, later$w, ~1, qnorm(0.975)),
  clustered = by_design(chances(y ~ histology + stage + age), rep(1, nrow(later)), ~site,
                        qt(0.975, length(unique(later$site)) - 1)),
  ordinal = list(`III|IV` = scored(1 * (later$stage == "IV"), each[, 4]),
                 `I|II` = scored(1 * (later$stage != "I"), 1 - each[, 1])),
  nominal = list(II = scored(1 * (later$stage == "II"), own[, 2])),
  tenths = list(n = c(unname(table(tenth))), events = c(unname(tapply(later$y, tenth, sum))),
                predicted = c(unname(tapply(p, tenth, mean)))),
  acting = unname(unlist(acting))
), "tests/against_r/validation.json", auto_unbox = TRUE, digits = 10, pretty = TRUE)
